//! What a program remembers from one start to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Failure;
use crate::engine::{Job, Workers};
use crate::files::{FileError, Stored};
use crate::play::habits::Habits;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    #[serde(flatten)]
    pub(in crate::play) habits: Habits,
    /// As it was last left, for `Resume`.
    pub(in crate::play) confirm: bool,
    pub scale: Option<u8>,
    /// The lobby's own account of its last setup.
    setup: Value,
}

impl Default for Preferences {
    fn default() -> Self {
        Preferences { habits: Habits::default(), confirm: true, scale: None, setup: Value::Null }
    }
}

impl Stored for Preferences {
    const WHAT: &'static str = "preferences file";
    const VERSION: u32 = 2;
}

impl Preferences {
    fn path(home: &Path, game: &str) -> PathBuf {
        home.join(format!("{game}-preferences.json"))
    }

    /// The preferences, and what `recall` makes of the last setup in them. The error is a note for the user.
    pub fn recall<S>(
        home: &Path,
        game: &str,
        recall: impl FnOnce(Value) -> Result<S, String>,
    ) -> Result<(Preferences, Option<S>), String> {
        Preferences::load_as(&Preferences::path(home, game), |preferences| {
            let setup = if preferences.setup.is_null() { None } else { Some(recall(preferences.setup.clone())?) };
            Ok((preferences, setup))
        })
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
        if self.now != self.stored {
            self.stored = self.now.clone();
            let (preferences, game) = (self.now.clone(), self.game);
            self.at_home(workers, move |home| preferences.save(&Preferences::path(home, game)));
        }
    }

    /// Has the disk thread `write` something to the data folder, if there is one.
    pub fn at_home(&mut self, workers: &Workers, write: impl FnOnce(&Path) -> Result<(), FileError> + Send + 'static) {
        if let Some(home) = self.home.clone() {
            self.storing = Some(workers.on_disk(move || write(&home)));
        }
    }

    pub fn failure(&mut self) -> Option<Failure> {
        match Job::collect(&mut self.storing) {
            Some(Ok(Err(error))) => Some(Failure::Home(error)),
            _ => None,
        }
    }
}
