//! Makes the opponents hurry when a game drags on.
//!
//! On some boards the players can hit or wait for each other for ever. No single position shows that, but the length of
//! the game does.

use super::evaluator::Haste;
use super::temperament::Temperament;
use crate::barricade::rules::Barricade;

/// The opponents stay patient for this many turns, or for [`PATIENT_TURNS_A_PAWN`] if that comes to more.
const PATIENT_TURNS: usize = 1000;
const PATIENT_TURNS_A_PAWN: usize = 100;

/// How badly the opponents want a game to end. It starts at 0, and grows ever faster once their patience is used up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impatience(f32);

impl Impatience {
    pub fn after(turns: usize, rules: &Barricade) -> Impatience {
        let pawns: usize = rules.pawns().0.map(usize::from).iter().sum();
        let overdue = turns.saturating_sub(PATIENT_TURNS.max(PATIENT_TURNS_A_PAWN * pawns)) as f32 / 1000.0;
        Impatience(overdue + overdue * overdue)
    }

    pub fn raise_haste(self, haste: Haste) -> Haste {
        Haste { now: haste.now + 0.002 * self.0, ..haste }
    }

    pub fn raise_progress(self, temperament: Temperament) -> Temperament {
        Temperament { progress: temperament.progress + 2.0 * self.0, ..temperament }
    }
}
