//! The pixels of one screen, stored as pens (palette indices).

use std::fmt;

use super::palette::FLASH;
use super::{Canvas, HEIGHT, Palette, Pen, Rect, WIDTH};

/// A screen's width and palette. Every screen is [`HEIGHT`] rows high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode {
    pub width: i32,
    pub palette: Palette,
}

impl Mode {
    pub const LORES: Mode = Mode { width: WIDTH, palette: Palette::STANDARD };
    pub const HIRES: Mode = Mode { width: 2 * WIDTH, ..Mode::LORES };

    pub const fn bounds(self) -> Rect {
        Rect::new(0, 0, self.width, HEIGHT)
    }
}

/// The picture on one screen: a pen for each pixel, and the mode in which to display them.
#[derive(Clone, PartialEq, Eq)]
pub struct Framebuffer {
    mode: Mode,
    pens: Vec<Pen>,
}

impl Framebuffer {
    /// Creates a framebuffer filled with the background pen.
    pub fn new(mode: Mode) -> Framebuffer {
        Framebuffer { mode, pens: vec![Pen::GREY; (mode.width * HEIGHT) as usize] }
    }

    /// Changes the mode. The caller must redraw the whole picture afterwards.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.pens.resize((mode.width * HEIGHT) as usize, Pen::GREY);
    }

    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::new(&mut self.pens, self.mode.width)
    }

    /// Returns the pen at `point`. Outside the screen this is the background pen, which the border shows.
    #[cfg(any(test, feature = "testing"))]
    pub fn pen_at(&self, point: super::Point) -> Pen {
        if self.mode.bounds().contains(point) {
            self.pens[(point.y * self.mode.width + point.x) as usize]
        } else {
            Pen::GREY
        }
    }

    /// Turns the background pen orange until the mode is next set, like Intuition's `DisplayBeep`.
    pub fn flash(&mut self) {
        self.mode.palette = self.mode.palette.with(Pen::GREY, FLASH);
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub(super) fn row(&self, y: i32) -> Option<&[Pen]> {
        self.pens.chunks(self.mode.width as usize).nth(usize::try_from(y).ok()?)
    }
}

/// Omits the pixels, which would swamp the message of a failed test.
impl fmt::Debug for Framebuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Framebuffer").field("mode", &self.mode).finish_non_exhaustive()
    }
}
