//! Barricade's rules.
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

/// A position, with its board and house rules. A method that takes a seat panics unless that is from 1 to 4.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Arc<Barricade>,
    inner: rules::Position,
}

/// A pawn's move, with the field for the stone that it lifts. It prints as in a record, such as `a1 g1 stone a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(rules::Move);

fn place(field: Field) -> (u8, u8) {
    (field.column() as u8, field.row() as u8)
}

fn seat(number: u8) -> Seat {
    Seat::from_number(number.into()).expect("a seat is from 1 to 4")
}

impl Position {
    /// The seat to move.
    pub fn seat(&self) -> u8 {
        self.inner.to_move.number()
    }

    /// The seats that take part, in order of play.
    pub fn seats(&self) -> Vec<u8> {
        self.rules.seats().into_iter().map(Seat::number).collect()
    }

    /// Every legal move for a roll from 1 to 6. One that lifts a stone is listed for each field that the stone can go
    /// to. There is none for any other roll, or once the game is won.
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

    /// The position after one of its own [`Position::moves`], or with `None` after a skip.
    ///
    /// # Panics
    ///
    /// It may, if the move is another position's.
    pub fn after(&self, action: Option<Move>) -> Position {
        Position { rules: self.rules.clone(), inner: self.rules.after(&self.inner, action.map(|action| action.0)) }
    }

    /// The seat that has won.
    pub fn winner(&self) -> Option<u8> {
        self.inner.winner.map(Seat::number)
    }

    /// Where a seat's pawns stand on the board.
    pub fn pawns(&self, number: u8) -> impl Iterator<Item = (u8, u8)> {
        self.inner.pawns[seat(number)].into_iter().map(place)
    }

    /// How many of its pawns wait to enter.
    pub fn waiting(&self, number: u8) -> u8 {
        self.inner.waiting[seat(number)]
    }

    /// How many are home.
    pub fn home(&self, number: u8) -> u8 {
        self.inner.home[seat(number)]
    }

    /// A field as a Boards file writes it, with the stones where they now lie: ` `, `+`, `#`, `*` or a seat's digit.
    /// Outside the board is wall.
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
    /// Where the pawn stood, or its start field.
    pub fn from(self) -> (u8, u8) {
        place(self.0.from)
    }

    /// Where it stops.
    pub fn to(self) -> (u8, u8) {
        place(self.0.to)
    }

    /// Where the stone that it lifts goes.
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
