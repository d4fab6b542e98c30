//! Barricade on the screen.

pub mod art;
mod choices;
mod editor;
mod lobby;
mod requester;
mod shelf;
mod table;
#[cfg(test)]
mod tests;
mod texts;
mod workshop;

pub use choices::{Choices, DEFAULT_OPPONENT, Remembered};
pub use lobby::BarricadeLobby;
