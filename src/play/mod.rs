//! A program for any game: its lobby, the table, the viewer, the review, results, and saving.
//!
//! A game brings its rules and players, a [`Lobby`] and a [`TableView`]. [`Play`] does the rest.

pub mod cast;
mod computer;
mod coordinates;
mod current;
mod dialogs;
mod documents;
mod habits;
mod help;
mod history;
mod lesson;
mod lineup;
mod lobby;
mod message;
#[cfg(test)]
pub mod monkey;
mod move_list;
mod names;
mod online;
mod options;
mod pace;
mod panel;
mod picker;
mod program;
mod replay;
pub mod results;
mod review;
mod saving;
mod status;
mod table;
mod view;
mod windows;

#[cfg(test)]
pub use lesson::assert_is_sound;
pub use lesson::{Exercise, Lesson};
pub use lineup::Lineup;
pub use lobby::{Lobby, LobbyAction, Setup};
pub use message::Message;
pub use names::Names;
pub use options::{Opened, Options};
pub use panel::{BOARD_FRAME, COLUMNS, PANEL, paint_card};
pub use program::Play;
pub use saving::{Preferences, Recalled, check_record_file};
pub use view::{Click, Harm, PieceHelp, Played, Scene, Situation, TableView};
