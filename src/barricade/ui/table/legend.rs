//! The help page that explains the marks on the board.

use crate::barricade::rules::Tile;
use crate::barricade::ui::art::{self, FIELD, Landing, Mark};
use crate::game::Seat;
use crate::graphics::{Canvas, Point};
use crate::intuition::Picture;

const YOU: Seat = Seat::ALL[0];
const RIVAL: Seat = Seat::ALL[1];

fn show(canvas: &mut Canvas<'_>, centre: Point, tile: Tile, pawn: Option<Seat>, mark: Mark) {
    let at = centre - Point::new(FIELD / 2, FIELD / 2);
    art::tile(canvas, at, tile);
    pawn.into_iter().for_each(|seat| art::pawn(canvas, at, seat));
    art::mark(canvas, at, mark);
}

#[rustfmt::skip]
pub const LEGEND: &[(Picture, &str)] = &[
    (|canvas, at| show(canvas, at, Tile::Empty, Some(YOU), Mark::Movable(YOU)),
        "CAN MOVE. Click it to see its\nfields, or drag it to one."),
    (|canvas, at| show(canvas, at, Tile::Empty, None, Mark::Target(YOU, Landing::Plain)),
        "IN REACH of your roll. Where\nthere are many, they are small."),
    (|canvas, at| show(canvas, at, Tile::Empty, Some(RIVAL), Mark::Target(YOU, Landing::Pawn)),
        "A HIT. Go here, and that pawn\nstarts again."),
    (|canvas, at| show(canvas, at, Tile::Stone, None, Mark::Target(YOU, Landing::Stone)),
        "A STONE. Go here, and you put\nit somewhere else."),
    (|canvas, at| show(canvas, at, Tile::Exit, None, Mark::Target(YOU, Landing::Exit)),
        "AN EXIT. Go here, and your pawn\nis home."),
    (|canvas, at| show(canvas, at, Tile::Empty, None, Mark::Left(RIVAL)),
        "LEFT since your last move. Dots\nshow the way that it went."),
    (|canvas, at| show(canvas, at, Tile::Empty, Some(RIVAL), Mark::Arrived(RIVAL)),
        "ARRIVED here since your last\nmove."),
    (|canvas, at| show(canvas, at, Tile::Empty, Some(RIVAL), Mark::Hit),
        "HAS HIT a pawn on this field\nsince your last move."),
    (|canvas, at| show(canvas, at, Tile::Stone, None, Mark::StonePut(RIVAL)),
        "PUT DOWN by the player whose\ncolour the pennant has."),
    (|canvas, at| show(canvas, at, Tile::Empty, None, Mark::Hint),
        "THE HINT: a pawn, its field,\nand the field for the stone."),
    (|canvas, at| art::crown(canvas, at - Point::new(4, 3)),
        "THE LEADER, on a card, has the\nfewest steps to go."),
];
