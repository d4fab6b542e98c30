//! A layout that has been checked to be playable.

use std::ops::RangeInclusive;

use super::{Bitboard, Layout, Tile};
use crate::game::{PerSeat, Seat};

/// The reason why a layout cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    #[error("it has no exit (`*`)")]
    NoExit,
    #[error("fewer than two seats have a start field (`1`-`4`) with a way to an exit")]
    TooFewSeats,
}

/// A named layout with an exit and at least two usable seats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    name: String,
    layout: Layout,
    open: Bitboard,
    plain: Bitboard,
    exits: Bitboard,
    starts: PerSeat<Bitboard>,
}

impl Board {
    pub fn new(name: &str, layout: Layout) -> Result<Board, Unplayable> {
        let open = !layout.fields(Tile::Wall);
        let exits = layout.fields(Tile::Exit);
        let connected = exits.ripples(open).fold(Bitboard::EMPTY, |all, ring| all | ring);
        let starts = PerSeat::from_fn(|seat| layout.fields(Tile::Start(seat)) & connected);
        let plain = layout.fields(Tile::Empty) | layout.fields(Tile::Stone);
        let board = Board { name: name.into(), layout, open, plain, exits, starts };
        match board.seats().len() {
            _ if exits.is_empty() => Err(Unplayable::NoExit),
            0 | 1 => Err(Unplayable::TooFewSeats),
            _ => Ok(board),
        }
    }

    /// Returns the name as the user wrote it, neither shortened nor checked.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Returns all fields except walls.
    pub fn open(&self) -> Bitboard {
        self.open
    }

    /// Returns the fields on which a pawn or a stone can stand.
    pub fn plain(&self) -> Bitboard {
        self.plain
    }

    pub fn exits(&self) -> Bitboard {
        self.exits
    }

    /// Returns the seat's start fields, except those that walls cut off from every exit.
    pub fn starts(&self, seat: Seat) -> Bitboard {
        self.starts[seat]
    }

    /// Returns the fields within three steps of any start field, whether or not its seat plays.
    pub fn near_starts(&self) -> Bitboard {
        let starts = Seat::ALL.into_iter().flat_map(|seat| self.layout.fields(Tile::Start(seat)));
        starts.collect::<Bitboard>().within(3, self.open)
    }

    /// Returns the range of these seats' distances to an exit, in steps.
    pub fn ways(&self, seats: &[Seat]) -> RangeInclusive<usize> {
        let steps = || seats.iter().filter_map(|&seat| self.layout.distance(seat));
        steps().min().unwrap_or(0)..=steps().max().unwrap_or(0)
    }

    /// Returns whether one of `seats` is at least 1.5 times as far from an exit as another, and also more than six
    /// steps (one roll) further.
    pub fn is_lopsided(&self, seats: &[Seat]) -> bool {
        let (shortest, longest) = self.ways(seats).into_inner();
        2 * longest >= 3 * shortest && longest > shortest + 6
    }

    /// Returns the seats that have a usable start field.
    pub fn seats(&self) -> Vec<Seat> {
        Seat::ALL.into_iter().filter(|&seat| !self.starts[seat].is_empty()).collect()
    }
}
