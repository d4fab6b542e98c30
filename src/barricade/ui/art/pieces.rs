//! Draws pawns and stones. Each seat has its own shape as well as its own colour: a ball, a cone, a tower or a star.

use super::FIELD;
use crate::game::{PerSeat, Seat};
use crate::graphics::{Canvas, Pen, Point, Rect, Sheet, Sprite};

static PIECES: Sheet = Sheet::new(include_bytes!("../../../../gfx/pieces.png"));

// The first picture of each row of the sheet.
const PAWNS: Rect = Rect::new(0, 0, FIELD, FIELD);
const TOKENS: Rect = Rect::new(0, 13, 5, 7);
const DIGITS: Rect = Rect::new(0, 20, 5, 7);

/// The stone's index in the row of pawns, where it follows the four pawns.
const STONE: usize = 4;

pub fn seat_pen(seat: Seat) -> Pen {
    PerSeat([Pen::RED, Pen::GREEN, Pen::NAVY, Pen::ORANGE])[seat]
}

pub fn seat_name(seat: Seat) -> &'static str {
    PerSeat(["Red", "Green", "Blue", "Orange"])[seat]
}

pub fn pawn(canvas: &mut Canvas, at: Point, seat: Seat) {
    canvas.sprite(at, &nth(PAWNS, seat.index()));
}

pub fn stone(canvas: &mut Canvas, at: Point) {
    canvas.sprite(at, &nth(PAWNS, STONE));
}

/// Returns a small pawn of 5 x 7 pixels, for tallies.
pub fn token(seat: Seat) -> Sprite {
    nth(TOKENS, seat.index())
}

/// Draws a one-digit badge in the bottom right corner of the field at `at`.
pub fn count(canvas: &mut Canvas, at: Point, n: u8) {
    canvas.sprite(at + Point::new(FIELD - DIGITS.w, FIELD - DIGITS.h), &nth(DIGITS, n.min(9).into()));
}

fn nth(first: Rect, index: usize) -> Sprite {
    PIECES.cut(first.offset(Point::new(first.w * index as i32, 0)))
}
