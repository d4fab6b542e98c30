//! What the Workbench needs to know of a game, without knowing the game.

use std::path::{Path, PathBuf};

use chrono::NaiveDateTime;

use super::art::Art;
use crate::engine::Launch;

/// Its functions are called on the disk thread.
pub struct Application {
    /// That of its program, and of its icon.
    pub name: &'static str,
    pub art: Art,
    /// The name of its editor's icon.
    pub editor: Option<&'static str>,
    /// What its Boards files are called, if it can find them on a disk.
    pub boards: &'static [&'static str],
    /// Whether a double click on this file is for it.
    pub recognises: fn(&Path) -> bool,
    /// Those in a data folder, the latest first.
    pub saved_games: fn(&Path) -> Vec<SavedGame>,
    pub prepare: fn(Surroundings) -> Launch,
}

pub struct SavedGame {
    pub date: NaiveDateTime,
    pub players: Vec<String>,
    pub path: PathBuf,
}

/// What all the programs of one run have in common.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    /// The user's data folder.
    pub home: Option<PathBuf>,
    /// Nothing is to be looked for, except in `home`, and nothing is left to chance.
    pub is_scripted: bool,
}
