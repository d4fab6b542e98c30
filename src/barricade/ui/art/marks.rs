//! What the table says about a field. Marks differ in shape, so none depends on seeing its colour.

use super::FIELD;
use crate::game::Seat;
use crate::graphics::{Canvas, Point, Sheet};

static MARKS: Sheet = Sheet::new(include_bytes!("../../../../gfx/marks.png"));

/// Pieces fill their fields, so a mark reaches this far beyond on every side.
const MARGIN: i32 = 1;

/// The row of the marks that belong to no seat.
const NEUTRAL: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Brackets round a pawn that can move.
    Movable,
    /// A frame round the chosen pawn.
    Chosen,
    /// A ring round a field that the roll reaches.
    Target,
    /// Solid corners on a field of the best move.
    Hint,
    /// A spark on the pawn that has hit another.
    Hit,
    /// The outline of a pawn, where it stood.
    Left(Seat),
    /// A dashed frame round a pawn that has moved.
    Arrived(Seat),
    /// A dot on a pawn's route.
    Footstep(Seat),
    /// A pennant on a stone that the seat has put down.
    StonePut(Seat),
}

/// Marks the field at `at`. Marks are drawn after the pieces.
pub fn mark(canvas: &mut Canvas, at: Point, mark: Mark) {
    let (column, row) = match mark {
        Mark::Left(seat) => (0, seat.index()),
        Mark::Arrived(seat) => (1, seat.index()),
        Mark::Footstep(seat) => (2, seat.index()),
        Mark::StonePut(seat) => (3, seat.index()),
        Mark::Movable => (0, NEUTRAL),
        Mark::Chosen => (1, NEUTRAL),
        Mark::Target => (2, NEUTRAL),
        Mark::Hint => (3, NEUTRAL),
        Mark::Hit => (4, NEUTRAL),
    };
    canvas.sprite(at - Point::new(MARGIN, MARGIN), &MARKS.square(FIELD + 2 * MARGIN, column, row as i32));
}
