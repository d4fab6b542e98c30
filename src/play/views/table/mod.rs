//! The table: the view in which a game is played. It displays a session, paces its moves and handles input.

mod ending;
mod framing;
mod hints;
mod input;
mod lines;
mod questions;
mod state;
mod talk;
mod window;

#[cfg(test)]
pub use framing::NOTICE_LINES;
pub use framing::TableOptions;
pub use input::Message;
pub use state::Table;
