//! The interface between the Workbench and the games, which keeps the Workbench independent of any one game.

use std::path::{Path, PathBuf};

use chrono::NaiveDateTime;

use super::art::Art;
use crate::engine::Launch;

/// A game, as the Workbench sees it. The callbacks run on the disk thread.
pub struct Application {
    /// The name of the game's program and of its icon.
    pub name: &'static str,
    pub art: Art,
    /// The name of the icon for the game's editor, if it has one.
    pub editor: Option<&'static str>,
    /// The names of the game's Boards files. Empty if the game does not load boards from disks.
    pub boards: &'static [&'static str],
    /// Returns whether a double click on a file should open it in this game.
    pub recognises: fn(&Path) -> bool,
    /// Lists the game's records in a data folder, newest first.
    pub saved_games: fn(&Path) -> Vec<SavedGame>,
    pub prepare: fn(Surroundings) -> Launch,
}

/// A summary of a record, for its icon in the Saved games drawer.
pub struct SavedGame {
    pub date: NaiveDateTime,
    pub players: Vec<String>,
    pub path: PathBuf,
}

/// The settings that all the programs in one process share.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    /// The user's data folder.
    pub home: Option<PathBuf>,
    /// Whether a script is driving the programs. If so, they look for files only in `home`, and are deterministic.
    pub is_scripted: bool,
}
