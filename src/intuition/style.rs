//! The settings that determine how a screen's borders and menus look.

use serde::{Deserialize, Serialize};

use crate::graphics::{Pen, Rect, WIDTH};

/// The Workbench release whose appearance is imitated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    #[default]
    #[serde(rename = "2.04")]
    Two,
    #[serde(rename = "3.1")]
    Three,
}

/// A screen's size and Workbench release, which determine the metrics and colours of its borders and menus.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub screen: Rect,
    pub look: Look,
}

impl Style {
    pub fn is_hires(self) -> bool {
        self.screen.w > WIDTH
    }

    /// Returns `lores` or `hires` to suit the screen. Intuition has separate metrics for each resolution.
    pub fn pick<T>(self, lores: T, hires: T) -> T {
        if self.is_hires() { hires } else { lores }
    }

    /// Returns the background and text pens of the screen bar and the menus.
    pub fn bar_pens(self) -> (Pen, Pen) {
        match self.look {
            Look::Two => (Pen::BLACK, Pen::GREY),
            Look::Three => (Pen::WHITE, Pen::BLACK),
        }
    }
}
