//! The text record of a game. It needs no other file, and reading one replays it through the rules.
//!
//! ```text
//! barricade record 3
//! (the game's own lines: its board and options)
//! id 3f2a9c0e5b7d4186a0c4e8d1b6f37a52
//! date 1998-12-24 19:30:00 +01:00
//! seed 7
//! player 1 human
//! name 1 Anna
//! player 2 15
//! here 1 2
//! 1. seat 1 rolls 4: c15 a13
//! 2. seat 2 rolls 6: skip
//! seat 2 says: Just you wait.
//! end after 2 turns: unfinished
//! ```

mod identity;
mod lines;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use lines::{Lines, is_record, is_record_of};
pub use read::{Damage, Reading, read};
pub use write::{Progress, head, tail, turn_lines, write};

use super::Rules;

/// The newest format that this release reads, and the one that it writes.
pub const VERSION: u32 = 3;

/// The size limit of a record, in bytes: room for over 100,000 turns.
pub const SIZE_LIMIT: u64 = 4 << 20;

/// How a game writes its setup, its positions and its moves in a record.
pub trait Notation: Rules {
    /// Lines that each begin with a keyword and end in no space.
    fn write_setup(&self) -> Vec<String>;

    /// Reads what `write_setup` wrote. An error is blamed on the line that was taken last.
    fn read_setup(lines: &mut Lines<'_>) -> Result<Self, String>;

    /// Such lines for a start other than the rules' own. The first has the keyword `start`.
    fn write_position(&self, position: &Self::Position) -> Vec<String>;

    fn read_position(&self, lines: &mut Lines<'_>) -> Result<Self::Position, String>;

    fn write_move(action: Self::Move) -> String;

    fn read_move(text: &str) -> Result<Self::Move, String>;
}
