//! The game-independent part of a program: the lobby, the table, the replay viewer, the review, results and saving.
//!
//! The lobby is the setup requester, and the table is the window in which a game is played. A game supplies its rules,
//! its players, a [`Lobby`] and a [`TableView`]. [`Play`] does the rest.
//!
//! Each of these modules imports only from those listed after it: `app`, `lobby`, `playing`, `modes`, `message`,
//! `dialogs`, `views`, `command`, `profile`, `look`, `lineup`, `computer`, `any_message`.

mod any_message;
mod app;
mod command;
mod computer;
mod dialogs;
mod lineup;
mod lobby;
mod look;
mod message;
mod modes;
#[cfg(test)]
pub mod monkey;
mod playing;
mod profile;
mod views;

pub use any_message::AnyMessage;
pub use app::{AppMessage, Opened, Play, Startup};
pub use command::Command;
pub use dialogs::{Context as DialogContext, Dialog, Step, modal};
pub use lineup::{Lineup, Setup};
pub use lobby::{Lobby, LobbyAction, SetupFiles};
#[cfg(test)]
pub use look::assert_cast_is_complete;
pub use look::panel::{BOARD_FRAME, COLUMNS, PANEL, paint_card};
pub use look::{
    Appearance, Click, Harm, Mood, Names, Narration, PORTRAIT, PieceHelp, Played, Scene, Situation, TableView, Voice,
};
#[cfg(test)]
pub use modes::assert_is_sound;
pub use modes::{Exercise, Lesson};
pub use profile::library::{End, Entry, Summary, Unreadable};
pub use profile::results::{Ledger, Standing};
pub use profile::{PreferencesFile, Profile, Recalled, check_record_file};
