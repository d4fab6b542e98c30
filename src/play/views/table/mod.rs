//! The table: a session as its players see it, with the pace of its moves and the two mouse buttons.

mod ending;
mod framing;
mod hints;
mod input;
mod lines;
mod questions;
mod state;
mod talk;
mod window;

pub use framing::Framing;
#[cfg(test)]
pub use framing::NOTICE_LINES;
pub use input::Message;
pub use state::Table;
