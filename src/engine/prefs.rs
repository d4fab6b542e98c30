//! The preferences that apply to every program, like those in the Amiga's Prefs drawer.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files::Stored;
use crate::graphics::{Colour, Monitor, OwnPointer, Palette, Pen};
use crate::intuition::Look;

/// The minimum difference in brightness at which text is legible on its background.
const CONTRAST: u32 = 60;

/// The preferences that all programs share, stored in `prefs.json` in the data folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Prefs {
    pub sound: Loudness,
    pub look: Look,
    pub monitor: Monitor,
    /// The colours of the Workbench screen. The games' screens have their own palettes.
    pub pens: Pens,
    pub pointer: Option<OwnPointer>,
}

impl Prefs {
    pub fn path(home: &Path) -> PathBuf {
        home.join("prefs.json")
    }

    /// Returns the user's custom pointer, unless it would be hard to see on the Workbench's or a game's background.
    pub fn visible_pointer(&self) -> Option<&OwnPointer> {
        let shows_on = |pointer: &OwnPointer, ground: Colour| {
            let differs =
                |pixel: &&Colour| pixel.levels().into_iter().zip(ground.levels()).any(|(a, b)| a.abs_diff(b) > 3);
            pointer.pixels().iter().filter(differs).count() >= 4
        };
        self.pointer
            .as_ref()
            .filter(|pointer| shows_on(pointer, self.pens.0[0]) && shows_on(pointer, Pens::default().0[0]))
    }
}

/// The Workbench's colours: background, text, highlight and fill, then four more for eight-colour icons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pens(pub [Colour; 8]);

impl Default for Pens {
    /// The last four colours are MagicWB's, for which most eight-colour icons were drawn.
    fn default() -> Self {
        Pens([0xAAA, 0x000, 0xFFF, 0x68B, 0x777, 0xBBB, 0xA97, 0xFA9].map(Colour::new))
    }
}

impl Pens {
    pub fn are_legible(self) -> bool {
        self.0[0].brightness().abs_diff(self.0[1].brightness()) >= CONTRAST
    }

    /// Returns the palette. Illegible text is made black or white, so that the user can always undo a bad choice.
    pub fn palette(mut self) -> Palette {
        if !self.are_legible() {
            self.0[1] = Colour::new(if self.0[0].brightness() < 128 { 0xFFF } else { 0x000 });
        }
        (0..).zip(self.0).fold(Palette::STANDARD, |palette, (pen, colour)| palette.with(Pen::numbered(pen), colour))
    }
}

impl Stored for Prefs {
    const WHAT: &'static str = "file prefs.json";
    const VERSION: u32 = 1;
}

/// The sound preferences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Loudness {
    pub muted: bool,
    /// The volume slider's level, from 0 to [`Loudness::MOST`].
    pub volume: u8,
}

impl Default for Loudness {
    fn default() -> Self {
        Loudness { muted: false, volume: 7 }
    }
}

impl Loudness {
    pub const MOST: u8 = 8;

    /// Returns the volume on Paula's linear scale of 0 to 64. Squaring makes the slider's steps sound about even.
    pub(super) fn linear(self) -> u8 {
        if self.muted { 0 } else { self.volume.min(Loudness::MOST).pow(2) }
    }
}
