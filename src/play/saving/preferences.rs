//! What a program remembers from one start to the next.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Failure;
use crate::engine::{Job, Workers};
use crate::files::{FileError, decode, read_limited, write_atomically};
use crate::play::pace::Speed;

const VERSION: u32 = 1;
const SIZE_LIMIT: u64 = 64 << 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preferences {
    version: u32,
    #[serde(default)]
    pub(in crate::play) speed: Speed,
    pub scale: Option<u8>,
    /// The lobby's own account of its last setup.
    #[serde(default)]
    setup: Value,
}

impl Default for Preferences {
    fn default() -> Self {
        Preferences { version: VERSION, speed: Speed::default(), scale: None, setup: Value::Null }
    }
}

impl Preferences {
    fn path(home: &Path, game: &str) -> PathBuf {
        home.join(format!("{game}-preferences.json"))
    }

    /// The preferences, and what `recall` makes of the last setup in them. A file that cannot be used is set aside,
    /// and the error is a note for the user.
    pub fn load<S>(
        home: &Path,
        game: &str,
        recall: impl FnOnce(Value) -> Result<S, String>,
    ) -> Result<(Preferences, Option<S>), String> {
        let path = Preferences::path(home, game);
        if !path.exists() {
            return Ok((Preferences::default(), None));
        }
        let read = || {
            let text = decode(&read_limited(&path, SIZE_LIMIT).map_err(|error| error.cause)?);
            let preferences: Preferences = serde_json::from_str(&text).map_err(|error| error.to_string())?;
            if preferences.version != VERSION {
                return Err(format!("format {} is not this release's", preferences.version));
            }
            let setup = Some(preferences.setup.clone()).filter(|setup| !setup.is_null()).map(recall).transpose()?;
            Ok((preferences, setup))
        };
        read().map_err(|cause: String| {
            let aside = path.with_extension("damaged");
            let renamed =
                if fs::rename(&path, aside).is_ok() { " It has been renamed to end in .damaged." } else { "" };
            format!("The preferences file cannot be read, so the defaults are in use.{renamed}\n\n({cause})")
        })
    }

    fn save(&self, home: &Path, game: &str) -> Result<(), FileError> {
        let path = Preferences::path(home, game);
        let text = serde_json::to_string_pretty(self).map_err(|error| FileError::new(&path, error.to_string()))?;
        fs::create_dir_all(home).map_err(|error| FileError::io(home, &error))?;
        write_atomically(&path, (text + "\n").as_bytes())
    }
}

/// The preferences of a running program, and their way to the disk.
pub struct PreferencesFile {
    pub now: Preferences,
    stored: Preferences,
    home: Option<PathBuf>,
    game: &'static str,
    storing: Option<Job<Result<(), FileError>>>,
}

impl PreferencesFile {
    pub fn new(loaded: Preferences, home: Option<&Path>, game: &'static str) -> PreferencesFile {
        PreferencesFile { stored: loaded.clone(), now: loaded, home: home.map(Path::to_owned), game, storing: None }
    }

    /// Writes them with the lobby's `setup`, if anything has changed.
    pub fn store(&mut self, setup: Value, workers: &Workers) {
        self.now.setup = setup;
        if let Some(home) = self.home.clone()
            && self.now != self.stored
        {
            self.stored = self.now.clone();
            let (preferences, game) = (self.now.clone(), self.game);
            self.storing = Some(workers.on_disk(move || preferences.save(&home, game)));
        }
    }

    pub fn failure(&mut self) -> Option<Failure> {
        match Job::collect(&mut self.storing) {
            Some(Ok(Err(error))) => Some(Failure::Home(error)),
            _ => None,
        }
    }
}
