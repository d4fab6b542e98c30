//! The locations of records in the data folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::{BadRecord, file_name, read_record};
use crate::game::{Game, Playable};

/// Returns the folder that holds the autosaves of unfinished games.
pub fn autosaves(home: &Path) -> PathBuf {
    home.join("autosave")
}

/// Returns the archive: the folder of records that are never modified again.
pub fn archive(home: &Path) -> PathBuf {
    home.join("games")
}

/// Returns the paths of the autosaves of the game named `game`, in no particular order.
pub fn autosave_files(home: &Path, game: &str) -> Vec<PathBuf> {
    let is_autosave = |path: &PathBuf| {
        file_name(path).strip_prefix(game).is_some_and(|rest| rest.starts_with('-') && rest.ends_with(".txt"))
    };
    fs::read_dir(autosaves(home))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(is_autosave)
        .collect()
}

pub fn read_game<R: Playable>(path: &Path) -> Result<Game<R>, BadRecord<R>> {
    read_record(path).map(|reading| reading.game)
}
