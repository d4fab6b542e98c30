//! The cycle gadget, which shows one of several choices and steps to the next when clicked.

use super::{Action, Class, Gadget, Label, Memory, Place, Report, direction};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::bevel::{face, glyph};
use crate::intuition::text;

#[rustfmt::skip]
const LOOP: [&str; 9] = [
    ".#######...",
    "##.....##..",
    "##.....##..",
    "##...######",
    "##....####.",
    "##.....##..",
    "##.........",
    "##.....##..",
    ".#######...",
];

const DIVIDER: i32 = 20;

struct Cycle {
    shown: String,
    active: usize,
    count: usize,
}

impl<'a, M: 'a> Gadget<'a, M> {
    pub fn cycle(
        rect: Rect,
        label: &str,
        choices: &[impl AsRef<str>],
        active: usize,
        on_choice: impl Fn(usize) -> M + 'a,
    ) -> Self {
        let shown = choices.get(active).map_or("", AsRef::as_ref).into();
        let cycle = Cycle { shown, active, count: choices.len().max(1) };
        Gadget::levelled(rect, Label::new(label, Place::Left), cycle, on_choice)
    }
}

impl Class for Cycle {
    fn paint(&self, canvas: &mut Canvas<'_>, body: Rect, memory: &Memory) {
        face(canvas, body, memory.is_pressing(body));
        glyph(canvas, Point::new(6, 2), &LOOP, Pen::BLACK);
        canvas.fill(Rect::new(DIVIDER, 2, 1, body.h - 4), Pen::BLACK);
        canvas.fill(Rect::new(DIVIDER + 1, 2, 1, body.h - 4), Pen::WHITE);
        let room = Rect::new(DIVIDER + 2, 0, body.w - DIVIDER - 4, body.h);
        let shown = text::clip(&self.shown, text::columns(room.w));
        canvas.text(text::centred(room, &shown), &shown, Pen::BLACK);
    }

    fn react(&self, action: Action, body: Rect, memory: &mut Memory) -> Option<Report> {
        let steps = match action {
            Action::Release { shift, .. } if memory.is_pressing(body) => direction(shift),
            Action::Shortcut { shift } => direction(shift),
            Action::Wheel(notches) => notches,
            _ => return None,
        };
        Some(Report::Level((self.active as i32 + steps).rem_euclid(self.count as i32) as usize))
    }
}
