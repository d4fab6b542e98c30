//! Positions and moves.

use super::{Bitboard, Field};
use crate::game::{PerSeat, Seat};

/// The state of a game between two turns: where the pawns and stones are, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub stones: Bitboard,
    pub pawns: PerSeat<Bitboard>,
    pub waiting: PerSeat<u8>,
    pub home: PerSeat<u8>,
    pub to_move: Seat,
    pub winner: Option<Seat>,
}

impl Position {
    /// Returns the fields that hold a pawn of any seat.
    #[inline]
    pub fn all_pawns(&self) -> Bitboard {
        let [a, b, c, d] = self.pawns.0;
        a | b | c | d
    }

    /// Returns the seat whose pawn stands on `field`.
    #[inline]
    pub fn pawn_at(&self, field: Field) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.pawns[seat].contains(field))
    }
}

/// A pawn's move and, if the pawn lands on a stone, the field where that stone is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The field that the pawn leaves. For a pawn that enters the board, this is a start field.
    pub from: Field,
    pub to: Field,
    /// The new field of the stone that was on `to`.
    pub stone: Option<Field>,
}

impl Move {
    /// Creates a move without a stone placement, because it lifts no stone or the stone's field is not chosen yet.
    pub fn step(from: Field, to: Field) -> Move {
        Move { from, to, stone: None }
    }

    /// Returns the move without its stone placement.
    pub fn bare(self) -> Move {
        Move { stone: None, ..self }
    }

    pub fn with_stone(self, field: Field) -> Move {
        Move { stone: Some(field), ..self }
    }
}
