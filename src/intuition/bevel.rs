//! Draws the frames that make gadgets look raised or recessed, as if lit from the top left.

use crate::graphics::{Canvas, Pen, Point, Rect};

/// The direction of a bevel. Raised marks something clickable; recessed marks something read-only or pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relief {
    Raised,
    Recessed,
}

impl Relief {
    pub(super) fn pressed_if(pressed: bool) -> Relief {
        if pressed { Relief::Recessed } else { Relief::Raised }
    }

    /// Returns the pens of the top left edges and of the bottom right edges.
    pub(super) fn pens(self) -> (Pen, Pen) {
        match self {
            Relief::Raised => (Pen::WHITE, Pen::BLACK),
            Relief::Recessed => (Pen::BLACK, Pen::WHITE),
        }
    }
}

/// Draws GadTools' frame: two pixels thick at the sides and one at the top and bottom, with mitred corners.
pub fn bevel(canvas: &mut Canvas<'_>, Rect { x, y, w, h }: Rect, relief: Relief) {
    let (lit, shaded) = relief.pens();
    canvas.fill(Rect::new(x, y, 2, h), lit);
    canvas.fill(Rect::new(x + w - 2, y, 2, h), shaded);
    canvas.fill(Rect::new(x, y, w - 1, 1), lit);
    canvas.fill(Rect::new(x + 1, y + h - 1, w - 1, 1), shaded);
}

/// Draws Intuition's frame, which is one pixel thick on all sides.
pub fn thin_bevel(canvas: &mut Canvas<'_>, Rect { x, y, w, h }: Rect, relief: Relief) {
    let (lit, shaded) = relief.pens();
    canvas.outline(Rect::new(x, y, w, h), shaded);
    canvas.fill(Rect::new(x, y, w - 1, 1), lit);
    canvas.fill(Rect::new(x, y, 1, h), lit);
}

/// Draws the background and the frame of a button-like gadget.
pub(super) fn face(canvas: &mut Canvas<'_>, rect: Rect, pressed: bool) {
    canvas.fill(rect, if pressed { Pen::BLUE } else { Pen::GREY });
    bevel(canvas, rect, Relief::pressed_if(pressed));
}

/// Covers `rect` with the dot pattern that marks something as disabled.
pub fn ghost(canvas: &mut Canvas<'_>, rect: Rect, pen: Pen) {
    canvas.pattern(rect, pen, is_ghost_dot(rect));
}

/// Covers a disabled gadget with black dots, skipping those that would touch black text. A lores dot is twice as wide
/// as a Workbench dot, and would blot the letters.
pub(super) fn ghost_gadget(canvas: &mut Canvas<'_>, rect: Rect) {
    canvas.pattern_around(rect, Pen::BLACK, is_ghost_dot(rect));
}

fn is_ghost_dot(rect: Rect) -> impl Fn(i32, i32) -> bool {
    move |x, y| (x - rect.x + 2 * (y - rect.y)) % 4 == 0
}

/// Draws a small image given as rows of text, in which `#` is a set pixel.
pub(super) fn glyph(canvas: &mut Canvas<'_>, at: Point, rows: &[&str], pen: Pen) {
    for (y, row) in (0..).zip(rows) {
        for (x, _) in (0..).zip(row.bytes()).filter(|&(_, pixel)| pixel == b'#') {
            canvas.plot(at + Point::new(x, y), pen);
        }
    }
}
