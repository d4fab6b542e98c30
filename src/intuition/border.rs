//! Lays out and draws window borders and the screen bar, with their system gadgets.

use super::bevel::{Relief, glyph, thin_bevel};
use super::style::Style;
use super::text;
use crate::graphics::{Canvas, Pen, Point, Rect};

/// The thickness of a window's borders, in pixels. The screen bar is `TOP` pixels high, like a title bar.
pub const SIDE: i32 = 4;
pub const TOP: i32 = 11;
pub const BOTTOM: i32 = 2;

/// The size gadget's width and height, which are also the thickness of a sizable window's right and bottom borders.
pub const CORNER: Point = Point::new(18, 10);

#[rustfmt::skip]
const TRIANGLE: [&str; 6] = [
    "........###",
    "......##..#",
    "....##....#",
    "..##......#",
    "##........#",
    "###########",
];

pub fn screen_bar(screen: Rect) -> Rect {
    Rect { h: TOP, ..screen }
}

pub fn screen_depth(style: Style) -> Rect {
    let w = style.pick(17, 23);
    Rect::new(style.screen.right() - w, 0, w, TOP)
}

/// A gadget in a window's border, other than a scroller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SystemGadget {
    Close,
    Depth,
    Zoom,
    Size,
}

impl SystemGadget {
    pub const ALL: [SystemGadget; 4] =
        [SystemGadget::Close, SystemGadget::Depth, SystemGadget::Zoom, SystemGadget::Size];

    pub fn name(self) -> &'static str {
        ["close", "depth", "zoom", "size"][self as usize]
    }

    pub fn rect(self, window: Rect, style: Style) -> Rect {
        let w = style.pick(18, 24);
        match self {
            SystemGadget::Close => Rect::new(window.x, window.y, style.pick(15, 20), TOP),
            SystemGadget::Depth => Rect::new(window.right() - w, window.y, w, TOP),
            SystemGadget::Zoom => Rect::new(window.right() - 2 * w + 1, window.y, w, TOP),
            SystemGadget::Size => Rect::new(window.right() - CORNER.x, window.bottom() - CORNER.y, CORNER.x, CORNER.y),
        }
    }
}

pub fn inside(window: Rect, is_sizable: bool) -> Rect {
    let far = if is_sizable { CORNER } else { Point::new(SIDE, BOTTOM) };
    Rect::new(window.x + SIDE, window.y + TOP, window.w - SIDE - far.x, window.h - TOP - far.y)
}

/// The state needed to draw a window's border.
pub struct Border<'a> {
    pub style: Style,
    pub title: &'a str,
    pub gadgets: Vec<SystemGadget>,
    pub active: bool,
    pub pressed: Option<SystemGadget>,
}

