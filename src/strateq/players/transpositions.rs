//! The transposition table: what one search has found out about positions that it may meet again.

use super::appraisal::Score;
use crate::strateq::rules::Action;

/// SplitMix64's finaliser. Unlike the standard library's hashers, it is the same on every platform and in every release.
pub fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[derive(Clone, Copy)]
pub struct Finding {
    pub fingerprint: u64,
    pub depth: u8,
    /// The true score lies between these.
    pub least: Score,
    pub most: Score,
    pub best: Option<Action>,
}

pub struct Transpositions(Vec<Option<Finding>>);

impl Transpositions {
    /// Sized to the positions that will be looked at, since every question starts with an empty one.
    pub fn new(positions: u64) -> Transpositions {
        Transpositions(vec![None; (positions / 4).clamp(1 << 6, 1 << 17).next_power_of_two() as usize])
    }

    fn slot(&self, fingerprint: u64) -> usize {
        fingerprint as usize & (self.0.len() - 1)
    }

    pub fn recall(&self, fingerprint: u64) -> Option<Finding> {
        self.0[self.slot(fingerprint)].filter(|finding| finding.fingerprint == fingerprint)
    }

    pub fn keep(&mut self, finding: Finding) {
        let slot = self.slot(finding.fingerprint);
        self.0[slot] = Some(finding);
    }
}
