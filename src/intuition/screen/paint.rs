//! Composing a frame, from the backdrop to the pointer.

use super::{Hold, Layer, Screen, find, is_blocked};
use crate::graphics::{Canvas, Framebuffer, Pen, Pointer, Rect};
use crate::intuition::border::{self, Border, screen_depth};
use crate::intuition::menu::Strip;
use crate::intuition::{Window, WindowFlags};

impl Screen {
    /// Draws everything but the pointer.
    pub fn paint<M>(&mut self, windows: &[Window<'_, M>], title: &str, frame: &mut Framebuffer) {
        self.arrange(windows);
        if self.beep > 0 {
            frame.flash();
        }
        let canvas = &mut frame.canvas();
        canvas.fill(self.bounds, Pen::GREY);
        let depth_pressed =
            matches!(self.hold, Some(Hold::ScreenDepth)) && screen_depth(self.bounds).contains(self.pointer);
        border::paint_screen_bar(canvas, self.bounds, title, depth_pressed);
        for layer in &self.layers {
            if let Some(window) = find(windows, layer.id) {
                self.paint_window(canvas, window, layer);
            }
        }
        let Some((window, &mut Layer { rect, .. })) = self.active(windows) else { return };
        if let Some(Hold::Title(grab)) = self.hold {
            paint_drag_outline(canvas, self.dragged(rect, grab));
        }
        if let Some(browsing) = &self.browsing {
            Strip { menus: &window.menus, screen: self.bounds }.paint(canvas, browsing.menu, browsing.item);
        }
    }

    /// How the pointer looks where it is.
    pub fn pointer<M>(&self, windows: &[Window<'_, M>]) -> Pointer {
        let under = self.window_under_pointer().and_then(|id| find(windows, id)).filter(|_| !self.is_locked());
        let busy =
            under.is_some_and(|window| window.flags.contains(WindowFlags::BUSY) || is_blocked(windows, window.id));
        if busy { Pointer::Busy } else { Pointer::Arrow }
    }

    fn paint_window<M>(&self, canvas: &mut Canvas<'_>, window: &Window<'_, M>, layer: &Layer) {
        let active = self.active == Some(window.id);
        let pressed = match self.hold {
            Some(Hold::System(gadget, _)) if active && gadget.rect(layer.rect).contains(self.pointer) => Some(gadget),
            _ => None,
        };
        Border { title: &window.title, closable: window.close.is_some(), active, pressed }.paint(canvas, layer.rect);
        let inside = &mut canvas.within(border::inside(layer.rect));
        window.painters.iter().for_each(|painter| painter(inside));
        for gadget in &window.gadgets {
            gadget.paint(inside, &layer.memories[&gadget.name]);
        }
    }
}

fn paint_drag_outline(canvas: &mut Canvas<'_>, rect: Rect) {
    canvas.complement(rect);
    canvas.complement(rect.inset(2, 2));
}
