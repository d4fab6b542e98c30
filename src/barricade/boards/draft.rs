//! Drafts: copies of unsaved boards, written to the data folder after every edit, because the program cannot stop the
//! platform's window from closing.
//!
//! A running program locks its draft, so that no other running copy offers to recover it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::source::MAX_TEXT;
use crate::files::{self, FileError, Lock};

const FOLDER: &str = "drafts";
const VERSION: u32 = 2;
/// The size limit of a draft file. A draft holds two texts, and JSON may need six bytes for one character.
const MAX_DRAFT: u64 = 16 * MAX_TEXT;

/// The contents of a draft file. The most important fields come first, in case the file is truncated.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Contents {
    /// The format version, which is absent in format 1.
    version: Option<u32>,
    /// The file that is being edited, if there is one yet.
    pub file: Option<PathBuf>,
    pub text: String,
    /// The text before editing, used to detect whether someone else has changed the file.
    pub base: String,
}

impl Contents {
    pub fn new(file: Option<PathBuf>, text: String, base: String) -> Contents {
        Contents { version: Some(VERSION), file, text, base }
    }

    /// Recovers as much as possible from a truncated draft. `base` is cleared so that saving asks before overwriting.
    fn salvage(bytes: &[u8]) -> Contents {
        // The file may end inside an escape or a multi-byte character, or between two values.
        const LONGEST_FRAGMENT: usize = 16;
        let starts = (0..=LONGEST_FRAGMENT.min(bytes.len())).map(|dropped| &bytes[..bytes.len() - dropped]);
        let mut closed = starts.flat_map(|start| [&b"\"}"[..], b"}"].map(|end| [start, end].concat()));
        let found: Option<Contents> = closed.find_map(|json| serde_json::from_slice(&json).ok());
        Contents { base: String::new(), ..found.unwrap_or_default() }
    }
}

/// A draft file that this program has locked.
#[derive(Debug)]
pub struct DraftFile {
    path: PathBuf,
    _lock: Lock,
}

impl DraftFile {
    /// Picks and locks a file name that no other run of the program uses.
    pub fn reserve(data_folder: &Path) -> Result<DraftFile, FileError> {
        let folder = data_folder.join(FOLDER);
        fs::create_dir_all(&folder).map_err(|error| FileError::io(&folder, &error))?;
        let (path, lock) = Lock::claim_new((1_u32..).map(|number| folder.join(format!("boards-{number}.json"))))?;
        Ok(DraftFile { path, _lock: lock })
    }

    pub fn write(&self, contents: &Contents) -> Result<(), FileError> {
        let json = serde_json::to_vec(contents).map_err(|error| FileError::new(&self.path, error.to_string()))?;
        files::write_atomically(&self.path, &json)
    }

    pub fn remove(&self) {
        // Failure is harmless: a leftover draft is only offered again.
        let _ = fs::remove_file(&self.path);
    }
}

/// Work that an earlier run left unsaved.
#[derive(Clone, Debug)]
pub struct Draft {
    pub file: Arc<DraftFile>,
    pub contents: Arc<Contents>,
    /// Whether the file was damaged, so that `contents` holds only what could be recovered.
    pub is_damaged: bool,
}

impl Draft {
    /// Returns the newest draft that no running program has locked.
    pub fn newest(data_folder: &Path) -> Option<Draft> {
        let entries = fs::read_dir(data_folder.join(FOLDER)).ok()?.flatten().map(|entry| entry.path());
        let mut paths: Vec<PathBuf> =
            entries.filter(|path| path.extension().is_some_and(|end| end == "json")).collect();
        paths.sort_by_cached_key(|path| (files::stamp(path), path.clone()));
        paths.into_iter().rev().find_map(Draft::open)
    }

    fn open(path: PathBuf) -> Option<Draft> {
        let lock = Lock::claim(&path).ok().flatten()?;
        let bytes = files::read_limited(&path, MAX_DRAFT).ok()?;
        let (contents, is_damaged) = match serde_json::from_slice::<Contents>(&bytes) {
            Ok(contents) => (contents, false),
            Err(_) => (Contents::salvage(&bytes), true),
        };
        if contents.version.is_some_and(|version| version > VERSION) {
            return None;
        }
        Some(Draft { file: Arc::new(DraftFile { path, _lock: lock }), contents: Arc::new(contents), is_damaged })
    }

    pub fn discard(self) {
        self.file.remove();
    }
}
