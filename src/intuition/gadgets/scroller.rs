//! The knob and track that sliders and scrollers share, and the vertical scroller of a list.

use super::{Action, Memory, stepped};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::bevel::{face, glyph};

/// Converts between a value and a knob's position, in pixels from the start of its track.
pub(super) struct Track {
    pub knob: i32,
    travel: i32,
    most: usize,
}

impl Track {
    /// Creates a track of `length` pixels whose knob represents `visible` items out of `total`.
    pub fn new(length: i32, visible: usize, total: usize) -> Track {
        const SMALLEST_KNOB: i32 = 6;
        let knob =
            ((length as f32 * visible as f32 / total.max(visible).max(1) as f32).round() as i32).max(SMALLEST_KNOB);
        Track { knob, travel: length - knob, most: total.saturating_sub(visible) }
    }

    pub fn knob_at(&self, value: usize) -> i32 {
        (self.travel as usize * value.min(self.most) / self.most.max(1)) as i32
    }

    /// Handles a press, which grabs the knob or moves it by `page` towards the pointer. Returns the new value.
    pub fn press(&self, pointer: i32, value: usize, page: i32, memory: &mut Memory) -> usize {
        let into_knob = pointer - self.knob_at(value);
        memory.knob_hold = (0..self.knob).contains(&into_knob).then_some(into_knob);
        if memory.knob_hold.is_some() { value } else { stepped(value, into_knob.signum() * page, self.most) }
    }

    /// Returns the value for the dragged knob's position, or `None` if the knob is not being dragged.
    pub fn drag(&self, pointer: i32, memory: &Memory) -> Option<usize> {
        let (place, travel) = ((pointer - memory.knob_hold?).clamp(0, self.travel) as usize, self.travel as usize);
        Some((place * self.most + travel / 2) / travel.max(1))
    }
}

#[rustfmt::skip]
const CHEVRON: [&str; 5] = [
    "...##...",
    "..####..",
    "..#..#..",
    ".##..##.",
    "##....##",
];

const ARROW_HEIGHT: i32 = 9;

/// A vertical scroller with two arrows, which changes [`Memory::first`].
pub(super) struct Scroller {
    pub rect: Rect,
    pub visible: usize,
    pub total: usize,
}

impl Scroller {
    pub const WIDTH: i32 = 16;

    /// Returns the rectangles of the track's box, the up arrow and the down arrow.
    fn parts(&self) -> [Rect; 3] {
        let arrow = |nth| Rect { y: self.rect.bottom() - nth * ARROW_HEIGHT, h: ARROW_HEIGHT, ..self.rect };
        [Rect { h: self.rect.h - 2 * ARROW_HEIGHT, ..self.rect }, arrow(2), arrow(1)]
    }

    fn track(&self) -> Track {
        Track::new(self.parts()[0].h - 4, self.visible, self.total)
    }

    pub fn paint(&self, canvas: &mut Canvas<'_>, memory: &Memory) {
        let ([well, up, down], track) = (self.parts(), self.track());
        face(canvas, well, false);
        canvas
            .fill(Rect::new(well.x + 4, well.y + 2 + track.knob_at(memory.first), well.w - 8, track.knob), Pen::BLACK);
        let mut chevron = CHEVRON;
        for arrow in [up, down] {
            face(canvas, arrow, memory.is_pressing(arrow));
            glyph(canvas, arrow.origin() + Point::new(4, 2), &chevron, Pen::BLACK);
            chevron.reverse();
        }
    }

    pub fn react(&self, action: Action, memory: &mut Memory) {
        let ([well, up, down], track) = (self.parts(), self.track());
        let along = memory.grip.map_or(0, |grip| grip.now.y - well.y - 2);
        memory.first = match action {
            Action::Wheel(notches) => stepped(memory.first, 3 * notches, track.most),
            Action::Press | Action::Repeat if memory.is_pressing(up) => stepped(memory.first, -1, track.most),
            Action::Press | Action::Repeat if memory.is_pressing(down) => stepped(memory.first, 1, track.most),
            Action::Press if memory.is_pressing(well) => {
                track.press(along, memory.first, self.visible as i32 - 1, memory)
            }
            Action::Drag => track.drag(along, memory).unwrap_or(memory.first),
            Action::Release { .. } => {
                memory.knob_hold = None;
                memory.first
            }
            _ => memory.first,
        };
    }
}
