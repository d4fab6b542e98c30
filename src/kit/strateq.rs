//! Strateq's rules.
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

/// A position, with the table that it is played by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Arc<Strateq>,
    inner: rules::Position,
}

/// A move, a fight or a build. It prints as in a record, such as `d3 to d4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(Action);

/// A piece, with its type's figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Its type, from 0 for the Soldier to 14 for the Main Factory. The Imperials are 6 and 7.
    pub kind: u8,
    /// Its top left square.
    pub at: (u8, u8),
    /// What it has left.
    pub armour: u8,
    /// What its blow takes off an enemy's armour.
    pub strength: u8,
    /// 0 for a type that cannot be built.
    pub price: u8,
    /// What its death pays the enemy.
    pub bounty: u8,
}

fn place(square: Square) -> (u8, u8) {
    (square.x(), square.y())
}

fn side(seat: u8) -> Side {
    Side::BOTH.into_iter().find(|side| side.seat().number() == seat).expect("Strateq's seats are 1 and 2")
}

impl Position {
    /// The seat to move: 1 for Cyan, 2 for Purple.
    pub fn seat(&self) -> u8 {
        self.inner.to_move.seat().number()
    }

    /// Every legal action: the fights, the moves, then the builds. There is none once the game is over.
    pub fn moves(&self) -> Vec<Move> {
        if self.is_over() { Vec::new() } else { self.rules.actions(&self.inner).into_iter().map(Move).collect() }
    }

    /// The position after one of its own [`Position::moves`], or with `None` after a pass. A game that is over stays so.
    ///
    /// # Panics
    ///
    /// It may, if the action is another position's.
    pub fn after(&self, action: Option<Move>) -> Position {
        if self.is_over() {
            return self.clone();
        }
        Position { rules: self.rules.clone(), inner: self.rules.after(&self.inner, action.map(|action| action.0)) }
    }

    /// Whether the game is won or drawn.
    pub fn is_over(&self) -> bool {
        self.rules.outcome(&self.inner).is_some()
    }

    /// The seat that has won.
    pub fn winner(&self) -> Option<u8> {
        self.rules.outcome(&self.inner).and_then(Outcome::winner).map(|seat| seat.number())
    }

    /// The pieces of seat 1 or 2. Any other seat is a panic.
    pub fn pieces(&self, seat: u8) -> impl Iterator<Item = Piece> {
        self.inner.pieces(side(seat)).map(|piece| {
            let rules::Stats { strength, price, bounty, .. } = *self.rules.stats(piece.kind);
            Piece { kind: piece.kind as u8, at: place(piece.at), armour: piece.armour, strength, price, bounty }
        })
    }

    /// The money of seat 1 or 2. Any other seat is a panic.
    pub fn money(&self, seat: u8) -> u16 {
        self.inner.money[side(seat)]
    }

    /// Each chip's square, and what it pays.
    pub fn chips(&self) -> impl Iterator<Item = ((u8, u8), u16)> {
        Square::all().filter_map(|square| Some((place(square), self.rules.value(self.inner.chip(square)?))))
    }
}

impl Move {
    /// The top left square of the piece that acts. A build has none.
    pub fn from(self) -> Option<(u8, u8)> {
        match self.0 {
            Action::Move { from, .. } | Action::Fight { from, .. } => Some(place(from)),
            Action::Build { .. } => None,
        }
    }

    /// The top left square of where a piece goes, of its target, or of what is built.
    pub fn to(self) -> (u8, u8) {
        let (Action::Move { to, .. } | Action::Fight { target: to, .. } | Action::Build { at: to, .. }) = self.0;
        place(to)
    }

    /// Where an attacker's top left square is afterwards, which is its own square if it stays. Only a fight has this.
    pub fn lands(self) -> Option<(u8, u8)> {
        if let Action::Fight { lands, .. } = self.0 { Some(place(lands)) } else { None }
    }

    /// Whether it deals a blow.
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
