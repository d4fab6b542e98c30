//! Strateq's positions and moves, for players written in Rust.
//!
//! ```
//! use barricadewb::kit::{Turn, strateq::Position};
//!
//! # let request = include_str!("../../tests/data/requests/strateq.json");
//! let start = Turn::<Position>::from_request(request)?.position;
//! let build = start.moves().into_iter().find(|action| action.to_string() == "build Pegasus j3");
//! let next = start.after(build);
//! assert_eq!((next.seat(), next.money(1), next.pieces(1).count()), (2, 1, 17));
//! # Ok::<(), String>(())
//! ```

use std::fmt;
use std::process::ExitCode;
use std::sync::Arc;

use super::{Game, Player, Sealed, Turn};
use crate::game::{Notation, Outcome, Question, Rules};
use crate::strateq::rules::{self, Action, Side, Square, Strateq};

/// A position, with the table of rules that the game is played by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Arc<Strateq>,
    inner: rules::Position,
}

/// A move, a fight or a build. It displays as in a record: `d3 to d4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(Action);

/// A piece on the board, with the statistics of its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// The piece's type, from 0 for the Soldier to 14 for the Main Factory. The Imperials are 6 and 7.
    pub kind: u8,
    /// The piece's top left square.
    pub at: (u8, u8),
    /// The piece's remaining armour.
    pub armour: u8,
    /// The amount of armour that the piece's attack takes from an enemy.
    pub strength: u8,
    /// The cost of building this type, or 0 if it cannot be built.
    pub price: u8,
    /// The money that the enemy earns by killing the piece.
    pub bounty: u8,
}

fn place(square: Square) -> (u8, u8) {
    (square.x(), square.y())
}

fn side(seat: u8) -> Side {
    Side::BOTH.into_iter().find(|side| side.seat().number() == seat).expect("Strateq's seats are 1 and 2")
}

impl Position {
    /// Returns the seat to move: 1 for Cyan, 2 for Purple.
    pub fn seat(&self) -> u8 {
        self.inner.to_move.seat().number()
    }

    /// Returns every legal action: first the fights, then the moves, then the builds. Empty once the game is over.
    pub fn moves(&self) -> Vec<Move> {
        if self.is_over() { Vec::new() } else { self.rules.actions(&self.inner).into_iter().map(Move).collect() }
    }

    /// Returns the position after `action`, which is one of [`Position::moves`], or `None` to pass. If the game is
    /// over, the position is returned unchanged.
    ///
    /// # Panics
    ///
    /// May panic if the action is not legal in this position.
    pub fn after(&self, action: Option<Move>) -> Position {
        if self.is_over() {
            return self.clone();
        }
        Position { rules: self.rules.clone(), inner: self.rules.after(&self.inner, action.map(|action| action.0)) }
    }

    /// Returns whether the game is won or drawn.
    pub fn is_over(&self) -> bool {
        self.rules.outcome(&self.inner).is_some()
    }

    /// Returns the seat that has won, if any.
    pub fn winner(&self) -> Option<u8> {
        self.rules.outcome(&self.inner).and_then(Outcome::winner).map(|seat| seat.number())
    }

    /// Returns a seat's pieces. Panics unless `seat` is 1 or 2.
    pub fn pieces(&self, seat: u8) -> impl Iterator<Item = Piece> {
        self.inner.pieces(side(seat)).map(|piece| {
            let rules::Stats { strength, price, bounty, .. } = *self.rules.stats(piece.kind);
            Piece { kind: piece.kind as u8, at: place(piece.at), armour: piece.armour, strength, price, bounty }
        })
    }

    /// Returns a seat's money. Panics unless `seat` is 1 or 2.
    pub fn money(&self, seat: u8) -> u16 {
        self.inner.money[side(seat)]
    }

    /// Returns the square and the value of each chip on the board.
    pub fn chips(&self) -> impl Iterator<Item = ((u8, u8), u16)> {
        Square::all().filter_map(|square| Some((place(square), self.rules.value(self.inner.chip(square)?))))
    }
}

impl Move {
    /// Returns the top left square of the piece that acts, or `None` for a build.
    pub fn from(self) -> Option<(u8, u8)> {
        match self.0 {
            Action::Move { from, .. } | Action::Fight { from, .. } => Some(place(from)),
            Action::Build { .. } => None,
        }
    }

    /// Returns the top left square of a move's destination, of a fight's target, or of a newly built piece.
    pub fn to(self) -> (u8, u8) {
        let (Action::Move { to, .. } | Action::Fight { target: to, .. } | Action::Build { at: to, .. }) = self.0;
        place(to)
    }

    /// Returns the attacker's top left square after a fight, even if it does not move, or `None` for any other action.
    pub fn lands(self) -> Option<(u8, u8)> {
        if let Action::Fight { lands, .. } = self.0 { Some(place(lands)) } else { None }
    }

    /// Returns whether the action is a fight.
    pub fn is_fight(self) -> bool {
        matches!(self.0, Action::Fight { .. })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Strateq::write_move(self.0))
    }
}

impl Game for Position {
    type Move = Move;
    type Roll = ();
}

fn turn(question: &Question<'_, Strateq>) -> Turn<Position> {
    let position = Position { rules: Arc::new(question.rules.clone()), inner: question.position.clone() };
    Turn { position, roll: (), time: question.time }
}

impl Sealed for Position {
    fn read(request: &str) -> Result<Turn<Position>, String> {
        super::read_as(request, turn)
    }

    fn serve(player: &mut dyn Player<Position>) -> ExitCode {
        super::serve_as(player, turn, |action| action.0)
    }
}
