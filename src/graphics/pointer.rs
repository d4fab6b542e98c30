//! The mouse pointer, which the program draws itself so that it has the screen's own pixels.

use super::{Canvas, Point, Sheet};

static POINTERS: Sheet = Sheet::new(include_bytes!("../../gfx/pointers.png"));

const SIDE: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    Arrow,
    /// The stopwatch.
    Busy,
}

impl Pointer {
    pub fn paint(self, canvas: &mut Canvas, hot_spot: Point) {
        let (column, tip) = match self {
            Pointer::Arrow => (0, Point::new(0, 0)),
            Pointer::Busy => (1, Point::new(6, 0)),
        };
        canvas.sprite(hot_spot - tip, &POINTERS.square(SIDE, column, 0));
    }
}
