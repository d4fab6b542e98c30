//! The transposition table: what one search has found out about positions that it may meet again.

use super::appraisal::Score;
use crate::strateq::rules::{Action, Position, Side};

/// SplitMix64's finaliser. Unlike the standard library's hashers, it is the same on every platform and in every release.
pub fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Tells positions apart, however their pieces are numbered. Chips count only by the money that they have become.
pub fn fingerprint(position: &Position) -> u64 {
    let [north, south] = position.money.map(u64::from);
    let rest = 1 << 63 | north << 32 | south << 16 | u64::from(position.quiet) << 8 | position.to_move as u64;
    let pieces = Side::BOTH.into_iter().flat_map(|side| position.pieces(side));
    pieces.fold(scramble(rest), |print, piece| {
        print ^ scramble(u32::from_le_bytes([piece.side as u8, piece.kind as u8, piece.at.code(), piece.armour]).into())
    })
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
    /// Sized to the work in hand, since every question starts with an empty one.
    pub fn new(work: u64) -> Transpositions {
        Transpositions(vec![None; (work / 256).clamp(1 << 8, 1 << 17).next_power_of_two() as usize])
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
