//! A board that can be played.

use std::ops::RangeInclusive;

use super::{Bitboard, Layout, Tile};
use crate::game::{PerSeat, Seat};

/// Why a layout cannot be played.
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

    /// The user's text, whole and unchecked.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Everything but walls.
    pub fn open(&self) -> Bitboard {
        self.open
    }

    /// The fields on which a pawn or a stone can stand.
    pub fn plain(&self) -> Bitboard {
        self.plain
    }

    pub fn exits(&self) -> Bitboard {
        self.exits
    }

    /// The seat's start fields, less those that walls cut off from every exit.
    pub fn starts(&self, seat: Seat) -> Bitboard {
        self.starts[seat]
    }

    /// The fields within three steps of any start field, in use or not.
    pub fn near_starts(&self) -> Bitboard {
        let starts = Seat::ALL.into_iter().flat_map(|seat| self.layout.fields(Tile::Start(seat)));
        starts.collect::<Bitboard>().within(3, self.open)
    }

    /// The shortest and the longest of the ways that these `seats` have to an exit, in steps.
    pub fn ways(&self, seats: &[Seat]) -> RangeInclusive<usize> {
        let steps = || seats.iter().filter_map(|&seat| self.layout.distance(seat));
        steps().min().unwrap_or(0)..=steps().max().unwrap_or(0)
    }

    /// Whether one of these `seats` has half as far again to go as another, and more than a roll of the die further.
    pub fn is_lopsided(&self, seats: &[Seat]) -> bool {
        let (shortest, longest) = self.ways(seats).into_inner();
        2 * longest >= 3 * shortest && longest > shortest + 6
    }

    /// The seats that can play here.
    pub fn seats(&self) -> Vec<Seat> {
        Seat::ALL.into_iter().filter(|&seat| !self.starts[seat].is_empty()).collect()
    }
}
