//! Barricade's graphics: the board, drawn as a hedge maze, and its pieces. `gfx/README.md` describes the sprite sheets.
//!
//! Every function draws with the picture's top left corner at `at`.

mod dice;
mod garden;
mod marks;
mod miniature;
mod pieces;
#[cfg(test)]
mod tests;

pub use dice::{DIE, die, tumbling_die};
pub use garden::{ground, tile};
pub use marks::{Landing, Mark, crown, mark};
pub use miniature::{miniature, miniature_of_game};
pub use pieces::{count, pawn, seat_name, seat_pen, stone, token};

use crate::barricade::rules::Field;
use crate::graphics::Point;

/// The width and height of a field, in pixels.
pub const FIELD: i32 = 13;

/// Returns the top left corner of `field` on a board whose fields are `pitch` pixels wide.
fn corner(field: Field, pitch: i32) -> Point {
    Point::new(field.column() * pitch, field.row() * pitch)
}
