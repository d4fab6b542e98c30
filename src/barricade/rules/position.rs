//! Where everything stands, and a move that changes it.

use super::{Bitboard, Field};
use crate::game::{PerSeat, Seat};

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
    /// Every pawn on the board.
    #[inline]
    pub fn all_pawns(&self) -> Bitboard {
        let [a, b, c, d] = self.pawns.0;
        a | b | c | d
    }

    /// Whose pawn stands on `field`.
    #[inline]
    pub fn pawn_at(&self, field: Field) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.pawns[seat].contains(field))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// A start field, for a pawn that enters.
    pub from: Field,
    pub to: Field,
    /// Where the stone that lay on `to` goes.
    pub stone: Option<Field>,
}

impl Move {
    /// A move that puts down no stone, or has yet to.
    pub fn step(from: Field, to: Field) -> Move {
        Move { from, to, stone: None }
    }

    /// The pawn's part of the move.
    pub fn bare(self) -> Move {
        Move { stone: None, ..self }
    }

    pub fn with_stone(self, field: Field) -> Move {
        Move { stone: Some(field), ..self }
    }
}
