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
    Movable(Seat),
    /// A frame round the chosen pawn.
    Chosen,
    /// A field that the seat's roll reaches.
    Target(Seat, Landing),
    /// A ring round a start field from which there is no way home.
    CutOff,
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

/// What a pawn would find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// A ring.
    Plain,
    /// A small ring, for when there are many.
    OneOfMany,
    /// Sights.
    Pawn,
    /// A diamond.
    Stone,
    /// A ring with rays.
    Exit,
}

/// Marks the field at `at`. Marks are drawn after the pieces.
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

/// The crown of the seat that leads the race, 9 x 7 pixels from `at`.
pub fn crown(canvas: &mut Canvas, at: Point) {
    canvas.sprite(at, &MARKS.square(FIELD + 2 * MARGIN, 4, NEUTRAL as i32));
}
