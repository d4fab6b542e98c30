//! The picture on the screen, as pens, and its way out as colours.

use std::fmt;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::palette::{COLOURS, FLASH};
use super::{Canvas, Pen, Rect};

pub const WIDTH: i32 = 320;
pub const HEIGHT: i32 = 256;
pub const SCREEN: Rect = Rect::new(0, 0, WIDTH, HEIGHT);

#[derive(Clone, PartialEq, Eq)]
pub struct Framebuffer {
    pens: Vec<Pen>,
    flash: bool,
}

impl Framebuffer {
    /// A grey screen.
    pub fn new() -> Framebuffer {
        Framebuffer { pens: vec![Pen::GREY; (WIDTH * HEIGHT) as usize], flash: false }
    }

    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::new(&mut self.pens)
    }

    /// Beyond the screen lies its border, which shows the background pen.
    #[cfg(test)]
    pub fn pen_at(&self, point: super::Point) -> Pen {
        if SCREEN.contains(point) { self.pens[(point.y * WIDTH + point.x) as usize] } else { Pen::GREY }
    }

    /// Intuition's `DisplayBeep`: while it is on, the background pen shows orange.
    pub fn set_flash(&mut self, flash: bool) {
        self.flash = flash;
    }

    /// Every pixel as 0x00RRGGBB, row by row.
    pub fn colours(&self) -> impl Iterator<Item = u32> {
        let mut colours = COLOURS;
        if self.flash {
            colours[Pen::GREY.index()] = FLASH;
        }
        self.pens.iter().map(move |pen| colours[pen.index()])
    }

    pub fn to_png(&self) -> Vec<u8> {
        let rgb: Vec<u8> = self.colours().flat_map(|colour| colour.to_be_bytes().into_iter().skip(1)).collect();
        let mut png = Vec::new();
        // Filters suit photographs; flat colours pack better without.
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::NoFilter)
            .write_image(&rgb, WIDTH as u32, HEIGHT as u32, ExtendedColorType::Rgb8)
            .expect("the size matches the pixels, and writing to memory cannot fail");
        png
    }
}

impl Default for Framebuffer {
    fn default() -> Framebuffer {
        Framebuffer::new()
    }
}

/// Leaves out the 81,920 pens, which would bury a failed test's message.
impl fmt::Debug for Framebuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Framebuffer").field("flash", &self.flash).finish_non_exhaustive()
    }
}
