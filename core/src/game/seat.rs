//! The four seats of a game, and arrays indexed by seat.

use std::fmt;
use std::ops::{Index, IndexMut};

/// One of a game's four seats. Seats are numbered from 1 for users and indexed from 0 in arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// Every seat, in order of play.
    pub const ALL: [Seat; 4] = [Seat(0), Seat(1), Seat(2), Seat(3)];

    /// Returns the seat with this `number`, from 1 to 4.
    pub fn from_number(number: u64) -> Option<Seat> {
        (1..=4).contains(&number).then(|| Seat(number as u8 - 1))
    }

    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    pub const fn index(self) -> usize {
        // The mask lets the compiler drop the bounds check from every `PerSeat` access.
        (self.0 & 3) as usize
    }

    /// Returns the next seat in order of play, whether or not it is occupied.
    pub const fn next(self) -> Seat {
        Seat((self.0 + 1) & 3)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// One value for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PerSeat<T>(pub [T; 4]);

impl<T> PerSeat<T> {
    pub fn from_fn(value: impl FnMut(Seat) -> T) -> Self {
        PerSeat(Seat::ALL.map(value))
    }
}

impl<T> Index<Seat> for PerSeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.index()]
    }
}

impl<T> IndexMut<Seat> for PerSeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat.index()]
    }
}
