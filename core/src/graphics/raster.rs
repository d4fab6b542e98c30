//! The final picture for the monitor: the visible rows of each screen as RGB colours, with the pointer on top.

use std::fmt;
use std::ops::Range;

use super::{Framebuffer, HEIGHT, Image, Palette, Pen, Point, SCREEN, WIDTH, png};

/// A picture of [`HEIGHT`] rows of lores or hires pixels, each stored as 0x00RRGGBB.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Raster {
    width: usize,
    pixels: Vec<u32>,
    /// The colour that a monitor shows around the picture.
    border: u32,
}

impl Raster {
    pub fn of(screen: &Framebuffer) -> Raster {
        let mut raster = Raster::default();
        raster.begin(screen.mode().width);
        raster.show(screen, 0, 0..HEIGHT);
        raster
    }

    /// Starts a new picture of this width. The caller must then fill every row with [`Raster::show`].
    pub fn begin(&mut self, width: i32) {
        self.width = width as usize;
        self.pixels.resize(self.width * HEIGHT as usize, 0);
    }

    /// Fills `rows` from a screen whose top edge is at row `top`. Rows above that get the screen's background colour.
    pub fn show(&mut self, screen: &Framebuffer, top: i32, rows: Range<i32>) {
        let colours = screen.mode().palette.colours();
        if rows.contains(&0) {
            self.border = colours[Pen::GREY.index()];
        }
        for y in rows {
            let row = &mut self.pixels[y as usize * self.width..][..self.width];
            match screen.row(y - top) {
                None => row.fill(colours[Pen::GREY.index()]),
                Some(pens) if pens.len() == row.len() => {
                    row.iter_mut().zip(pens).for_each(|(pixel, pen)| *pixel = colours[pen.index()]);
                }
                Some(pens) => {
                    row.as_chunks_mut()
                        .0
                        .iter_mut()
                        .zip(pens)
                        .for_each(|(pair, pen)| *pair = [colours[pen.index()]; 2]);
                }
            }
        }
    }

    /// Draws `image` over the picture. Its position and its pixels are lores, even on a hires raster.
    pub(super) fn overlay(&mut self, at: Point, image: &Image, palette: &Palette) {
        let (visible, stretch) = (image.bounds().offset(at).intersect(SCREEN), self.width / WIDTH as usize);
        for (y, x) in (visible.y..visible.bottom()).flat_map(|y| (visible.x..visible.right()).map(move |x| (y, x))) {
            if let Some(pen) = image.pen_at(Point::new(x, y) - at) {
                self.pixels[y as usize * self.width + x as usize * stretch..][..stretch].fill(palette.colour(pen));
            }
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub fn border(&self) -> u32 {
        self.border
    }

    /// Encodes the picture as a PNG file. Hires rows are doubled to keep the aspect ratio.
    pub fn to_png(&self) -> Vec<u8> {
        let copies = self.width / WIDTH as usize;
        let rows = self.pixels.chunks(self.width).flat_map(|row| std::iter::repeat_n(row, copies));
        let rgb: Vec<u8> = rows.flatten().flat_map(|colour| colour.to_be_bytes().into_iter().skip(1)).collect();
        png::encode(self.width as u32, HEIGHT as u32 * copies as u32, &rgb)
    }
}

/// Omits the pixels, which would swamp the message of a failed test.
impl fmt::Debug for Raster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Raster").field("width", &self.width).finish_non_exhaustive()
    }
}
