//! The picture on the screen, as pens, and its way out as colours.

use std::fmt;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::palette::FLASH;
use super::{Canvas, Palette, Pen, Rect};

/// The size of a lores screen, whose pixels are those of the mouse and of scripts on any screen.
pub const WIDTH: i32 = 320;
pub const HEIGHT: i32 = 256;
pub const SCREEN: Rect = Rect::new(0, 0, WIDTH, HEIGHT);

/// A kind of screen. Every one is [`HEIGHT`] rows high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode {
    pub width: i32,
    pub palette: Palette,
}

impl Mode {
    pub const LORES: Mode = Mode { width: WIDTH, palette: Palette::STANDARD };

    pub const fn bounds(self) -> Rect {
        Rect::new(0, 0, self.width, HEIGHT)
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Framebuffer {
    mode: Mode,
    pens: Vec<Pen>,
}

impl Framebuffer {
    /// A screen in the background pen.
    pub fn new(mode: Mode) -> Framebuffer {
        Framebuffer { mode, pens: vec![Pen::GREY; (mode.width * HEIGHT) as usize] }
    }

    /// The picture must be drawn afresh afterwards.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.pens.resize((mode.width * HEIGHT) as usize, Pen::GREY);
    }

    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::new(&mut self.pens, self.mode.width)
    }

    /// Beyond the screen lies its border, which shows the background pen.
    #[cfg(test)]
    pub fn pen_at(&self, point: super::Point) -> Pen {
        if self.mode.bounds().contains(point) {
            self.pens[(point.y * self.mode.width + point.x) as usize]
        } else {
            Pen::GREY
        }
    }

    /// Intuition's `DisplayBeep`: the background pen shows orange, until the mode is set again.
    pub fn flash(&mut self) {
        self.mode.palette = self.mode.palette.with(Pen::GREY, FLASH);
    }

    /// Every pixel as 0x00RRGGBB, row by row.
    pub fn colours(&self) -> impl Iterator<Item = u32> {
        let colours = self.mode.palette.colours();
        self.pens.iter().map(move |pen| colours[pen.index()])
    }

    pub fn to_png(&self) -> Vec<u8> {
        let rgb: Vec<u8> = self.colours().flat_map(|colour| colour.to_be_bytes().into_iter().skip(1)).collect();
        let mut png = Vec::new();
        // Filters suit photographs; flat colours pack better without.
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::NoFilter)
            .write_image(&rgb, self.mode.width as u32, HEIGHT as u32, ExtendedColorType::Rgb8)
            .expect("the size matches the pixels, and writing to memory cannot fail");
        png
    }
}

/// Leaves out the 81,920 pens, which would bury a failed test's message.
impl fmt::Debug for Framebuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Framebuffer").field("mode", &self.mode).finish_non_exhaustive()
    }
}
