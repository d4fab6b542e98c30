//! What a program remembers from one start to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::DataFolder;
use crate::engine::Workers;
use crate::files::Stored;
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

    /// Without a `home`, or with a file that cannot be used, they are the defaults. `read` is given the last setup.
    pub fn recall<S>(home: Option<&Path>, game: &str, read: fn(Value) -> Result<S, String>) -> Recalled<S> {
        let defaults = |note| Recalled { preferences: Preferences::default(), remembered: None, note };
        let Some(home) = home else { return defaults(None) };
        let loaded = Preferences::load_as(&Preferences::path(home, game), |preferences| {
            let remembered = if preferences.setup.is_null() { None } else { Some(read(preferences.setup.clone())?) };
            Ok(Recalled { preferences, remembered, note: None })
        });
        loaded.unwrap_or_else(|note| defaults(Some(note)))
    }
}

pub struct Recalled<S> {
    pub preferences: Preferences,
    /// The last setup.
    pub remembered: Option<S>,
    /// Why the file was not used, for the user.
    pub note: Option<String>,
}

/// The preferences of a running program, and their way to the disk.
pub struct PreferencesFile {
    pub now: Preferences,
    stored: Preferences,
    game: &'static str,
}

impl PreferencesFile {
    pub fn new(loaded: Preferences, game: &'static str) -> PreferencesFile {
        PreferencesFile { stored: loaded.clone(), now: loaded, game }
    }

    pub fn has_new_scale(&self) -> bool {
        self.now.scale != self.stored.scale
    }

    /// Writes them with the lobby's `setup`, if anything has changed.
    pub fn store(&mut self, setup: Value, folder: &DataFolder, workers: &Workers) {
        self.now.setup = setup;
        if self.now != self.stored {
            self.stored = self.now.clone();
            if let Some(home) = folder.home() {
                let preferences = self.now.clone();
                folder.replace(Preferences::path(home, self.game), workers, move |path| preferences.save(path));
            }
        }
    }
}
