//! Lays out the gadgets of requesters and panels in rows and columns.

use crate::graphics::Rect;

/// The height of a button, a cycle gadget or a string gadget.
pub const GADGET_HEIGHT: i32 = 14;

/// Returns rectangles of the given `widths`, spread evenly across `area` from edge to edge. A single one is centred.
pub fn row<const N: usize>(area: Rect, widths: [i32; N]) -> [Rect; N] {
    let spare = area.w - widths.iter().sum::<i32>();
    let (mut nth, mut used) = (0, 0);
    widths.map(|w| {
        let gaps = if N == 1 { spare / 2 } else { spare * nth / (N as i32 - 1) };
        let place = Rect { x: area.x + used + gaps, w, ..area };
        nth += 1;
        used += w;
        place
    })
}

/// Returns `area` without its left `margin`, which is left free for a gadget's label.
pub const fn after_label(area: Rect, margin: i32) -> Rect {
    Rect { x: area.x + margin, w: area.w - margin, ..area }
}

/// A vertical layout that allocates rows from the top down.
pub struct Column {
    /// The position and width of the next row. Its height is unused.
    next: Rect,
}

impl Column {
    pub fn new(x: i32, y: i32, width: i32) -> Column {
        Column { next: Rect::new(x, y, width, 0) }
    }

    /// Leaves a gap before the next row.
    pub fn gap(&mut self, height: i32) -> &mut Column {
        self.next.y += height;
        self
    }

    pub fn take(&mut self, height: i32) -> Rect {
        let row = Rect { h: height, ..self.next };
        self.next.y += height;
        row
    }

    /// Allocates a row as high as a button.
    pub fn gadget(&mut self) -> Rect {
        self.take(GADGET_HEIGHT)
    }

    /// Returns the y coordinate just below the rows allocated so far.
    pub fn bottom(&self) -> i32 {
        self.next.y
    }
}

#[test]
fn a_row_touches_both_edges_and_centres_a_single_gadget() {
    let area = Column::new(4, 10, 100).gap(2).gadget();
    assert_eq!(row(area, [20, 30, 20]).map(|place| (place.x, place.y)), [(4, 12), (39, 12), (84, 12)]);
    assert_eq!(row(area, [20])[0].x, 44);
}