impl Border<'_> {
    /// Draws the border and clears the window's interior.
    pub fn paint(&self, canvas: &mut Canvas<'_>, window: Rect) {
        let has = |gadget| self.gadgets.contains(&gadget);
        let inside = inside(window, has(SystemGadget::Size));
        canvas.fill(window, self.fill());
        canvas.fill(inside, Pen::GREY);
        thin_bevel(canvas, window, Relief::Raised);
        if !inside.is_empty() {
            thin_bevel(canvas, inside.inset(-1, -1), Relief::Recessed);
        }
        let start = self.style.pick(1, SIDE - 1);
        canvas.fill(Rect::new(window.x + start, window.y + TOP - 1, window.w - start, 1), Pen::BLACK);

        let left = if has(SystemGadget::Close) { self.style.pick(16, 30) } else { SIDE };
        let end =
            if has(SystemGadget::Zoom) { SystemGadget::Zoom } else { SystemGadget::Depth }.rect(window, self.style).x;
        let columns = text::columns(end - window.x - left);
        let title = self.style.pick(text::clip(self.title, columns), self.title.chars().take(columns).collect());
        canvas.text(window.origin() + Point::new(left, 1), &title, Pen::BLACK);
        for &gadget in self.gadgets.iter().rev() {
            let rect = gadget.rect(window, self.style);
            self.paint_gadget(&mut canvas.within(rect), gadget, rect.size());
        }
    }

    pub fn fill(&self) -> Pen {
        if self.active { Pen::BLUE } else { Pen::GREY }
    }

    fn paint_gadget(&self, canvas: &mut Canvas<'_>, gadget: SystemGadget, body: Rect) {
        let pressed = self.pressed == Some(gadget);
        let (relief, bright) = (Relief::pressed_if(pressed), if self.active { Pen::WHITE } else { Pen::GREY });
        let (divider, image) = (Rect::new(0, 1, 1, TOP - 1), Rect { x: 1, w: body.w - 1, ..body });
        match gadget {
            SystemGadget::Close => {
                thin_bevel(canvas, Rect { w: body.w - 1, ..body }, relief);
                canvas.fill(Rect::new(body.w - 2, 0, 1, 1), Pen::WHITE);
                canvas.fill(Rect::new(body.w - 1, 0, 1, TOP - 1), Pen::WHITE);
                let knob = self.style.pick(Rect::new(5, 3, 4, 5), Rect::new(7, 3, 5, 5));
                outlined(canvas, knob, if pressed { Pen::GREY } else { bright });
            }
            SystemGadget::Depth => {
                canvas.fill(divider, Pen::BLACK);
                depth_image(canvas, image, self.style, bright, pressed);
            }
            SystemGadget::Zoom => {
                canvas.fill(divider, Pen::BLACK);
                title_bevel(canvas, image, relief);
                outlined(canvas, Rect::new(6, 2, 13, 7), if pressed { bright } else { self.fill() });
                canvas.fill(Rect::new(6, 2, 7, 4), Pen::BLACK);
                canvas.fill(Rect::new(8, 3, 3, 2), if pressed { self.fill() } else { bright });
            }
            SystemGadget::Size => {
                thin_bevel(canvas, body, relief);
                canvas.fill(Rect::new(0, body.h - 1, 1, 1), Pen::BLACK);
                (1..5).for_each(|row| canvas.fill(Rect::new(14 - 2 * row, 2 + row, 2 * row, 1), bright));
                glyph(canvas, Point::new(4, 2), &TRIANGLE, Pen::BLACK);
            }
        }
    }
}

fn outlined(canvas: &mut Canvas<'_>, rect: Rect, interior: Pen) {
    canvas.fill(rect, interior);
    canvas.outline(rect, Pen::BLACK);
}

/// Draws a thin bevel whose top and bottom rows span its full width, so that they join those of the next gadget.
pub fn title_bevel(canvas: &mut Canvas<'_>, rect: Rect, relief: Relief) {
    let (lit, shaded) = relief.pens();
    thin_bevel(canvas, rect, relief);
    canvas.fill(Rect { h: 1, ..rect }, lit);
    canvas.fill(Rect { y: rect.bottom() - 1, h: 1, ..rect }, shaded);
}

fn depth_image(canvas: &mut Canvas<'_>, image: Rect, style: Style, front: Pen, pressed: bool) {
    let back = style.pick(Rect::new(3, 2, 8, 5), Rect::new(4, 2, 11, 5)).offset(image.origin());
    style.pick::<fn(&mut Canvas<'_>, Rect, Relief)>(thin_bevel, title_bevel)(
        canvas,
        image,
        Relief::pressed_if(pressed),
    );
    outlined(canvas, back, Pen::GREY);
    outlined(canvas, back.offset(Point::new(style.pick(3, 4), 2)), front);
    if pressed {
        canvas.outline(back, Pen::BLACK);
    }
}

pub fn clear_screen_bar(canvas: &mut Canvas<'_>, style: Style) {
    canvas.fill(screen_bar(style.screen), Pen::BLACK);
    canvas.fill(Rect { h: TOP - 1, ..style.screen }, style.bar_pens().0);
}

pub fn paint_screen_bar(canvas: &mut Canvas<'_>, style: Style, title: &str, depth_pressed: bool) {
    let (depth, left) = (screen_depth(style), style.pick(2, 5));
    clear_screen_bar(canvas, style);
    canvas.text(Point::new(left, 1), &text::clip(title, text::columns(depth.x - left)), style.bar_pens().1);
    canvas.fill(depth, Pen::GREY);
    depth_image(canvas, depth, style, Pen::WHITE, depth_pressed);
}
