//! A recessed box that shows a line of text.

use super::{Action, Class, Flags, Gadget, Label, Memory, Report};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::bevel::{Relief, bevel};
use crate::intuition::text;

struct TextBox(String);

impl<'a, M: 'a> Gadget<'a, M> {
    pub fn text_box(rect: Rect, text: impl Into<String>) -> Self {
        Gadget { flags: Flags::READ_ONLY, ..Gadget::new(rect, Label::none(), TextBox(text.into()), |_| None) }
    }
}

pub(super) fn paint(canvas: &mut Canvas<'_>, rect: Rect, line: &str) {
    bevel(canvas, rect, Relief::Recessed);
    let at = Point::new(rect.x + 4, text::centred(rect, "").y);
    canvas.text(at, &text::clip(line, text::columns(rect.w - 8)), Pen::BLACK);
}

impl Class for TextBox {
    fn paint(&self, canvas: &mut Canvas<'_>, body: Rect, _: &Memory) {
        paint(canvas, body, &self.0);
    }

    fn react(&self, _: Action, _: Rect, _: &mut Memory) -> Option<Report> {
        None
    }
}
