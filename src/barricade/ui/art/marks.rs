//! The marks that highlight fields. Marks differ in shape, so that none relies on colour vision.

use super::FIELD;
use crate::game::Seat;
use crate::graphics::{Canvas, Point, Sheet};

static MARKS: Sheet = Sheet::new(include_bytes!("../../../../gfx/marks.png"));

/// How many pixels a mark extends beyond its field on every side, since a piece fills the field itself.
const MARGIN: i32 = 1;

/// The sprite sheet's row for the marks that belong to no seat.
const NEUTRAL: usize = 4;

/// A symbol drawn over a field to show a possible or a past move, or a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Brackets round a pawn that can move.
    Movable(Seat),
    /// A frame round the chosen pawn.
    Chosen,
    /// A mark on a field that the seat can reach with its roll.
    Target(Seat, Landing),
    /// A ring round a start field that has no path to an exit.
    CutOff,
    /// Solid corners on a field of the hinted move.
    Hint,
    /// A spark on the pawn that has hit another.
    Hit,
    /// The outline of a pawn, on the field that it has left.
    Left(Seat),
    /// A dashed frame round a pawn that has moved.
    Arrived(Seat),
    /// A dot on a pawn's route.
    Footstep(Seat),
    /// A pennant on a stone that the seat has put down.
    StonePut(Seat),
}

/// The kind of field that a move would end on, which determines the shape of its mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// An empty field, marked with a ring.
    Plain,
    /// One of many empty target fields, marked with a small ring.
    OneOfMany,
    /// A pawn that can be hit, marked with crosshairs.
    Pawn,
    /// A stone, marked with a diamond.
    Stone,
    /// An exit, marked with a ring with rays.
    Exit,
}

/// Draws a mark on the field at `at`. Call this after drawing the pieces.
pub fn mark(canvas: &mut Canvas, at: Point, mark: Mark) {
    let (column, row) = match mark {
        Mark::Left(seat) => (0, seat.index()),
        Mark::Arrived(seat) => (1, seat.index()),
        Mark::Footstep(seat) => (2, seat.index()),
        Mark::StonePut(seat) => (3, seat.index()),
        Mark::Movable(seat) => (4, seat.index()),
        Mark::Target(seat, landing) => (5 + landing as i32, seat.index()),
        Mark::Chosen => (0, NEUTRAL),
        Mark::CutOff => (1, NEUTRAL),
        Mark::Hint => (2, NEUTRAL),
        Mark::Hit => (3, NEUTRAL),
    };
    canvas.sprite(at - Point::new(MARGIN, MARGIN), &MARKS.square(FIELD + 2 * MARGIN, column, row as i32));
}

/// Draws the crown for the leading seat. It is 9 x 7 pixels.
pub fn crown(canvas: &mut Canvas, at: Point) {
    canvas.sprite(at, &MARKS.square(FIELD + 2 * MARGIN, 4, NEUTRAL as i32));
}
