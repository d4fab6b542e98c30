//! What a strong player makes of a finished game.

use super::PerSeat;

/// A human's move that cost winning chances.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake<M> {
    /// How many turns had been played before it.
    pub turn: usize,
    pub better: M,
    /// The chance of winning that it gave away, from 0 to 1.
    pub cost: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Review<M> {
    /// Each seat's chance of winning at the start and after every turn.
    pub chances: Vec<PerSeat<f32>>,
    /// The chance of winning that the dice gave each seat, summed over the game; negative for bad luck.
    pub luck: PerSeat<f32>,
    /// The worst first.
    pub mistakes: Vec<Mistake<M>>,
}
