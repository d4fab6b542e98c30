//! A program for any game: its lobby, the table, the viewer, the review, and saving.
//!
//! A game brings its rules and players, a [`Lobby`] and a [`TableView`]. [`Play`] does the rest.

mod computer;
mod current;
mod documents;
mod help;
mod lineup;
mod lobby;
mod message;
#[cfg(test)]
pub mod monkey;
mod options;
mod pace;
mod panel;
mod program;
mod replay;
mod review;
mod saving;
mod status;
mod table;
mod tape;
mod view;
mod windows;

pub use lineup::Lineup;
pub use lobby::{LoadWanted, Lobby, Setup};
pub use message::Message;
pub use options::{Opened, Options};
pub use panel::{BOARD_FRAME, PANEL};
pub use program::Play;
pub use saving::{Preferences, check_record_file};
pub use view::{Click, Played, Scene, Situation, TableView};
