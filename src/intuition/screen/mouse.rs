//! Handles the mouse: pointer movement, buttons and the wheel.

use super::{Hold, Id, Layer, OpenMenus, Screen, find, is_blocked};
use crate::graphics::Point;
use crate::intuition::border::{SystemGadget, screen_bar, screen_depth};
use crate::intuition::gadgets::{Action, Flags};
use crate::intuition::{Button, Event, Gadget, Input, Qualifiers, Window, WindowFlags};

/// The limits in frames and in pixels within which two presses are a double click. Windows with a page, which may hold
/// icons, use Workbench's own 1.5 seconds.
const DOUBLE_CLICK_FRAMES: u32 = 20;
const DOUBLE_CLICK_FRAMES_ON_ICONS: u32 = 75;
const DOUBLE_CLICK_PIXELS: i32 = 3;

const BEEP_FRAMES: u32 = 5;

impl Screen {
    pub(super) fn mouse<M: Clone>(&mut self, windows: &[Window<'_, M>], event: Event) -> Option<M> {
        let event = self.track(event);
        if self.browsing.is_some() {
            self.browse_by_mouse(windows, event);
            return None;
        }
        match event {
            Event::Move(_) => self.moved(windows),
            Event::Press(Button::Left, qualifiers) => self.left_press(windows, qualifiers),
            Event::Press(Button::Right, _) => self.right_press(windows),
            Event::Release(Button::Left) => self.left_release(windows),
            Event::Release(Button::Right) if matches!(self.hold, Some(Hold::Inside)) => self.left_release(windows),
            Event::Wheel(notches) => self.wheel(windows, notches),
            _ => None,
        }
    }

    /// Updates the pointer's position, and translates Ctrl+click into a right click.
    fn track(&mut self, event: Event) -> Event {
        match event {
            Event::Move(point) => {
                // As on the Amiga, the pointer cannot leave the screen.
                let screen = self.style.screen;
                self.pointer = Point::new(point.x.clamp(0, screen.w - 1), point.y.clamp(0, screen.h - 1));
            }
            Event::Leave => self.last_press = None,
            Event::Press(Button::Left, qualifiers) => {
                self.left_is_right = qualifiers.contains(Qualifiers::AMIGA);
                if self.left_is_right {
                    return Event::Press(Button::Right, qualifiers);
                }
            }
            Event::Release(Button::Left) if self.left_is_right => return Event::Release(Button::Right),
            _ => {}
        }
        event
    }

    pub(super) fn window_under_pointer(&self) -> Option<Id> {
        self.window_at(self.pointer)
    }

    fn moved<M>(&mut self, windows: &[Window<'_, M>]) -> Option<M> {
        match self.hold {
            Some(Hold::Gadget { .. }) => return self.act_on_held(windows, Action::Drag),
            Some(Hold::Knob(axis, grab)) => self.follow_knob(axis, grab),
            _ => {}
        }
        let pointer = self.pointer;
        let (window, layer) = self.active(windows)?;
        window.handle(Input::Pointer(pointer - layer.origin()))
    }

    fn left_press<M>(&mut self, windows: &[Window<'_, M>], qualifiers: Qualifiers) -> Option<M> {
        self.let_go();
        let pointer = self.pointer;
        let Some(id) = self.window_under_pointer() else {
            if screen_depth(self.style).contains(pointer) {
                self.hold = Some(Hold::ScreenDepth);
            } else if screen_bar(self.style.screen).contains(pointer) {
                self.open_menus(windows, OpenMenus::sticky());
            }
            return None;
        };
        if is_blocked(windows, id) {
            // Bring the blocking requester to the front, because it may be hidden.
            self.restack(self.active?, true);
            self.beep = BEEP_FRAMES;
            return None;
        }
        self.activate(Some(id));
        let window = find(windows, id)?;
        let double_click = self.note_press(window.page.is_some());
        if self.press_border(window, qualifiers) {
            return None;
        }
        let (window, layer) = self.active(windows)?;
        let at = pointer - layer.origin();
        let gadget = gadget_at(window, layer.among_gadgets(pointer));
        if gadget.is_none() && pointer.y < layer.view().y && window.page.is_some() {
            return None;
        }
        let typable = gadget.filter(|gadget| gadget.is_live() && gadget.flags.contains(Flags::TYPABLE));
        if gadget.is_none() || typable.is_some() {
            layer.set_focus(typable.map(|gadget| gadget.name.as_str()));
        }
        let Some(gadget) = gadget else {
            self.hold = Some(Hold::Inside);
            let double = if double_click { Qualifiers::DOUBLE } else { Qualifiers::empty() };
            return window.handle(Input::Press(at, Button::Left, qualifiers | double));
        };
        let shift = qualifiers.contains(Qualifiers::SHIFT);
        self.hold =
            gadget.is_live().then(|| Hold::Gadget { name: gadget.name.clone(), frames: 0, double_click, shift });
        self.act_on_held(windows, Action::Press)
    }

    /// Records a press, and returns whether it is the second of a double click.
    fn note_press(&mut self, is_on_page: bool) -> bool {
        let frames = if is_on_page { DOUBLE_CLICK_FRAMES_ON_ICONS } else { DOUBLE_CLICK_FRAMES };
        let is_second = self.last_press.replace((self.clock, self.pointer)).is_some_and(|(then, there)| {
            let moved = self.pointer - there;
            self.clock.wrapping_sub(then) <= frames
                && (moved.x.abs() / self.style.pick(1, 2)).max(moved.y.abs()) <= DOUBLE_CLICK_PIXELS
        });
        if is_second && is_on_page {
            self.last_press = None;
        }
        is_second
    }

    fn right_press<M>(&mut self, windows: &[Window<'_, M>]) -> Option<M> {
        let pointer = self.pointer;
        match (&self.hold, self.active.and_then(|id| find(windows, id))) {
            (Some(Hold::Title(_) | Hold::Size(_)), _) => self.let_go(),
            // The window uses the right button to cancel a drag on its page.
            (Some(Hold::Inside), Some(window)) if window.page.is_some() => {
                let at = pointer - self.active(windows)?.1.origin();
                return window.handle(Input::Press(at, Button::Right, Qualifiers::empty()));
            }
            (Some(Hold::Inside) | None, _) => return self.menus_or_trap(windows),
            (Some(_), _) => {}
        }
        None
    }

    fn menus_or_trap<M>(&mut self, windows: &[Window<'_, M>]) -> Option<M> {
        // A window with `RMB_TRAP` gets the right button even while a panel beside it is active.
        let traps = |&id: &Id| find(windows, id).is_some_and(|window| window.flags.contains(WindowFlags::RMB_TRAP));
        if let Some(id) = self.window_under_pointer().filter(|&id| !is_blocked(windows, id)).filter(traps) {
            self.activate(Some(id));
        }
        let (pointer, over_active) = (self.pointer, self.window_under_pointer() == self.active);
        let over_bar = screen_bar(self.style.screen).contains(pointer);
        let (window, layer) = self.active(windows)?;
        let at = pointer - layer.origin();
        if over_bar || !window.flags.contains(WindowFlags::RMB_TRAP) {
            self.open_menus(windows, OpenMenus::held());
        } else if over_active
            && pointer.y >= layer.inside().y
            && gadget_at(window, layer.among_gadgets(pointer)).is_none()
        {
            self.hold = Some(Hold::Inside);
            return window.handle(Input::Press(at, Button::Right, Qualifiers::empty()));
        }
        None
    }

    fn left_release<M: Clone>(&mut self, windows: &[Window<'_, M>]) -> Option<M> {
        let message = self.finish_hold(windows);
        self.let_go();
        message
    }

    fn finish_hold<M: Clone>(&mut self, windows: &[Window<'_, M>]) -> Option<M> {
        let (window, layer) = self.active(windows)?;
        let (rect, inside) = (layer.rect, layer.inside());
        match *self.hold.as_ref()? {
            Hold::Gadget { double_click, shift, .. } => {
                self.act_on_held(windows, Action::Release { double_click, shift })
            }
            Hold::Inside => {
                let has_strayed = window.page.is_some() && !inside.contains(self.pointer);
                has_strayed.then(|| window.handle(Input::Stray)).flatten().or_else(|| window.handle(Input::Release))
            }
            Hold::System(gadget, _) if !gadget.rect(rect, self.style).contains(self.pointer) => None,
            Hold::System(SystemGadget::Close, _) => window.close.clone(),
            Hold::System(SystemGadget::Depth, qualifiers) => {
                let in_front = self.layers.last()?.id == window.id;
                self.restack(window.id, !in_front && !qualifiers.contains(Qualifiers::SHIFT));
                None
            }
            Hold::System(SystemGadget::Zoom, _) => self.reshape(window, Layer::zoom),
            Hold::Title(_) | Hold::Size(_) => {
                let outline = self.outline()?;
                self.reshape(window, |layer, _| layer.rect = outline)
            }
            Hold::ScreenDepth => {
                self.wants_swap = screen_depth(self.style).contains(self.pointer);
                None
            }
            Hold::System(SystemGadget::Size, _) | Hold::Knob(..) | Hold::Arrow { .. } => None,
        }
    }

    fn wheel<M>(&mut self, windows: &[Window<'_, M>], notches: i32) -> Option<M> {
        let window = find(windows, self.window_under_pointer().filter(|&id| !is_blocked(windows, id))?)?;
        let layer = self.layers.iter_mut().find(|layer| layer.id == window.id)?;
        if window.page.is_some() {
            Screen::wheel_page(layer, notches);
        }
        let gadget = gadget_at(window, layer.among_gadgets(self.pointer))?;
        gadget.react(Action::Wheel(notches), layer.memory(gadget))
    }
}

/// Returns the gadget at `at`, ignoring read-only ones. A disabled gadget is returned too, because it absorbs a click.
fn gadget_at<'w, 'a, M>(window: &'w Window<'a, M>, at: Point) -> Option<&'w Gadget<'a, M>> {
    window.gadgets.iter().find(|gadget| gadget.rect.contains(at) && !gadget.flags.contains(Flags::READ_ONLY))
}
