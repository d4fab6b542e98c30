//! Stores a match's records or logs in a folder.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::files::{FileError, names_to_try, write_new};

/// A folder that receives one numbered file per game.
pub struct Archive<'a> {
    folder: &'a Path,
    /// The width to which game numbers are padded, so that file names sort in the order of play.
    digits: usize,
}

impl<'a> Archive<'a> {
    pub fn open(folder: &'a Path, games: u64) -> Result<Self, FileError> {
        fs::create_dir_all(folder).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => FileError::new(folder, "this is a file, not a folder"),
            _ => FileError::io(folder, &error),
        })?;
        Ok(Archive { folder, digits: games.to_string().len().max(3) })
    }

    /// Writes a file like `game-007.txt`, or `game-007-2.txt` and so on if the name is taken.
    pub fn keep(&self, number: u64, extension: &str, text: &str) -> Result<PathBuf, FileError> {
        let stem = format!("game-{number:00$}", self.digits);
        for path in names_to_try(self.folder, &stem, extension) {
            if !path.exists() && write_new(&path, text.as_bytes())? {
                return Ok(path);
            }
        }
        unreachable!("the names are endless")
    }
}
