//! The checkbox gadget. It looks raised whether ticked or not, and toggles on press rather than on release.

use super::{Action, Class, Gadget, Label, Memory, Place, Report};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::bevel::{face, glyph};

#[rustfmt::skip]
const TICK: [&str; 7] = [
    "..........###",
    ".........##..",
    "........##...",
    "###....##....",
    ".###..##.....",
    "..#####......",
    "...###.......",
];

struct Checkbox {
    ticked: bool,
}

impl<'a, M: 'a> Gadget<'a, M> {
    pub fn checkbox(at: Point, label: &str, ticked: bool, on_toggle: impl Fn(bool) -> M + 'a) -> Self {
        let label = Label::new(label, Place::Right);
        Gadget::new(Rect::new(at.x, at.y, 26, 11), label, Checkbox { ticked }, move |_| Some(on_toggle(!ticked)))
    }
}

impl Class for Checkbox {
    fn paint(&self, canvas: &mut Canvas<'_>, body: Rect, _: &Memory) {
        face(canvas, body, false);
        if self.ticked {
            glyph(canvas, Point::new(7, 2), &TICK, Pen::BLACK);
        }
    }

    fn react(&self, action: Action, _: Rect, _: &mut Memory) -> Option<Report> {
        matches!(action, Action::Press | Action::Shortcut { .. }).then_some(Report::Pushed)
    }
}
