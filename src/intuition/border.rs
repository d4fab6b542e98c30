//! A window's border and the screen's bar, with their system gadgets.

use super::bevel::{Relief, thin_bevel};
use super::text;
use crate::graphics::{Canvas, Pen, Point, Rect};

/// The borders' thickness. The screen bar is as high as a title bar.
pub const SIDE: i32 = 4;
pub const TOP: i32 = 11;
pub const BOTTOM: i32 = 2;

const DEPTH_IMAGE: Rect = Rect::new(0, 0, 17, TOP);

pub fn screen_bar(screen: Rect) -> Rect {
    Rect { h: TOP, ..screen }
}

pub fn screen_depth(screen: Rect) -> Rect {
    Rect { x: screen.right() - DEPTH_IMAGE.w, ..DEPTH_IMAGE }
}

/// A gadget in a title bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SystemGadget {
    Close,
    Depth,
}

impl SystemGadget {
    pub fn rect(self, window: Rect) -> Rect {
        match self {
            SystemGadget::Close => Rect::new(window.x, window.y, 15, TOP),
            SystemGadget::Depth => Rect::new(window.right() - 18, window.y, 18, TOP),
        }
    }
}

pub fn inside(window: Rect) -> Rect {
    Rect::new(window.x + SIDE, window.y + TOP, window.w - 2 * SIDE, window.h - TOP - BOTTOM)
}

/// How a border looks just now.
pub struct Border<'a> {
    pub title: &'a str,
    pub closable: bool,
    pub active: bool,
    pub pressed: Option<SystemGadget>,
}

impl Border<'_> {
    /// Draws the border and clears the inside.
    pub fn paint(&self, canvas: &mut Canvas<'_>, window: Rect) {
        canvas.fill(window, if self.active { Pen::BLUE } else { Pen::GREY });
        canvas.fill(inside(window), Pen::GREY);
        thin_bevel(canvas, window, Relief::Raised);
        thin_bevel(canvas, inside(window).inset(-1, -1), Relief::Recessed);
        canvas.fill(Rect::new(window.x + 1, window.y + TOP - 1, window.w - 1, 1), Pen::BLACK);

        let (left, depth) = (if self.closable { 16 } else { SIDE }, SystemGadget::Depth.rect(window));
        let title = text::clip(self.title, text::columns(depth.x - window.x - left));
        canvas.text(window.origin() + Point::new(left, 1), &title, Pen::BLACK);
        if self.closable {
            self.paint_close(&mut canvas.within(SystemGadget::Close.rect(window)));
        }
        self.paint_depth(&mut canvas.within(depth));
    }

    fn paint_close(&self, canvas: &mut Canvas<'_>) {
        let pressed = self.pressed == Some(SystemGadget::Close);
        thin_bevel(canvas, Rect::new(0, 0, 14, TOP), Relief::pressed_if(pressed));
        canvas.fill(Rect::new(13, 0, 1, 1), Pen::WHITE);
        canvas.fill(Rect::new(14, 0, 1, TOP - 1), Pen::WHITE);
        outlined(canvas, Rect::new(5, 3, 4, 5), if self.active && !pressed { Pen::WHITE } else { Pen::GREY });
    }

    fn paint_depth(&self, canvas: &mut Canvas<'_>) {
        let pressed = self.pressed == Some(SystemGadget::Depth);
        canvas.fill(Rect::new(0, 1, 1, TOP - 1), Pen::BLACK);
        depth_image(&mut canvas.within(Rect::new(1, 0, 17, TOP)), self.active, pressed);
    }
}

fn outlined(canvas: &mut Canvas<'_>, rect: Rect, interior: Pen) {
    canvas.fill(rect, interior);
    canvas.outline(rect, Pen::BLACK);
}

fn depth_image(canvas: &mut Canvas<'_>, active: bool, pressed: bool) {
    let back = Rect::new(3, 2, 8, 5);
    thin_bevel(canvas, DEPTH_IMAGE, Relief::pressed_if(pressed));
    outlined(canvas, back, Pen::GREY);
    outlined(canvas, back.offset(Point::new(3, 2)), if active { Pen::WHITE } else { Pen::GREY });
    if pressed {
        canvas.outline(back, Pen::BLACK);
    }
}

/// On 2.0 the bar is black with grey text.
pub fn paint_screen_bar(canvas: &mut Canvas<'_>, screen: Rect, title: &str, depth_pressed: bool) {
    let depth = screen_depth(screen);
    canvas.fill(screen_bar(screen), Pen::BLACK);
    canvas.text(Point::new(2, 1), &text::clip(title, text::columns(depth.x - 2)), Pen::GREY);
    canvas.fill(depth, Pen::GREY);
    depth_image(&mut canvas.within(depth), true, depth_pressed);
}
