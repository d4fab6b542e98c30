//! Decoding the Amiga's image data: big-endian numbers, and bitplanes that each hold one bit of every pixel's pen.

use crate::graphics::{Image, Pen};

pub fn word(bytes: &[u8], offset: usize) -> Option<u16> {
    bytes.get(offset..)?.first_chunk().copied().map(u16::from_be_bytes)
}

pub fn signed(bytes: &[u8], offset: usize) -> Option<i32> {
    word(bytes, offset).map(|word| i32::from(word as i16))
}

pub fn long(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes.get(offset..)?.first_chunk().copied().map(u32::from_be_bytes)
}

/// The dimensions and layout of an image's bitplanes.
#[derive(Clone, Copy)]
pub struct Planes {
    pub width: usize,
    pub height: usize,
    pub depth: usize,
    /// Whether the data is stored row by row, with all planes of a row together, rather than plane by plane.
    pub is_interleaved: bool,
}

impl Planes {
    /// Returns whether the dimensions are plausible: no icon or pointer is larger than a screen.
    pub fn is_sensible(self) -> bool {
        (1..=640).contains(&self.width) && (1..=256).contains(&self.height) && self.depth <= 9
    }

    fn row_length(self) -> usize {
        self.width.div_ceil(16) * 2
    }

    /// Returns the length of the image data in bytes.
    pub fn length(self) -> usize {
        self.row_length() * self.height * self.depth
    }

    /// Decodes `bits` into an image. `pen` maps each pixel's colour index to a pen.
    pub fn image(self, bits: &[u8], pen: impl Fn(usize) -> Option<Pen>) -> Option<Image> {
        if !self.is_sensible() {
            return None;
        }
        let bits = bits.get(..self.length())?;
        let bit = |plane: usize, x: usize, y: usize| {
            let row = if self.is_interleaved { y * self.depth + plane } else { plane * self.height + y };
            usize::from(bits[row * self.row_length() + x / 8] >> (7 - x % 8) & 1) << plane
        };
        let pen_at = |x: i32, y: i32| pen((0..self.depth).map(|plane| bit(plane, x as usize, y as usize)).sum());
        Some(Image::new(self.width as i32, self.height as i32, pen_at))
    }
}
