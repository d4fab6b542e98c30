//! Points, rectangles and grids, in pixels from the top left.
//!
//! Arithmetic saturates, so a position far off the screen stays off it instead of wrapping around.

use std::ops::{Add, Sub};

/// The size of a lores screen. The mouse and scripts use lores coordinates on every screen.
pub const WIDTH: i32 = 320;
pub const HEIGHT: i32 = 256;
pub const SCREEN: Rect = Rect::new(0, 0, WIDTH, HEIGHT);

/// A position or an offset, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

/// A rectangle. It is empty unless both its width and its height are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Rect {
        Rect { x, y, w, h }
    }

    pub const fn origin(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// Returns the first column to the right of the rectangle.
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// Returns the first row below the rectangle.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    pub const fn centre(self) -> Point {
        Point::new(self.x.saturating_add(self.w / 2), self.y.saturating_add(self.h / 2))
    }

    /// Returns a rectangle of the same size at the origin.
    pub const fn size(self) -> Rect {
        Rect::new(0, 0, self.w, self.h)
    }

    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    pub const fn contains(self, point: Point) -> bool {
        self.x <= point.x && point.x < self.right() && self.y <= point.y && point.y < self.bottom()
    }

    /// Returns the rectangle shrunk by `dx` at the left and the right, and by `dy` at the top and the bottom.
    pub const fn inset(self, dx: i32, dy: i32) -> Rect {
        let (w, h) = (self.w.saturating_sub(dx).saturating_sub(dx), self.h.saturating_sub(dy).saturating_sub(dy));
        Rect::new(self.x, self.y, w, h).offset(Point::new(dx, dy))
    }

    pub const fn offset(self, by: Point) -> Rect {
        Rect::new(self.x.saturating_add(by.x), self.y.saturating_add(by.y), self.w, self.h)
    }

    /// Returns the overlap of the two rectangles, which may be empty.
    pub fn intersect(self, other: Rect) -> Rect {
        let corner = Point::new(self.x.max(other.x), self.y.max(other.y));
        let size = Point::new(self.right().min(other.right()), self.bottom().min(other.bottom())) - corner;
        Rect::new(corner.x, corner.y, size.x.max(0), size.y.max(0))
    }
}

/// The column and row of a cell in a [`Grid`], counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub column: i32,
    pub row: i32,
}

/// A square of `side` by `side` cells, each `pitch` pixels wide and high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub origin: Point,
    pub pitch: i32,
    pub side: i32,
    /// Whether row 0 is at the bottom.
    pub is_upside_down: bool,
}

impl Grid {
    pub const fn new(origin: Point, pitch: i32, side: i32) -> Grid {
        Grid { origin, pitch, side, is_upside_down: false }
    }

    /// Converts a row number to its position from the top. The conversion is its own inverse.
    const fn level(self, row: i32) -> i32 {
        if self.is_upside_down { (self.side - 1).saturating_sub(row) } else { row }
    }

    pub const fn rect(self) -> Rect {
        let length = self.pitch.saturating_mul(self.side);
        Rect::new(self.origin.x, self.origin.y, length, length)
    }

    pub const fn cell_rect(self, cell: Cell) -> Rect {
        let (x, y) = (cell.column.saturating_mul(self.pitch), self.level(cell.row).saturating_mul(self.pitch));
        Rect::new(x, y, self.pitch, self.pitch).offset(self.origin)
    }

    pub fn cell_at(self, point: Point) -> Option<Cell> {
        let inside = point - self.origin;
        self.rect()
            .contains(point)
            .then(|| Cell { column: inside.x / self.pitch, row: self.level(inside.y / self.pitch) })
    }

    pub const fn contains(self, cell: Cell) -> bool {
        Rect::new(0, 0, self.side, self.side).contains(Point::new(cell.column, cell.row))
    }
}
