//! What the judge says of a position.

use crate::game::{PerSeat, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Verdict {
    /// Each seat's chance of winning.
    pub chances: PerSeat<f32>,
    /// How far each seat is from winning, in steps, with a toll for every stone and exit.
    pub work: PerSeat<f32>,
    /// The work that each seat can expect to have left some rounds from now, with the hits and stones to come.
    pub forecast: PerSeat<f32>,
}

impl Verdict {
    /// What `seat` plays for: its chance, less `haste` for each step that it will have left.
    #[inline]
    pub fn worth(&self, seat: Seat, haste: f32) -> f32 {
        self.chances[seat] - haste * self.forecast[seat]
    }

    /// This verdict, and `factor` times another.
    #[inline]
    pub fn plus(self, factor: f32, other: &Verdict) -> Verdict {
        let add = |own: PerSeat<f32>, other: PerSeat<f32>| PerSeat::from_fn(|seat| own[seat] + factor * other[seat]);
        Verdict {
            chances: add(self.chances, other.chances),
            work: add(self.work, other.work),
            forecast: add(self.forecast, other.forecast),
        }
    }

    /// The mean over the six rolls.
    pub fn mean(by_roll: &[Verdict; 6]) -> Verdict {
        by_roll.iter().fold(Verdict::default(), |sum, verdict| sum.plus(1.0 / 6.0, verdict))
    }
}
