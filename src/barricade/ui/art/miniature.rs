//! Draws a whole board as a thumbnail of 96 x 96 pixels.

use super::{corner, token};
use crate::barricade::rules::{Field, Heading, Layout, Position, Tile};
use crate::game::Seat;
use crate::graphics::{Canvas, Point, Sheet};

static MINIATURE: Sheet = Sheet::new(include_bytes!("../../../../gfx/miniature.png"));

const PITCH: i32 = 6;

/// Draws a layout with its stones, as at the start of a game.
pub fn miniature(canvas: &mut Canvas, at: Point, layout: &Layout) {
    for field in Field::all() {
        let shows_its_front = || field.neighbour(Heading::Down).is_some_and(|below| layout[below] != Tile::Wall);
        let column = match layout[field] {
            Tile::Wall => i32::from(shows_its_front()),
            Tile::Empty => 2,
            Tile::Stone => 3,
            Tile::Exit => 4,
            Tile::Start(seat) => 5 + seat.index() as i32,
        };
        canvas.sprite(at + corner(field, PITCH), &MINIATURE.square(PITCH, column, 0));
    }
}

/// Draws a board with the stones and pawns of `position`.
pub fn miniature_of_game(canvas: &mut Canvas, at: Point, layout: &Layout, position: &Position) {
    let mut now = layout.clone();
    layout.fields(Tile::Stone).into_iter().for_each(|field| now[field] = Tile::Empty);
    position.stones.into_iter().for_each(|field| now[field] = Tile::Stone);
    miniature(canvas, at, &now);
    for field in position.all_pawns() {
        let seat = position.pawn_at(field).unwrap_or(Seat::ALL[0]);
        canvas.sprite(at + corner(field, PITCH) - Point::new(0, 1), &token(seat));
    }
}
