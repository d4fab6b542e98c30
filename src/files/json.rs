//! Small JSON files, such as the preferences, that record the version of their format.

use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::read_within;
use super::write::set_aside;
use super::{FileError, Lock, read_limited, too_large, write_atomically};

const SIZE_LIMIT: u64 = 64 << 10;

/// The contents of a JSON file, stored next to a `version` field.
#[derive(Serialize, Deserialize)]
pub struct Versioned<T> {
    pub version: u32,
    #[serde(flatten)]
    pub contents: T,
}

impl<T: DeserializeOwned> Versioned<T> {
    /// Parses a file whose format version is from 1 to `newest`, and returns its contents.
    pub fn read(bytes: &[u8], newest: u32) -> Result<T, String> {
        let (text, _, false) = encoding_rs::UTF_8.decode(bytes) else { return Err("it is not in UTF-8".into()) };
        let Versioned { version, contents } = serde_json::from_str(&text).map_err(|error| error.to_string())?;
        if (1..=newest).contains(&version) { Ok(contents) } else { Err(format!("format {version} is not supported")) }
    }
}

/// A value that is stored in a versioned JSON file. A missing file loads as the default value.
pub trait Stored: Default + Serialize + DeserializeOwned {
    /// The name of the file in messages to the user.
    const WHAT: &'static str;
    /// The format version that is written. Every earlier version must still be readable.
    const VERSION: u32;

    /// Loads the file, or returns a message for the user. A damaged file is renamed to end in `.damaged`.
    fn load(path: &Path) -> Result<Self, String> {
        Self::load_as(path, Ok)
    }

    /// Loads the file as `load` does, then converts it with `understand`. If that fails, the file counts as damaged.
    fn load_as<T>(path: &Path, understand: impl FnOnce(Self) -> Result<T, String>) -> Result<T, String> {
        if !path.exists() {
            return understand(Self::default());
        }
        let note = |renamed: &str, cause: &str| {
            format!("The {} cannot be read, so the defaults are in use.{renamed}\n\n({cause})", Self::WHAT)
        };
        let contents = match read_within(path, SIZE_LIMIT) {
            Ok(Some(bytes)) => Versioned::read(&bytes, Self::VERSION),
            Ok(None) => Err(too_large(SIZE_LIMIT)),
            // The file is not renamed: it may be intact, and merely in use by another program.
            Err(error) => return Err(note("", &error.cause)),
        };
        contents.and_then(understand).map_err(|cause| {
            note(if set_aside(path) { " It has been renamed to end in .damaged." } else { "" }, &cause)
        })
    }

    fn save(&self, path: &Path) -> Result<(), FileError> {
        let text = serde_json::to_string_pretty(&Versioned { version: Self::VERSION, contents: self })
            .map_err(|error| FileError::new(path, error.to_string()))?;
        create_folder_of(path)?;
        write_atomically(path, (text + "\n").as_bytes())
    }

    /// Re-reads, changes and saves the file under a lock, so that changes by another copy of the program are kept.
    fn amend(path: &Path, change: impl FnOnce(&mut Self)) -> Result<(), FileError> {
        create_folder_of(path)?;
        let _lock = Lock::wait_for(path)?;
        let mut contents = Self::default();
        if path.exists() {
            let bytes = read_limited(path, SIZE_LIMIT)?;
            contents = Versioned::read(&bytes, Self::VERSION).map_err(|cause| FileError::new(path, cause))?;
        }
        change(&mut contents);
        contents.save(path)
    }
}

fn create_folder_of(path: &Path) -> Result<(), FileError> {
    let Some(folder) = path.parent() else { return Ok(()) };
    fs::create_dir_all(folder).map_err(|error| FileError::io(folder, &error))
}
