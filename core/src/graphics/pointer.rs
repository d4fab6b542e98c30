//! The mouse pointer. The program draws it itself, so that its pixels are the size of a lores screen's.

use serde::{Deserialize, Serialize};

use super::{Colour, Image, Palette, Pen, Point, Raster, Sheet};

static POINTERS: Sheet = Sheet::new(include_bytes!("../../../gfx/pointers.png"));

const SIDE: i32 = 16;

/// The shape of the mouse pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    Arrow,
    /// The stopwatch.
    Busy,
}

impl Pointer {
    /// Draws the pointer with its hot spot at `hot_spot`. If `own` is given, it replaces the standard arrow.
    pub fn paint(self, raster: &mut Raster, hot_spot: Point, own: Option<&OwnPointer>) {
        let standard = |column| POINTERS.square(SIDE, column, 0).to_image();
        match (self, own) {
            (Pointer::Arrow, Some(own)) => raster.overlay(hot_spot - own.tip(), &own.image(), &own.palette()),
            (Pointer::Arrow, None) => raster.overlay(hot_spot, &standard(0), &Palette::STANDARD),
            (Pointer::Busy, _) => raster.overlay(hot_spot - Point::new(6, 0), &standard(1), &Palette::STANDARD),
        }
    }
}

/// A custom pointer image that the user drew.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnPointer {
    pub colours: [Colour; 3],
    pub hot_spot: (i32, i32),
    /// The pixel rows. The digits 1 to 3 select from `colours`, and any other character is transparent.
    pub rows: Vec<String>,
}

impl OwnPointer {
    /// The maximum width and height, in pixels. Anything beyond is not drawn.
    pub const LARGEST: usize = 64;

    fn tip(&self) -> Point {
        let [x, y] = [self.hot_spot.0, self.hot_spot.1].map(|offset| offset.clamp(0, OwnPointer::LARGEST as i32 - 1));
        Point::new(x, y)
    }

    fn image(&self) -> Image {
        let pen_at = |x: i32, y: i32| match self.rows.get(y as usize)?.as_bytes().get(x as usize)? {
            digit @ b'1'..=b'3' => Some(Pen::numbered(usize::from(digit - b'0'))),
            _ => None,
        };
        Image::new(OwnPointer::LARGEST as i32, self.rows.len().min(OwnPointer::LARGEST) as i32, pen_at)
    }

    fn palette(&self) -> Palette {
        (1..)
            .zip(self.colours)
            .fold(Palette::STANDARD, |palette, (pen, colour)| palette.with(Pen::numbered(pen), colour))
    }

    /// Returns the colour of every pixel that is drawn.
    pub fn pixels(&self) -> Vec<Colour> {
        let image = self.image();
        let points = (0..image.bounds().h).flat_map(|y| (0..image.bounds().w).map(move |x| Point::new(x, y)));
        points.filter_map(|point| Some(self.colours[image.pen_at(point)?.index() - 1])).collect()
    }
}
