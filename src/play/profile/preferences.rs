//! The preferences that each game's program stores between runs.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::files::Stored;

/// The speed at which moves are animated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Turbo,
}

impl Speed {
    fn frames_a_step(self) -> u32 {
        match self {
            Speed::Slow => 9,
            Speed::Normal => 5,
            Speed::Fast => 2,
            Speed::Turbo => 1,
        }
    }

    /// Returns the fraction of an animation step that passes in one frame.
    pub fn stride(self) -> f32 {
        1.0 / self.frames_a_step() as f32
    }

    pub fn tumble_frames(self) -> u32 {
        2 * self.frames_a_step().min(5)
    }

    pub fn rest_frames(self) -> u32 {
        5 * self.frames_a_step()
    }
}

/// The display and input options that the user can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub speed: Speed,
    /// Whether the opponents make occasional remarks.
    pub talk: bool,
    pub throw_by_hand: bool,
    pub coordinates: bool,
    pub move_list: bool,
    pub own_side_below: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Preferences {
            speed: Speed::default(),
            talk: true,
            throw_by_hand: false,
            coordinates: false,
            move_list: false,
            own_side_below: true,
        }
    }
}

/// The contents of a game's preferences file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PreferencesFile {
    #[serde(flatten)]
    pub(in crate::play) preferences: Preferences,
    /// Whether moves needed confirmation in the last game. Resume restores this setting.
    pub(in crate::play) confirm: bool,
    pub scale: Option<u8>,
    /// The lobby's last setup, in a format that the lobby defines.
    pub(super) setup: Value,
}

impl Default for PreferencesFile {
    fn default() -> Self {
        PreferencesFile { preferences: Preferences::default(), confirm: true, scale: None, setup: Value::Null }
    }
}

impl Stored for PreferencesFile {
    const WHAT: &'static str = "preferences file";
    const VERSION: u32 = 2;
}

impl PreferencesFile {
    pub(super) fn path(home: &Path, game: &str) -> PathBuf {
        home.join(format!("{game}-preferences.json"))
    }

    /// Loads the preferences, and parses the lobby's last setup with `read`. Returns the defaults if there is no `home`
    /// or the file is unusable.
    pub fn recall<S>(home: Option<&Path>, game: &str, read: fn(Value) -> Result<S, String>) -> Recalled<S> {
        let defaults = |note| Recalled { preferences: PreferencesFile::default(), remembered: None, note };
        let Some(home) = home else { return defaults(None) };
        let loaded = PreferencesFile::load_as(&PreferencesFile::path(home, game), |preferences| {
            let remembered = if preferences.setup.is_null() { None } else { Some(read(preferences.setup.clone())?) };
            Ok(Recalled { preferences, remembered, note: None })
        });
        loaded.unwrap_or_else(|note| defaults(Some(note)))
    }
}

/// The result of loading a preferences file. `S` is the lobby's type for its last setup.
pub struct Recalled<S> {
    pub preferences: PreferencesFile,
    /// The lobby's last setup, if one was stored.
    pub remembered: Option<S>,
    /// A message for the user that says why the file was not used.
    pub note: Option<String>,
}
