//! The horizontal and vertical scrollers in the border of a sizable window.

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

/// The direction of a scroller: horizontal (`Across`) or vertical (`Down`).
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

    /// Returns an offset of `length` pixels along this axis.
    pub fn step(self, length: i32) -> Point {
        if self == Axis::Across { Point::new(length, 0) } else { Point::new(0, length) }
    }

    fn length(self, rect: Rect) -> i32 {
        self.of(Point::new(rect.w, rect.h))
    }
}

/// The current geometry of one scroller in a window's border.
pub struct BorderScroller {
    pub axis: Axis,
    pub window: Rect,
    /// The whole scrollable area, of which `view` is the visible part.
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

    /// Returns the rectangles of the backward arrow and the forward arrow.
    pub fn arrows(&self) -> [Rect; 2] {
        let corner = Point::new(self.window.right(), self.window.bottom()) - CORNER;
        [2, 1].map(|nth| match self.axis {
            Axis::Across => Rect::new(corner.x - 16 * nth, corner.y, 16, CORNER.y),
            Axis::Down => Rect::new(corner.x, corner.y - 11 * nth, CORNER.x, 11),
        })
    }

    /// Returns the knob's length, the distance that the knob can travel, and the distance that the view can scroll.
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

    /// Returns how far to scroll when the knob's top left corner is dragged to `corner`.
    pub fn drag(&self, corner: Point) -> Point {
        let [_, travel, range] = self.lengths();
        let along = i64::from(self.axis.of(corner - self.track().origin())).clamp(0, travel) * range / travel.max(1);
        self.axis.step(along as i32 - self.axis.of(self.view.origin() - self.page.origin()))
    }

    /// Returns how far to scroll for a click in the track beside the knob: about one page towards the pointer.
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
