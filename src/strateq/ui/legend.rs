//! The Help page that explains the marks on the board.

use super::art::{self, Mark, SQUARE};
use crate::graphics::{Canvas, Point, Rect};
use crate::intuition::Picture;
use crate::strateq::rules::{Kind, Side};
use crate::strateq::ruleset::built_in;

fn square(centre: Point) -> Rect {
    Rect::new(centre.x - SQUARE / 2, centre.y - SQUARE / 2, SQUARE, SQUARE)
}

fn soldier(canvas: &mut Canvas<'_>, centre: Point) -> Rect {
    art::piece(canvas, square(centre).origin(), built_in(), Kind::Soldier, Side::Purple.seat());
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

fn endangered_empress(canvas: &mut Canvas<'_>, centre: Point) {
    art::piece(canvas, square(centre).origin(), built_in(), Kind::Empress, Side::Cyan.seat());
    art::danger(canvas, square(centre), true);
}

#[rustfmt::skip]
pub const LEGEND: &[(Picture, &str)] = &[
    (|canvas, at| art::chip(canvas, square(at).origin(), 3), "A CHIP is money. Stop on it.\nThe lighter, the more it pays."),
    (|canvas, at| art::mark(canvas, square(at), Mark::Available), "IN REACH of the chosen piece.\nClick here, or drag it here."),
    (|canvas, at| marked_soldier(canvas, at, Mark::Target), "A TARGET that the chosen piece\ncan attack."),
    (|canvas, at| art::mark(canvas, square(at), Mark::Build), "A SITE for the piece that you\nare buying."),
    (endangered_empress, "IN DANGER. If the sign is red,\nthe next blow would kill."),
    (wounded_soldier, "DAMAGED. The bar is the armour\nthat it has left."),
    (|canvas, at| art::mark(canvas, square(at), Mark::Left), "LEFT, or killed, in the last\nturn."),
    (|canvas, at| marked_soldier(canvas, at, Mark::Arrived), "ACTED in the last turn. Dots\nshow the path of a blow."),
    (|canvas, at| marked_soldier(canvas, at, Mark::Struck), "A BLOW fell here in the last\nturn."),
    (|canvas, at| art::mark(canvas, square(at), Mark::Hint), "THE HINT: a piece, and its\nsquare or its target."),
    (held_soldier, "HELD, so that it cannot move.\nOnly some armies use holding."),
];
