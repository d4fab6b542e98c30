//! Draws a screen's bar, windows and menus, and chooses the pointer's shape.

use super::{Hold, Layer, Screen, find, is_blocked};
use crate::graphics::{Canvas, Framebuffer, Pen, Pointer};
use crate::intuition::border::{self, Border, SystemGadget, screen_depth};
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
        canvas.fill(self.style.screen, Pen::GREY);
        let depth_pressed =
            matches!(self.hold, Some(Hold::ScreenDepth)) && screen_depth(self.style).contains(self.pointer);
        border::paint_screen_bar(canvas, self.style, title, depth_pressed);
        for layer in &self.layers {
            if let Some(window) = find(windows, layer.id) {
                self.paint_window(canvas, window, layer);
            }
        }
        if let Some(outline) = self.outline() {
            canvas.complement(outline);
            canvas.complement(outline.inset(2, self.style.pick(2, 1)));
        }
        if let (Some(browsing), Some(window)) = (&self.browsing, self.active.and_then(|id| find(windows, id))) {
            Strip { menus: &window.menus, style: self.style }.paint(canvas, browsing.menu, browsing.item);
        }
    }

    /// Returns the pointer's shape for its current position.
    pub fn pointer<M>(&self, windows: &[Window<'_, M>]) -> Pointer {
        let under = self.window_under_pointer().and_then(|id| find(windows, id));
        let busy =
            under.is_some_and(|window| window.flags.contains(WindowFlags::BUSY) || is_blocked(windows, window.id));
        if busy && !self.is_locked() { Pointer::Busy } else { Pointer::Arrow }
    }

    fn paint_window<M>(&self, canvas: &mut Canvas<'_>, window: &Window<'_, M>, layer: &Layer) {
        let active = self.active == Some(window.id);
        let hold = if active { self.hold.as_ref() } else { None };
        let (pressed, pressed_arrow) = match hold {
            Some(&Hold::System(gadget, _)) if gadget.rect(layer.rect, self.style).contains(self.pointer) => {
                (Some(gadget), None)
            }
            Some(Hold::Size(_)) => (Some(SystemGadget::Size), None),
            Some(&Hold::Arrow { rect, .. }) if rect.contains(self.pointer) => (None, Some(rect)),
            _ => (None, None),
        };
        let border =
            Border { style: self.style, title: &window.title, gadgets: window.system_gadgets(), active, pressed };
        border.paint(canvas, layer.rect);
        layer.scrollers().for_each(|scroller| scroller.paint(canvas, &border, pressed_arrow));
        let view = &mut canvas.within(layer.view()).scrolled(layer.scroll);
        window.painters.iter().for_each(|painter| painter(view));
        let inside = &mut canvas.within(layer.inside());
        for gadget in &window.gadgets {
            gadget.paint(inside, &layer.memories[&gadget.name]);
        }
    }
}
