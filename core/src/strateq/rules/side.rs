//! The two sides.

use std::ops::{Index, IndexMut, Not};

use crate::game::Seat;

/// One of the two sides. Cyan is the original game's player 0 and moves first, and Purple is its player 1. A `Side` can
/// index an array of two elements.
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

    /// Returns the change in `y` for one step forward: Cyan moves up the board, and Purple down.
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
