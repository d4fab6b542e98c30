//! Strateq on the screen.

mod art;
mod board;
mod catalogue;
mod choice;
mod gallery;
mod lobby;
mod panel;
mod source;
mod texts;
mod view;
mod words;

pub use lobby::{DEFAULT_OPPONENT, Remembered, StrateqLobby};
