//! The transposition table: what one search has found out about positions that it may meet again.

use super::evaluator::Score;
use crate::strateq::rules::Action;

#[derive(Clone, Copy)]
pub struct Finding {
    pub fingerprint: u64,
    pub depth: u8,
    /// The true score lies between these.
    pub least: Score,
    pub most: Score,
    pub best: Option<Action>,
}

pub struct Transpositions {
    findings: Vec<Option<Finding>>,
    /// With their positions' fingerprints. They are far more, and must not crowd the findings out.
    evaluations: Vec<(u64, Score)>,
}

impl Transpositions {
    /// Sized to the positions that will be looked at, since every question starts with an empty one.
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

    /// A position's evaluation, which is worked out only if it is not remembered.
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
