//! Small pictures that are created at run time, such as an icon from a user's disk.

use super::{Pen, Point, Rect};

/// A picture that owns its pixels. Each pixel is a pen or is transparent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    bounds: Rect,
    pens: Vec<Pen>,
}

impl Image {
    /// Creates an image by calling `pen_at` for each pixel. `None` makes the pixel transparent.
    pub fn new(width: i32, height: i32, pen_at: impl Fn(i32, i32) -> Option<Pen>) -> Image {
        let points = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Image {
            bounds: Rect::new(0, 0, width, height),
            pens: points.map(|(x, y)| pen_at(x, y).unwrap_or(Pen::CLEAR)).collect(),
        }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn pen_at(&self, Point { x, y }: Point) -> Option<Pen> {
        let pen = self.bounds.contains(Point::new(x, y)).then(|| self.pens[(y * self.bounds.w + x) as usize]);
        pen.filter(|&pen| pen != Pen::CLEAR)
    }

    pub(super) fn rows_from(&self, corner: Point) -> impl Iterator<Item = &[Pen]> {
        self.pens[(corner.y * self.bounds.w + corner.x) as usize..].chunks(self.bounds.w as usize)
    }
}
