//! Moves, sizes, zooms and scrolls windows, in response to their border gadgets or the keyboard.

use super::layer::kept_on;
use super::{Hold, Layer, Screen, is_blocked};
use crate::graphics::{Point, Rect};
use crate::intuition::border::{SystemGadget, TOP};
use crate::intuition::border_scrollers::Axis;
use crate::intuition::text::LINE_PITCH;
use crate::intuition::{Input, Key, Qualifiers, Window};

/// The distance in pixels by which a scroller's arrow scrolls, and an arrow key scrolls, moves or sizes a window.
const STEP: Point = Point::new(16, LINE_PITCH);

fn far_corner(rect: Rect) -> Point {
    Point::new(rect.right(), rect.bottom())
}

impl Screen {
    fn active_layer(&mut self) -> Option<&mut Layer> {
        self.layers.iter_mut().find(|layer| Some(layer.id) == self.active)
    }

    /// Handles a left-button press on the active window's border. Returns `false` if the pointer is not on the border.
    pub(super) fn press_border<M>(&mut self, window: &Window<'_, M>, qualifiers: Qualifiers) -> bool {
        let (pointer, style) = (self.pointer, self.style);
        let Some(layer) = self.active_layer() else { return false };
        let gadget =
            window.system_gadgets().into_iter().find(|gadget| gadget.rect(layer.rect, style).contains(pointer));
        self.hold = match gadget {
            Some(SystemGadget::Size) => Some(Hold::Size(far_corner(layer.rect) - pointer)),
            Some(gadget) => Some(Hold::System(gadget, qualifiers)),
            None if pointer.y < layer.rect.y + TOP => Some(Hold::Title(pointer - layer.rect.origin())),
            None if window.page.is_none() || layer.inside().contains(pointer) => return false,
            None => press_scroller(layer, pointer),
        };
        self.follow_arrow();
        true
    }

    /// Scrolls one step if a scroller's arrow is held and the pointer is still on it.
    pub(super) fn follow_arrow(&mut self) {
        if let Some(Hold::Arrow { rect, step, .. }) = self.hold
            && rect.contains(self.pointer)
            && let Some(layer) = self.active_layer()
        {
            layer.scroll_by(step);
        }
    }

    pub(super) fn follow_knob(&mut self, axis: Axis, grab: Point) {
        let corner = self.pointer - grab;
        if let Some(layer) = self.active_layer()
            && let Some(scroller) = layer.scrollers().find(|scroller| scroller.axis == axis)
        {
            layer.scroll_by(scroller.drag(corner));
        }
    }

    /// Returns the rectangle that the window being moved or sized would get if the button were released.
    pub(super) fn outline(&self) -> Option<Rect> {
        let (layer, screen) = (self.layers.iter().find(|layer| Some(layer.id) == self.active)?, self.style.screen);
        match *self.hold.as_ref()? {
            Hold::Title(grab) => Some(kept_on(layer.rect.size().offset(self.pointer - grab), screen)),
            Hold::Size(grab) => Some(layer.sized(self.pointer + grab, screen)),
            _ => None,
        }
    }

    /// Applies `change` to the active window's layer, and sends the window [`Input::Sized`] if its size has changed.
    pub(super) fn reshape<M>(&mut self, window: &Window<'_, M>, change: impl FnOnce(&mut Layer, Rect)) -> Option<M> {
        let screen = self.style.screen;
        let layer = self.active_layer()?;
        let before = layer.inside().size();
        change(layer, screen);
        let inside = layer.inside();
        if inside.size() == before { None } else { window.handle(Input::Sized(Point::new(inside.w, inside.h))) }
    }

    /// Handles a key that produced no message in the active window, by switching, zooming, moving, sizing or scrolling.
    pub(super) fn frame_key<M>(&mut self, windows: &[Window<'_, M>], key: Key, qualifiers: Qualifiers) -> Option<M> {
        let (window, layer) = self.active(windows)?;
        let (amiga, shift) = (qualifiers.contains(Qualifiers::AMIGA), qualifiers.contains(Qualifiers::SHIFT));
        let has = |gadget| window.system_gadgets().contains(&gadget);
        let step = match key {
            Key::Tab => return self.next_window(windows, shift),
            Key::Return if amiga && has(SystemGadget::Zoom) => return self.reshape(window, Layer::zoom),
            Key::Left => Point::new(-STEP.x, 0),
            Key::Right => Point::new(STEP.x, 0),
            Key::Up => Point::new(0, -STEP.y),
            Key::Down => Point::new(0, STEP.y),
            Key::PageUp => Point::new(0, STEP.y - layer.view().h),
            Key::PageDown | Key::Char(' ') => Point::new(0, layer.view().h - STEP.y),
            Key::Home => Point::new(i32::MIN / 2, i32::MIN / 2),
            Key::End => Point::new(0, i32::MAX / 2),
            _ => return None,
        };
        self.reshape(window, |layer, screen| match (amiga, shift) {
            (true, true) if has(SystemGadget::Size) => layer.rect = layer.sized(far_corner(layer.rect) + step, screen),
            (true, false) if has(SystemGadget::Zoom) => layer.rect = kept_on(layer.rect.offset(step), screen),
            (false, _) if has(SystemGadget::Size) => layer.scroll_by(step),
            _ => {}
        })
    }

    fn next_window<M>(&mut self, windows: &[Window<'_, M>], backwards: bool) -> Option<M> {
        let free: Vec<_> = windows.iter().map(|window| window.id).filter(|&id| !is_blocked(windows, id)).collect();
        let place = free.iter().position(|&id| Some(id) == self.active)?;
        if free.len() > 1 {
            let next = free[(place + if backwards { free.len() - 1 } else { 1 }) % free.len()];
            self.restack(next, true);
            self.activate(Some(next));
        }
        None
    }

    /// Scrolls a window's page by three lines for each notch of the wheel.
    pub(super) fn wheel_page(layer: &mut Layer, notches: i32) {
        layer.scroll_by(Point::new(0, 3 * STEP.y * notches));
    }
}

fn press_scroller(layer: &mut Layer, pointer: Point) -> Option<Hold> {
    for scroller in layer.scrollers() {
        let axis = scroller.axis;
        if let Some((rect, sign)) =
            scroller.arrows().into_iter().zip([-1, 1]).find(|(arrow, _)| arrow.contains(pointer))
        {
            return Some(Hold::Arrow { rect, step: axis.step(sign * axis.of(STEP)), frames: 0 });
        }
        if scroller.knob().inset(-2, -2).contains(pointer) {
            return Some(Hold::Knob(axis, pointer - scroller.knob().origin()));
        }
        if scroller.track().inset(-2, -2).contains(pointer) {
            layer.scroll_by(scroller.turn_page(pointer));
        }
    }
    None
}
