//! Automatic placement of icons that have no position.

use super::icon::Icon;
use crate::graphics::{Point, Rect};

const MARGIN: Point = Point::new(8, 4);
const GAP: Point = Point::new(10, 4);
/// Column widths are rounded up to a multiple of this, so that icons line up.
const COLUMN: i32 = 16;

/// Returns the bounding box of the origin and all positioned icons, with one extra pixel row below them.
pub fn extent(icons: &[Icon]) -> Rect {
    let rects = || icons.iter().filter(|icon| icon.corner.is_some()).map(Icon::extent);
    let (x, y) = (rects().map(|rect| rect.x).fold(0, i32::min), rects().map(|rect| rect.y).fold(0, i32::min));
    Rect::new(
        x,
        y,
        rects().map(Rect::right).fold(0, i32::max) - x,
        rects().map(|rect| rect.bottom() + 1).fold(0, i32::max) - y,
    )
}

/// Arranges unpositioned icons in rows that fit `width`, avoiding the other icons. The labels in a row are aligned.
pub fn in_rows(icons: &mut [Icon], width: i32) {
    let (placed, homeless): (Vec<&mut Icon>, Vec<_>) = icons.iter_mut().partition(|icon| icon.corner.is_some());
    let largest = |length: fn(Rect) -> i32| homeless.iter().map(|icon| length(icon.extent())).max().unwrap_or(0);
    let cell = Rect::new(MARGIN.x, MARGIN.y, largest(|rect| rect.w), largest(|rect| rect.h));
    let pitch = Point::new((cell.w + GAP.x + COLUMN - 1) / COLUMN * COLUMN, cell.h + GAP.y);
    let columns = ((width - MARGIN.x + pitch.x - cell.w) / pitch.x).max(1);
    let cells = (0..).map(|nth| cell.offset(Point::new(nth % columns * pitch.x, nth / columns * pitch.y)));
    let free = cells.filter(|cell| placed.iter().all(|icon| icon.extent().intersect(cell.inset(-2, -1)).is_empty()));
    for (icon, cell) in homeless.into_iter().zip(free) {
        let Rect { w, h, .. } = icon.extent();
        icon.put(Point::new(cell.x + (cell.w - w) / 2, cell.bottom() - h));
    }
}

/// Places a disk's icon. Its stored position is kept if that is free and inside `room`; otherwise the icon takes the
/// first free position, searching downwards from the top left.
pub fn stack(disk: &mut Icon, others: &[Icon], room: Rect) {
    const MIDDLE: i32 = 39;
    let is_free = |disk: &Icon| {
        let extent = disk.extent();
        let is_clear_of = |other: &Icon| other.extent().inset(-4, -3).intersect(extent).is_empty();
        room.intersect(extent) == extent && others.iter().all(is_clear_of)
    };
    if disk.corner.is_some() && is_free(disk) {
        return;
    }
    let spots = (0..room.w).step_by(16).flat_map(|x| (MARGIN.y..room.h).map(move |y| Point::new(x, y)));
    for spot in spots {
        disk.put(spot + Point::new((MIDDLE - disk.extent().w / 2).max(4), 0));
        if is_free(disk) {
            return;
        }
    }
    disk.put(Point::new(4, extent(others).bottom() + GAP.y));
}
