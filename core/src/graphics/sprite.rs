//! The PNG sheets of `gfx/`, and the sprites that are cut from them.

use std::sync::OnceLock;

use super::{Image, Palette, Pen, Point, Rect, RgbaPicture};

/// A sprite sheet: a PNG file that is built into the program and decoded on first use.
pub struct Sheet {
    png: &'static [u8],
    palette: Palette,
    bitmap: OnceLock<Bitmap>,
}

impl Sheet {
    pub const fn new(png: &'static [u8]) -> Sheet {
        Sheet::in_palette(png, Palette::STANDARD)
    }

    /// Creates a sheet for a screen that has its own palette.
    pub const fn in_palette(png: &'static [u8], palette: Palette) -> Sheet {
        Sheet { png, palette, bitmap: OnceLock::new() }
    }

    /// Returns the sprite in `area`, clipped to the sheet.
    pub fn cut(&'static self, area: Rect) -> Sprite {
        let bitmap = self.bitmap.get_or_init(|| Bitmap::decode(self.png, &self.palette));
        Sprite { bitmap, area: area.intersect(bitmap.bounds) }
    }

    /// Returns one cell of a sheet that is divided into squares of `side` pixels.
    pub fn square(&'static self, side: i32, column: i32, row: i32) -> Sprite {
        self.cut(Rect::new(column * side, row * side, side, side))
    }
}

struct Bitmap {
    bounds: Rect,
    pens: Vec<Pen>,
}

impl Bitmap {
    fn decode(png: &[u8], palette: &Palette) -> Bitmap {
        let RgbaPicture { width, height, pixels } = RgbaPicture::built_in(png);
        // A sheet has few colours, so each is looked up in the palette only once.
        let mut known: Vec<([u8; 3], Pen)> = Vec::new();
        let pen_of = |[colour @ .., alpha]: [u8; 4]| {
            if alpha < 128 {
                return Pen::CLEAR;
            }
            known.iter().find(|(seen, _)| *seen == colour).map(|&(_, pen)| pen).unwrap_or_else(|| {
                let pen = Pen::nearest(colour, palette);
                known.push((colour, pen));
                pen
            })
        };
        let pens = pixels.into_iter().map(pen_of).collect();
        Bitmap { bounds: Rect::new(0, 0, width as i32, height as i32), pens }
    }
}

/// A rectangle of a [`Sheet`]. Its transparent pixels are not drawn.
#[derive(Clone, Copy)]
pub struct Sprite {
    bitmap: &'static Bitmap,
    area: Rect,
}

impl Sprite {
    pub fn width(&self) -> i32 {
        self.area.w
    }

    pub fn height(&self) -> i32 {
        self.area.h
    }

    /// Returns the part of the sprite in `area`, which is relative to the sprite's top left and is clipped to it.
    pub fn part(&self, area: Rect) -> Sprite {
        Sprite { area: area.offset(self.area.origin()).intersect(self.area), ..*self }
    }

    pub fn to_image(self) -> Image {
        let rows: Vec<&[Pen]> = self.rows_from(Point::default()).take(self.height() as usize).collect();
        Image::new(self.width(), self.height(), |x, y| Some(rows[y as usize][x as usize]))
    }

    /// Returns the pixel rows from `corner` down, each starting at its column. They are not clipped to the sprite.
    pub(super) fn rows_from(&self, corner: Point) -> impl Iterator<Item = &'static [Pen]> {
        let (start, stride) = (self.area.origin() + corner, self.bitmap.bounds.w);
        self.bitmap.pens[(start.y * stride + start.x) as usize..].chunks(stride as usize)
    }
}
