//! The rules of Strateq: the board, the pieces, the legal actions and their effects.
//!
//! The stats of the piece types and the starting position are data. They are called a *table*, and the `ruleset` module
//! reads them from a table file. A *turn* is one action by one side. The *Imperials* are the Emperor and the Empress,
//! and a side that loses both has lost the game.

mod kind;
mod pattern;
mod play;
mod position;
mod reach;
mod setup;
mod side;
mod square;
mod squares;
mod stats;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

pub use kind::{Kind, Size};
pub use pattern::{Pattern, Style, Ways};
pub use play::{Action, MONEY_LIMIT, Obstacle, QUIET_LIMIT};
pub use position::{Chip, MAX_PIECES, Piece, Position};
pub use setup::{Opening, ShipAttack, Strateq, Variant};
pub use side::Side;
pub use square::Square;
pub use squares::Squares;
pub use stats::Stats;
