//! A parser for `.info` files, which hold an icon's images, position and window. The default tool is ignored.

use std::sync::Arc;

use super::art::{Face, backfilled, complemented};
use super::icon::Snapshot;
use super::planes::{Planes, long, signed, word};
use crate::graphics::{Image, Pen, Point, Rect};

pub const SIZE_LIMIT: u64 = 256 << 10;

const HEADER: usize = 78;
const DRAWER_DATA: usize = 56;
const IMAGE_HEADER: usize = 20;
const TOOL: u8 = 3;
/// The largest accepted coordinate. An icon further from its window's corner is treated as having no position.
const FURTHEST: i32 = 8000;
/// The largest width and height of a placeholder image. NewIcons files have one, and store the real image elsewhere.
const STUB: i32 = 8;

/// The parts of a `.info` file that the Workbench uses.
pub struct Info {
    pub is_tool: bool,
    /// The icon's images, or `None` if the file has only a placeholder image.
    pub face: Option<Arc<Face>>,
    pub corner: Option<Point>,
    pub snapshot: Option<Snapshot>,
}

fn point(bytes: &[u8], offset: usize) -> Option<Point> {
    let [x, y] = [long(bytes, offset)?, long(bytes, offset + 4)?].map(|place| place as i32);
    [x, y].iter().all(|place| (-FURTHEST..=FURTHEST).contains(place)).then_some(Point::new(x, y))
}

/// Parses an image at the start of `rest`, and advances `rest` past it.
fn image(rest: &mut &[u8]) -> Option<Image> {
    let header = rest.split_off(..IMAGE_HEADER)?;
    let [width, height, depth] = [word(header, 4)?, word(header, 6)?, word(header, 8)?].map(usize::from);
    let planes = Some(Planes { width, height, depth, is_interleaved: false }).filter(|planes| planes.is_sensible())?;
    planes.image(rest.split_off(..planes.length())?, |number| Some(Pen::numbered(number % 8)))
}

fn skip_text(rest: &mut &[u8]) -> Option<()> {
    let length = long(rest.split_off(..4)?, 0)?;
    rest.split_off(..length as usize).map(drop)
}

/// Reads a drawer's Show All Files setting, which later versions of the format store after the strings.
fn shows_all(header: &[u8], mut rest: &[u8]) -> Option<bool> {
    if long(header, 50)? != 0 {
        skip_text(&mut rest)?;
    }
    if long(header, 54)? != 0 {
        let count = long(rest.split_off(..4)?, 0)? / 4;
        (1..count).try_for_each(|_| skip_text(&mut rest))?;
    }
    Some(header[47] > 0 && long(rest, 0)? == 2)
}

impl Info {
    pub fn read(mut rest: &[u8]) -> Option<Info> {
        let header = rest.split_off(..HEADER).filter(|header| header.starts_with(&[0xE3, 0x10]))?;
        let drawer = if long(header, 66)? != 0 { Some(rest.split_off(..DRAWER_DATA)?) } else { None };
        let first = image(&mut rest)?;
        let second = if long(header, 26)? != 0 { image(&mut rest) } else { None };
        let selected = match (word(header, 16)? & 3, second) {
            (2, Some(second)) => second,
            (1, _) => backfilled(&first),
            _ => complemented(&first),
        };
        let Rect { w, h, .. } = first.bounds();
        let size = Point::new(signed(header, 12)?.clamp(w, w + 8), signed(header, 14)?.clamp(h, h + 4));
        let snapshot = drawer.and_then(|drawer| {
            Some(Snapshot {
                window: Rect::new(signed(drawer, 0)?, signed(drawer, 2)?, signed(drawer, 4)?, signed(drawer, 6)?),
                scroll: point(drawer, 48).unwrap_or_default(),
                shows_all: shows_all(header, rest).unwrap_or(false),
            })
        });
        let face = (w > STUB || h > STUB).then(|| Arc::new(Face { size, images: [first, selected] }));
        Some(Info { is_tool: header[48] == TOOL, face, corner: point(header, 58), snapshot })
    }
}
