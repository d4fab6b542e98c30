//! The transposition table, which caches one search's results for positions that it may reach again.

use super::evaluator::Score;
use crate::strateq::rules::Action;

/// An entry in the transposition table: the result of searching one position to `depth`.
#[derive(Clone, Copy)]
pub struct Finding {
    pub fingerprint: u64,
    pub depth: u8,
    /// The lower bound on the true score. `most` is the upper bound.
    pub least: Score,
    pub most: Score,
    pub best: Option<Action>,
}

/// Fixed-size caches of search results and static evaluations, indexed by position hash.
pub struct Transpositions {
    findings: Vec<Option<Finding>>,
    /// Static evaluations with their position hashes. They have their own table because they far outnumber the search
    /// results and would evict them.
    evaluations: Vec<(u64, Score)>,
}

impl Transpositions {
    /// Creates tables sized for a search of this many `positions`. They are no larger than needed, because every search
    /// starts with new ones.
    pub fn new(positions: u64) -> Transpositions {
        let slots = |wanted: u64, most| wanted.clamp(1 << 6, most).next_power_of_two() as usize;
        Transpositions {
            findings: vec![None; slots(positions / 4, 1 << 17)],
            evaluations: vec![(0, 0); slots(positions / 2, 1 << 15)],
        }
    }

    pub fn recall(&self, fingerprint: u64) -> Option<Finding> {
        self.findings[slot(&self.findings, fingerprint)].filter(|finding| finding.fingerprint == fingerprint)
    }

    pub fn keep(&mut self, finding: Finding) {
        let slot = slot(&self.findings, finding.fingerprint);
        self.findings[slot] = Some(finding);
    }

    /// Returns a position's cached evaluation, and calls `evaluate` only on a cache miss.
    pub fn evaluation(&mut self, fingerprint: u64, evaluate: impl FnOnce() -> Score) -> Score {
        let slot = slot(&self.evaluations, fingerprint);
        if self.evaluations[slot].0 != fingerprint {
            self.evaluations[slot] = (fingerprint, evaluate());
        }
        self.evaluations[slot].1
    }
}

fn slot<T>(table: &[T], fingerprint: u64) -> usize {
    fingerprint as usize & (table.len() - 1)
}
