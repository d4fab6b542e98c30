//! The settings that hold for every program, as those of the Amiga's Prefs drawer did.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files::Stored;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Prefs {
    pub sound: Loudness,
}

impl Prefs {
    pub fn path(home: &Path) -> PathBuf {
        home.join("prefs.json")
    }
}

impl Stored for Prefs {
    const WHAT: &'static str = "file prefs.json";
    const VERSION: u32 = 1;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Loudness {
    pub muted: bool,
    /// Up to [`Loudness::MOST`].
    pub volume: u8,
}

impl Default for Loudness {
    fn default() -> Self {
        Loudness { muted: false, volume: 7 }
    }
}

impl Loudness {
    pub const MOST: u8 = 8;

    /// On Paula's scale. Squaring makes the slider's steps sound about even.
    pub(super) fn linear(self) -> u8 {
        if self.muted { 0 } else { self.volume.min(Loudness::MOST).pow(2) }
    }
}
