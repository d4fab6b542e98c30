//! Barricade's positions and moves, for players written in Rust.
//!
//! ```
//! use barricadewb::kit::{Turn, barricade::Position};
//!
//! # let request = include_str!("../../tests/data/requests/barricade.json");
//! let Turn { position, roll, .. } = Turn::<Position>::from_request(request)?;
//! let action = position.moves(roll)[0];
//! let next = position.after(Some(action));
//! assert_eq!((position.waiting(1), next.waiting(1), next.seat()), (2, 1, 2));
//! assert!(next.pawns(1).eq([action.to()]));
//! # Ok::<(), String>(())
//! ```

use std::fmt;
use std::process::ExitCode;
use std::sync::Arc;

use super::{Game, Player, Sealed, Turn};
use crate::barricade::rules::{self, Barricade, Field, Tile};
use crate::game::{Die, Notation, Question, Rules, Seat};

/// A position, with its board and house rules. Methods that take a seat panic unless the seat is from 1 to 4.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Arc<Barricade>,
    inner: rules::Position,
}

/// A pawn's move, including where to put any stone that it lifts. It displays as in a record: `a1 g1 stone a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(rules::Move);

fn place(field: Field) -> (u8, u8) {
    (field.column() as u8, field.row() as u8)
}

fn seat(number: u8) -> Seat {
    Seat::from_number(number.into()).expect("a seat is from 1 to 4")
}

impl Position {
    /// Returns the seat to move.
    pub fn seat(&self) -> u8 {
        self.inner.to_move.number()
    }

    /// Returns the seats that take part, in order of play.
    pub fn seats(&self) -> Vec<u8> {
        self.rules.seats().into_iter().map(Seat::number).collect()
    }

    /// Returns every legal move for a roll from 1 to 6. A move that lifts a stone is listed once for each field that
    /// the stone can go to. The list is empty for any other roll, and once the game is won.
    pub fn moves(&self, roll: u8) -> Vec<Move> {
        let (Some(die), None) = (Die::new(roll.into()), self.inner.winner) else { return Vec::new() };
        let mut moves = Vec::new();
        for step in self.rules.steps(&self.inner, die) {
            let fields = self.rules.stone_fields(&self.inner, step);
            moves.extend(fields.is_empty().then_some(Move(step)));
            moves.extend(fields.into_iter().map(|field| Move(step.with_stone(field))));
        }
        moves
    }

    /// Returns the position after `action`, which is one of [`Position::moves`], or `None` to skip the turn.
    ///
    /// # Panics
    ///
    /// May panic if the move is not legal in this position.
    pub fn after(&self, action: Option<Move>) -> Position {
        Position { rules: self.rules.clone(), inner: self.rules.after(&self.inner, action.map(|action| action.0)) }
    }

    /// Returns the seat that has won, if any.
    pub fn winner(&self) -> Option<u8> {
        self.inner.winner.map(Seat::number)
    }

    /// Returns the fields of a seat's pawns that are on the board.
    pub fn pawns(&self, number: u8) -> impl Iterator<Item = (u8, u8)> {
        self.inner.pawns[seat(number)].into_iter().map(place)
    }

    /// Returns how many of a seat's pawns are waiting to enter the board.
    pub fn waiting(&self, number: u8) -> u8 {
        self.inner.waiting[seat(number)]
    }

    /// Returns how many of a seat's pawns are home.
    pub fn home(&self, number: u8) -> u8 {
        self.inner.home[seat(number)]
    }

    /// Returns a field's character as in a Boards file: ` `, `+`, `#`, `*` or a seat's digit. Stones are shown where
    /// they are in this position. Anything outside the board is a wall.
    pub fn tile(&self, (x, y): (u8, u8)) -> char {
        let tile = match Field::at(x.into(), y.into()) {
            None => Tile::Wall,
            Some(field) if self.inner.stones.contains(field) => Tile::Stone,
            Some(field) if self.rules.board().plain().contains(field) => Tile::Empty,
            Some(field) => self.rules.board().layout()[field],
        };
        tile.to_char()
    }
}

impl Move {
    /// Returns the field that the pawn leaves, or its start field if it is entering the board.
    pub fn from(self) -> (u8, u8) {
        place(self.0.from)
    }

    /// Returns the field on which the pawn stops.
    pub fn to(self) -> (u8, u8) {
        place(self.0.to)
    }

    /// Returns the field on which the lifted stone is put, if the move lifts one.
    pub fn stone(self) -> Option<(u8, u8)> {
        self.0.stone.map(place)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Barricade::write_move(self.0))
    }
}

impl Game for Position {
    type Move = Move;
    type Roll = u8;
}

fn turn(question: &Question<'_, Barricade>) -> Turn<Position> {
    let position = Position { rules: Arc::new(question.rules.clone()), inner: *question.position };
    Turn { position, roll: question.roll.pips(), time: question.time }
}

impl Sealed for Position {
    fn read(request: &str) -> Result<Turn<Position>, String> {
        super::read_as(request, turn)
    }

    fn serve(player: &mut dyn Player<Position>) -> ExitCode {
        super::serve_as(player, turn, |action| action.0)
    }
}
