//! The rules of Barricade, implemented with 256-bit bitboards.

mod bitboard;
mod board;
mod field;
mod layout;
mod moves;
mod perft;
mod position;
mod setup;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod walk;

pub use bitboard::Bitboard;
pub use board::Board;
pub use field::{Field, Heading};
pub use layout::{Layout, Tile};
pub use perft::perft;
pub use position::{Move, Position};
pub use setup::{Barricade, HouseRules, MAX_PAWNS};
pub use walk::{ends as walk_ends, route};
