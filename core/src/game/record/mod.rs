//! The text format of a game's record. A record is self-contained, and reading one replays it through the rules.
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

/// The game-specific parts of a record: how to write and parse the setup, positions and moves.
pub trait Notation: Rules {
    /// Returns the lines that describe the setup. Each begins with a keyword and has no trailing space.
    fn write_setup(&self) -> Vec<String>;

    /// Parses the lines that `write_setup` wrote. An error is reported at the line that was taken last.
    fn read_setup(lines: &mut Lines<'_>) -> Result<Self, String>;

    /// Returns the lines that describe a custom start position, in the same form as the setup's. The first line has the
    /// keyword `start`.
    fn write_position(&self, position: &Self::Position) -> Vec<String>;

    fn read_position(&self, lines: &mut Lines<'_>) -> Result<Self::Position, String>;

    fn write_move(action: Self::Move) -> String;

    fn read_move(text: &str) -> Result<Self::Move, String>;
}
