//! Unsaved boards, kept in the user's data folder as they are drawn: nothing can stop the host's window from closing.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::source::MAX_TEXT;
use crate::files::{self, FileError};

const FOLDER: &str = "drafts";
/// Two texts, in which JSON may spend six bytes on a character.
const MAX_DRAFT: u64 = 16 * MAX_TEXT;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contents {
    /// The file that the work belongs in, if it has one yet.
    pub file: Option<PathBuf>,
    /// The text that the work began from, by which a change by someone else is noticed.
    pub base: String,
    pub text: String,
}

/// Work that an earlier run left unsaved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub(super) path: PathBuf,
    pub(super) contents: Contents,
}

impl Draft {
    /// The newest draft that can be read.
    pub fn newest(data_folder: &Path) -> Option<Draft> {
        let entries = fs::read_dir(data_folder.join(FOLDER)).ok()?.flatten();
        let mut dated: Vec<_> =
            entries.map(|entry| (entry.metadata().and_then(|m| m.modified()).ok(), entry.path())).collect();
        dated.sort();
        dated.into_iter().rev().find_map(|(_, path)| {
            let contents = serde_json::from_slice(&files::read_limited(&path, MAX_DRAFT).ok()?).ok()?;
            Some(Draft { path, contents })
        })
    }

    /// The file whose boards were being changed. The built-in boards have none.
    pub fn file(&self) -> Option<&Path> {
        self.contents.file.as_deref()
    }

    pub fn discard(self) {
        remove(&self.path);
    }
}

/// Claims a name that no other run of the program has.
pub fn reserve(data_folder: &Path) -> Result<PathBuf, FileError> {
    let folder = data_folder.join(FOLDER);
    let claim = || tempfile::Builder::new().prefix("boards-").suffix(".json").tempfile_in(&folder);
    let kept = fs::create_dir_all(&folder).and_then(|()| Ok(claim()?.keep()?.1));
    kept.map_err(|error| FileError::io(&folder, &error))
}

pub fn write(path: &Path, contents: &Contents) -> Result<(), FileError> {
    let json = serde_json::to_vec(contents).map_err(|error| FileError::new(path, error.to_string()))?;
    files::write_atomically(path, &json)
}

pub fn remove(path: &Path) {
    // A draft that stays is merely offered once more.
    let _ = fs::remove_file(path);
}
