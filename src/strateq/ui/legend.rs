//! Help's page on the marks.

use super::art::{self, Mark, SQUARE};
use crate::graphics::{Canvas, Point, Rect};
use crate::intuition::Picture;
use crate::strateq::rules::{Kind, Side};

fn square(centre: Point) -> Rect {
    Rect::new(centre.x - SQUARE / 2, centre.y - SQUARE / 2, SQUARE, SQUARE)
}

fn soldier(canvas: &mut Canvas<'_>, centre: Point) -> Rect {
    art::piece(canvas, square(centre).origin(), Kind::Soldier, Side::Blue.seat(), false);
    square(centre)
}

fn marked_soldier(canvas: &mut Canvas<'_>, centre: Point, mark: Mark) {
    let area = soldier(canvas, centre);
    art::mark(canvas, area, mark);
}

fn wounded_soldier(canvas: &mut Canvas<'_>, centre: Point) {
    let area = soldier(canvas, centre);
    art::armour(canvas, area, 1, 2);
}

fn held_soldier(canvas: &mut Canvas<'_>, centre: Point) {
    let area = soldier(canvas, centre);
    art::padlock(canvas, area.origin());
}

#[rustfmt::skip]
pub const LEGEND: &[(Picture, &str)] = &[
    (|canvas, at| art::chip(canvas, square(at).origin(), 3), "A CHIP is money. Stop on it to\nearn twice its number."),
    (|canvas, at| art::mark(canvas, square(at), Mark::Available), "IN REACH of the chosen piece.\nClick here, or drag it here."),
    (|canvas, at| marked_soldier(canvas, at, Mark::Target), "A TARGET that the chosen piece\ncan fight."),
    (|canvas, at| art::mark(canvas, square(at), Mark::Build), "A PLOT for the piece that you\nare building."),
    (held_soldier, "HELD by an enemy that touches\nit. It can fight, but not move."),
    (wounded_soldier, "DAMAGED. The bar is the armour\nthat it has left."),
    (|canvas, at| art::mark(canvas, square(at), Mark::Left), "LEFT, or killed, in the last\nturn."),
    (|canvas, at| marked_soldier(canvas, at, Mark::Arrived), "ACTED in the last turn. Dots\nshow the path of a shot."),
    (|canvas, at| marked_soldier(canvas, at, Mark::Struck), "STRUCK by an enemy in the last\nturn."),
    (|canvas, at| art::mark(canvas, square(at), Mark::Hint), "THE HINT: a piece, and its\nsquare or its target."),
];
