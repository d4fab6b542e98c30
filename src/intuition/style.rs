//! What decides the looks of a screen's borders and menus.

use serde::{Deserialize, Serialize};

use crate::graphics::{Pen, Rect, WIDTH};

/// The release of Workbench.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    #[default]
    #[serde(rename = "2.04")]
    Two,
    #[serde(rename = "3.1")]
    Three,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub screen: Rect,
    pub look: Look,
}

impl Style {
    pub fn is_hires(self) -> bool {
        self.screen.w > WIDTH
    }

    /// Intuition has a set of figures for each resolution.
    pub fn pick<T>(self, lores: T, hires: T) -> T {
        if self.is_hires() { hires } else { lores }
    }

    /// The ground and the text of the screen bar and the menus.
    pub fn bar_pens(self) -> (Pen, Pen) {
        match self.look {
            Look::Two => (Pen::BLACK, Pen::GREY),
            Look::Three => (Pen::WHITE, Pen::BLACK),
        }
    }
}
