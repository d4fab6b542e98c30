//! The two scrollers in the border of a window that can be sized.

use super::bevel::{Relief, glyph, thin_bevel};
use super::border::{Border, CORNER, TOP, title_bevel};
use super::style::Look;
use crate::graphics::{Canvas, Pen, Point, Rect};

const UP: [&[&str]; 2] = [
    &["", "....##....", "..##..##..", "##......##", ""],
    &["....##....", "...####...", "..######..", ".###..###.", "##......##"],
];
const LEFT: [&[&str]; 2] =
    [&["....##", "..##..", "##....", "..##..", "....##"], &["....##", "..###.", "####..", "..###.", "....##"]];
const RIGHT: [&[&str]; 2] =
    [&["##....", "..##..", "....##", "..##..", "##...."], &["##....", ".###..", "..####", ".###..", "##...."]];

const SMALLEST_KNOB: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Across,
    Down,
}

impl Axis {
    pub const BOTH: [Axis; 2] = [Axis::Across, Axis::Down];

    pub fn of(self, point: Point) -> i32 {
        if self == Axis::Across { point.x } else { point.y }
    }

    /// So far along it.
    pub fn step(self, length: i32) -> Point {
        if self == Axis::Across { Point::new(length, 0) } else { Point::new(0, length) }
    }

    fn length(self, rect: Rect) -> i32 {
        self.of(Point::new(rect.w, rect.h))
    }
}

/// One of them, as it is just now.
pub struct BorderScroller {
    pub axis: Axis,
    pub window: Rect,
    /// What there is to see, and the part of it that is in view.
    pub page: Rect,
    pub view: Rect,
}

impl BorderScroller {
    pub fn track(&self) -> Rect {
        let Rect { x, y, w, h } = self.window;
        match self.axis {
            Axis::Across => Rect::new(x + 3, y + h - 8, w - 55, 6),
            Axis::Down => Rect::new(x + w - 14, y + TOP + 1, 10, h - 45),
        }
    }

    /// The one that goes back, and the one that goes on.
    pub fn arrows(&self) -> [Rect; 2] {
        let corner = Point::new(self.window.right(), self.window.bottom()) - CORNER;
        [2, 1].map(|nth| match self.axis {
            Axis::Across => Rect::new(corner.x - 16 * nth, corner.y, 16, CORNER.y),
            Axis::Down => Rect::new(corner.x, corner.y - 11 * nth, CORNER.x, 11),
        })
    }

    /// The knob's length, how far it can move, and how far the view can.
    fn lengths(&self) -> [i64; 3] {
        let [track, page, view] =
            [self.track(), self.page, self.view].map(|rect| i64::from(self.axis.length(rect).max(1)));
        let knob = (track * view / page).max(SMALLEST_KNOB.into()).min(track);
        [knob, track - knob, page - view]
    }

    pub fn knob(&self) -> Rect {
        let ([knob, travel, range], track) = (self.lengths(), self.track());
        let along = i64::from(self.axis.of(self.view.origin() - self.page.origin())) * travel / range.max(1);
        let knob =
            if self.axis == Axis::Across { Rect { w: knob as i32, ..track } } else { Rect { h: knob as i32, ..track } };
        knob.offset(self.axis.step(along as i32))
    }

    /// How far the view moves if the knob is put at `corner`.
    pub fn drag(&self, corner: Point) -> Point {
        let [_, travel, range] = self.lengths();
        let along = i64::from(self.axis.of(corner - self.track().origin())).clamp(0, travel) * range / travel.max(1);
        self.axis.step(along as i32 - self.axis.of(self.view.origin() - self.page.origin()))
    }

    /// How far the view moves for a click in the track beside the knob.
    pub fn turn_page(&self, pointer: Point) -> Point {
        self.axis.step(self.axis.of(pointer - self.knob().origin()).signum() * (self.axis.length(self.view) - 8).max(1))
    }

    pub fn paint(&self, canvas: &mut Canvas<'_>, border: &Border<'_>, pressed: Option<Rect>) {
        let (knob, look) = (self.knob(), border.style.look);
        canvas.pattern(self.track(), Pen::BLACK, |x, y| (x + y) % 2 == 0);
        if look == Look::Three {
            canvas.fill(knob, border.fill());
            thin_bevel(canvas, knob, Relief::Raised);
            canvas.fill(Rect { y: knob.bottom() - 1, h: 1, ..knob }, Pen::BLACK);
        } else {
            let interior = if self.axis == Axis::Across { knob.inset(2, 1) } else { knob.inset(1, 2) };
            canvas.fill(knob, Pen::BLACK);
            canvas.fill(interior, if border.active { Pen::WHITE } else { Pen::GREY });
        }
        let down: Vec<&str> = UP[look as usize].iter().rev().copied().collect();
        for (nth, arrow) in self.arrows().into_iter().enumerate() {
            let relief = Relief::pressed_if(pressed == Some(arrow));
            if self.axis == Axis::Across {
                title_bevel(canvas, arrow, relief);
                glyph(canvas, arrow.origin() + Point::new(5, 2), [LEFT, RIGHT][nth][look as usize], Pen::BLACK);
            } else {
                thin_bevel(canvas, arrow, relief);
                glyph(canvas, arrow.origin() + Point::new(4, 3), [UP[look as usize], &down][nth], Pen::BLACK);
            }
        }
    }
}
