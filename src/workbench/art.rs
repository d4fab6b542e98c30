//! The built-in icon images, and the highlighting of selected icons.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use crate::graphics::{Image, Pen, Point, Rect, Sheet};

static SHEET: Sheet = Sheet::new(include_bytes!("../../gfx/workbench.png"));

const CELL: Point = Point::new(60, 24);
const IN_A_ROW: i32 = 6;

/// A built-in icon image. The variants are in the order of the sprite sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Art {
    Barricade,
    Strateq,
    Editor,
    Prefs,
    SavedGames,
    Drawer,
    Floppy,
    HardDisk,
    Cd,
    Archive,
    Project,
    Tool,
    Boards,
    Record,
    Palette,
    Look,
    Sound,
    Monitor,
}

/// An icon's two images: normal and selected.
#[derive(Debug)]
pub struct Face {
    /// The size that the icon occupies, which may be slightly larger than its images.
    pub size: Point,
    pub images: [Image; 2],
}

impl Art {
    pub fn face(self) -> Arc<Face> {
        static FACES: [OnceLock<Arc<Face>>; Art::Monitor as usize + 1] = [const { OnceLock::new() }; _];
        let cut = || {
            let nth = self as i32;
            let cell =
                SHEET.cut(Rect::new(nth % IN_A_ROW * CELL.x, nth / IN_A_ROW * CELL.y, CELL.x, CELL.y)).to_image();
            let reach =
                |step: fn(i32) -> Point| (0..).take_while(|&far| cell.pen_at(step(far)).is_some()).count() as i32;
            let size = Point::new(reach(|x| Point::new(x, 0)), reach(|y| Point::new(0, y)));
            let image = Image::new(size.x, size.y, |x, y| cell.pen_at(Point::new(x, y)));
            Arc::new(Face { size, images: [image.clone(), backfilled(&image)] })
        };
        FACES[self as usize].get_or_init(cut).clone()
    }
}

pub fn complemented(image: &Image) -> Image {
    Image::new(image.bounds().w, image.bounds().h, |x, y| image.pen_at(Point::new(x, y)).map(Pen::complement))
}

/// Complements an image, except for the background pixels that a flood fill reaches from outside.
pub fn backfilled(image: &Image) -> Image {
    let (around, mut outside) = (image.bounds().inset(-1, -1), HashSet::new());
    let mut edge = vec![around.origin()];
    while let Some(point @ Point { x, y }) = edge.pop() {
        if around.contains(point) && image.pen_at(point).is_none_or(|pen| pen == Pen::GREY) && outside.insert((x, y)) {
            edge.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(|(x, y)| Point::new(x, y)));
        }
    }
    let pen_at =
        |x, y| image.pen_at(Point::new(x, y)).map(|pen| if outside.contains(&(x, y)) { pen } else { pen.complement() });
    Image::new(image.bounds().w, image.bounds().h, pen_at)
}
