//! The settings that hold for every program, as those of the Amiga's Prefs drawer did.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files::Stored;
use crate::graphics::{Colour, Monitor, OwnPointer, Palette, Pen};
use crate::intuition::Look;

/// Two colours must differ so much in brightness for a letter in one to be read on the other.
const CONTRAST: u32 = 60;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Prefs {
    pub sound: Loudness,
    pub look: Look,
    pub monitor: Monitor,
    /// Of the Workbench screen. The games' screens have their own.
    pub pens: Pens,
    pub pointer: Option<OwnPointer>,
}

impl Prefs {
    pub fn path(home: &Path) -> PathBuf {
        home.join("prefs.json")
    }

    /// The user's own pointer, unless it would be lost on the Workbench or on a game's grey.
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

/// The ground, the text, the light and the fill; and four more, for icons of eight colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pens(pub [Colour; 8]);

impl Default for Pens {
    /// Such icons were mostly drawn for MagicWB's last four.
    fn default() -> Self {
        Pens([0xAAA, 0x000, 0xFFF, 0x68B, 0x777, 0xBBB, 0xA97, 0xFA9].map(Colour::new))
    }
}

impl Pens {
    pub fn are_legible(self) -> bool {
        self.0[0].brightness().abs_diff(self.0[1].brightness()) >= CONTRAST
    }

    /// Text that could not be read turns black or white, so that there is always a way back.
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
