//! Draws a thumbnail of a position in 96 x 96 pixels.

use super::art;
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::strateq::rules::{Position, Side, Square};

const PITCH: i32 = 8;

pub fn paint(canvas: &mut Canvas<'_>, at: Point, position: &Position) {
    let area = |square: Square| Rect::new(square.x().into(), square.y().into(), 1, 1);
    let enlarged = |Rect { x, y, w, h }| Rect::new(x * PITCH, y * PITCH, w * PITCH, h * PITCH).offset(at);
    for square in Square::all() {
        art::small_square(canvas, enlarged(area(square)), (square.x() + square.y()) % 2 == 1);
        if position.chip(square).is_some() {
            art::small_chip(canvas, enlarged(area(square)).origin());
        }
    }
    for piece in Side::BOTH.into_iter().flat_map(|side| position.pieces(side)) {
        let seat = piece.side.seat();
        let body = enlarged(Rect { w: piece.size.width().into(), h: piece.size.height().into(), ..area(piece.at) });
        if piece.squares().count() == 1 {
            canvas.sprite(body.origin() + Point::new(1, 0), &art::token(seat));
        } else {
            canvas.fill(body.inset(1, 1), art::side_pen(seat));
            canvas.outline(body.inset(1, 1), Pen::BLACK);
        }
        if piece.kind.is_imperial() {
            canvas.fill(Rect { h: 2, ..body.inset(1, 0) }, Pen::YELLOW);
        }
    }
}
