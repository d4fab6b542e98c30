//! Light from the top left: the frames that make things look raised or recessed.

use crate::graphics::{Canvas, Pen, Point, Rect};

/// Raised things can be clicked; recessed things only show something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relief {
    Raised,
    Recessed,
}

impl Relief {
    pub(super) fn pressed_if(pressed: bool) -> Relief {
        if pressed { Relief::Recessed } else { Relief::Raised }
    }

    /// The pens of the top left and of the bottom right.
    pub(super) fn pens(self) -> (Pen, Pen) {
        match self {
            Relief::Raised => (Pen::WHITE, Pen::BLACK),
            Relief::Recessed => (Pen::BLACK, Pen::WHITE),
        }
    }
}

/// GadTools' frame: two pixels at the sides, one at the top and bottom, mitred where light meets shade.
pub fn bevel(canvas: &mut Canvas<'_>, Rect { x, y, w, h }: Rect, relief: Relief) {
    let (lit, shaded) = relief.pens();
    canvas.fill(Rect::new(x, y, 2, h), lit);
    canvas.fill(Rect::new(x + w - 2, y, 2, h), shaded);
    canvas.fill(Rect::new(x, y, w - 1, 1), lit);
    canvas.fill(Rect::new(x + 1, y + h - 1, w - 1, 1), shaded);
}

/// Intuition's own frame: one pixel all round.
pub fn thin_bevel(canvas: &mut Canvas<'_>, Rect { x, y, w, h }: Rect, relief: Relief) {
    let (lit, shaded) = relief.pens();
    canvas.outline(Rect::new(x, y, w, h), shaded);
    canvas.fill(Rect::new(x, y, w - 1, 1), lit);
    canvas.fill(Rect::new(x, y, 1, h), lit);
}

/// The face and frame of anything that can be pushed.
pub(super) fn face(canvas: &mut Canvas<'_>, rect: Rect, pressed: bool) {
    canvas.fill(rect, if pressed { Pen::BLUE } else { Pen::GREY });
    bevel(canvas, rect, Relief::pressed_if(pressed));
}

/// Dots over what is disabled.
pub fn ghost(canvas: &mut Canvas<'_>, rect: Rect, pen: Pen) {
    canvas.pattern(rect, pen, is_ghost_dot(rect));
}

/// The same in black, but clear of black letters: a lores dot is twice as wide as Workbench's, and would blot them.
pub(super) fn ghost_gadget(canvas: &mut Canvas<'_>, rect: Rect) {
    canvas.pattern_around(rect, Pen::BLACK, is_ghost_dot(rect));
}

fn is_ghost_dot(rect: Rect) -> impl Fn(i32, i32) -> bool {
    move |x, y| (x - rect.x + 2 * (y - rect.y)) % 4 == 0
}

/// A small image drawn in the source, where `#` is a pixel.
pub(super) fn glyph(canvas: &mut Canvas<'_>, at: Point, rows: &[&str], pen: Pen) {
    for (y, row) in (0..).zip(rows) {
        for (x, _) in (0..).zip(row.bytes()).filter(|&(_, pixel)| pixel == b'#') {
            canvas.plot(at + Point::new(x, y), pen);
        }
    }
}
