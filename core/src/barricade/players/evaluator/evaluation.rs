//! The result of evaluating a position.

use super::Haste;
use crate::game::{PerSeat, Seat};

/// Each seat's winning chance and remaining distance in one position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Evaluation {
    /// Each seat's chance of winning.
    pub chances: PerSeat<f32>,
    /// How far each seat is from winning, in steps, with a toll for every stone and exit.
    pub work: PerSeat<f32>,
    /// The `work` that each seat can expect to have left a few rounds later, allowing for future hits and stones.
    pub forecast: PerSeat<f32>,
}

impl Evaluation {
    /// Returns the value that `seat` maximises: its winning chance, minus a little for each step that it has left.
    #[inline]
    pub fn worth(&self, seat: Seat, haste: Haste) -> f32 {
        self.chances[seat] - haste.later * self.forecast[seat] - haste.now * self.work[seat]
    }

    /// Returns `self + factor * other`, field by field.
    #[inline]
    pub fn plus(self, factor: f32, other: &Evaluation) -> Evaluation {
        let add = |own: PerSeat<f32>, other: PerSeat<f32>| PerSeat::from_fn(|seat| own[seat] + factor * other[seat]);
        Evaluation {
            chances: add(self.chances, other.chances),
            work: add(self.work, other.work),
            forecast: add(self.forecast, other.forecast),
        }
    }

    /// Returns the mean of the evaluations for the six rolls.
    pub fn mean(by_roll: &[Evaluation; 6]) -> Evaluation {
        by_roll.iter().fold(Evaluation::default(), |sum, evaluation| sum.plus(1.0 / 6.0, evaluation))
    }
}
