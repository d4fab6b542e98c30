//! The two sides.

use std::ops::{Index, IndexMut, Not};

use crate::game::Seat;

/// The original's player 0, who begins, and player 1. A side indexes an array of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Cyan,
    Purple,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Cyan, Side::Purple];

    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn seat(self) -> Seat {
        Seat::ALL[self.index()]
    }

    /// How a square's `y` changes with a step forward: Cyan goes up the board, and Purple down.
    pub const fn forward(self) -> i8 {
        match self {
            Side::Cyan => -1,
            Side::Purple => 1,
        }
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        Side::BOTH[1 - self.index()]
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side.index()]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side.index()]
    }
}
