//! The screen, which tracks the windows' positions and stacking order, and the user's current interaction.

mod frames;
mod keyboard;
mod layer;
mod menus;
mod mouse;
mod paint;

use std::collections::VecDeque;

use super::border::{SystemGadget, screen_bar, screen_depth};
use super::border_scrollers::Axis;
use super::gadgets::{Action, Grip};
use super::style::Style;
use super::window::Id;
use super::{Event, Input, Key, Look, Qualifiers, Window, WindowFlags};
use crate::graphics::{Cell, Point, Rect};
use layer::Layer;
use menus::OpenMenus;

/// Something on the screen that a script can refer to by name.
#[derive(Clone, Copy, Debug)]
pub enum Spot<'a> {
    /// A gadget, identified by its name or its label.
    Gadget(&'a str),
    /// A field of a window's board.
    Field(Cell),
    Icon(&'a str),
}

/// The element on which a mouse button is being held. Except for `ScreenDepth`, it is part of the active window.
enum Hold {
    Gadget {
        name: String,
        frames: u32,
        double_click: bool,
        shift: bool,
    },
    System(SystemGadget, Qualifiers),
    /// The title bar, with the pointer's offset from the window's top left corner.
    Title(Point),
    /// The size gadget, with the offset from the pointer to the window's bottom right corner.
    Size(Point),
    /// A scroller's knob, with the pointer's offset from the knob's top left corner.
    Knob(Axis, Point),
    Arrow {
        rect: Rect,
        step: Point,
        frames: u32,
    },
    Inside,
    ScreenDepth,
}

/// Turns input events into messages, and draws the windows. A `windows` argument must list the windows that are
/// currently open, in the order in which they were opened.
#[derive(Default)]
pub struct Screen {
    style: Style,
    /// One layer for each open window, from back to front.
    layers: Vec<Layer>,
    active: Option<Id>,
    pointer: Point,
    hold: Option<Hold>,
    browsing: Option<OpenMenus>,
    /// The queue of picked menu items that have not been handled yet, as (menu title, item label).
    picks: VecDeque<(&'static str, &'static str)>,
    /// The window that was active at the last key press.
    last_key_window: Option<Id>,
    /// Whether the left button was pressed with Ctrl, and so acts as the right button.
    left_is_right: bool,
    clock: u32,
    last_press: Option<(u32, Point)>,
    /// The number of frames for which the background will keep flashing, as in Intuition's `DisplayBeep`.
    beep: u32,
    /// Whether the screen's depth gadget has been clicked.
    wants_swap: bool,
    wants_paste: bool,
}

impl Screen {
    pub fn new(bounds: Rect) -> Screen {
        Screen { style: Style { screen: bounds, look: Look::default() }, ..Screen::default() }
    }

    pub fn set_look(&mut self, look: Look) {
        self.style.look = look;
    }

    /// Returns whether `point` is on an uncovered part of the screen bar, by which the screen can be dragged.
    pub fn has_handle_at(&self, point: Point) -> bool {
        let is_covered = self.browsing.is_some() || self.layers.iter().any(|layer| layer.rect.contains(point));
        screen_bar(self.style.screen).contains(point) && !screen_depth(self.style).contains(point) && !is_covered
    }

    /// Cancels the current interaction: open menus, a held button or a pending double click.
    pub fn leave(&mut self) {
        (self.browsing, self.last_press) = (None, None);
        self.let_go();
    }

    /// Returns whether the user has asked to paste since the last call.
    pub fn take_paste(&mut self) -> bool {
        std::mem::take(&mut self.wants_paste)
    }

    /// Returns whether the user has clicked the screen's depth gadget since the last call.
    pub fn take_swap(&mut self) -> bool {
        std::mem::take(&mut self.wants_swap)
    }

    /// Handles an event and returns the resulting message, if any. Items picked from the open menus are queued for
    /// [`Screen::next_pick`] instead.
    pub fn handle<M: Clone>(&mut self, windows: &[Window<'_, M>], event: Event) -> Option<M> {
        self.arrange(windows);
        match event {
            Event::Key(key, qualifiers) => self.key(windows, key, qualifiers),
            Event::Foreign { letter, shortcut, qualifiers } => self.foreign_key(windows, letter, shortcut, qualifiers),
            Event::Pasted(letter) if self.is_typing(windows) => {
                self.key(windows, Key::Char(letter), Qualifiers::empty())
            }
            Event::Pasted(_) => None,
            Event::FocusLost => {
                let was_inside = matches!(self.hold, Some(Hold::Inside));
                self.leave();
                let (window, _) = self.active(windows).filter(|_| was_inside)?;
                window.handle(Input::Stray).or_else(|| window.handle(Input::Release))
            }
            _ => self.mouse(windows, event),
        }
    }

    /// Advances by one frame (1/50 s) and returns whether the picture changed. `windows` is called only when a held
    /// gadget auto-repeats.
    pub fn tick<'a, M: 'a>(&mut self, windows: impl FnOnce() -> Vec<Window<'a, M>>) -> bool {
        const FRAMES_A_REPEAT: u32 = 5;
        const REPEATS_SKIPPED: u32 = 3;
        self.clock = self.clock.wrapping_add(1);
        let beep_ended = self.beep == 1;
        self.beep = self.beep.saturating_sub(1);
        let Some(Hold::Gadget { frames, .. } | Hold::Arrow { frames, .. }) = &mut self.hold else { return beep_ended };
        *frames += 1;
        let repeats = frames.is_multiple_of(FRAMES_A_REPEAT) && *frames / FRAMES_A_REPEAT > REPEATS_SKIPPED;
        if repeats {
            // Only scrollers auto-repeat, and they produce no message, so the result can be ignored.
            self.act_on_held(&windows(), Action::Repeat);
            self.follow_arrow();
        }
        beep_ended || repeats
    }

    /// Returns whether the menus are open or a window is being moved or sized. The Amiga froze all drawing meanwhile.
    pub fn is_locked(&self) -> bool {
        self.browsing.is_some() || matches!(self.hold, Some(Hold::Title(_) | Hold::Size(_)))
    }

    /// Returns the centre of `spot`, searching the active window first and then the others, newest first. An icon is
    /// brought into view.
    pub fn locate<M>(&mut self, windows: &[Window<'_, M>], spot: Spot<'_>) -> Option<Point> {
        self.arrange(windows);
        if matches!(spot, Spot::Gadget(name) if name.eq_ignore_ascii_case("screen-depth")) {
            return Some(screen_depth(self.style).centre());
        }
        let active = self.active.and_then(|id| find(windows, id));
        let (id, point) = active.into_iter().chain(windows.iter().rev()).find_map(|window| {
            let layer = self.layers.iter_mut().find(|layer| layer.id == window.id)?;
            Some((window.id, layer.locate(window, spot, self.style)?.centre()))
        })?;
        if matches!(spot, Spot::Icon(_)) && self.window_at(point) != Some(id) {
            self.restack(id, true);
        }
        Some(point)
    }

    fn window_at(&self, point: Point) -> Option<Id> {
        self.layers.iter().rev().find(|layer| layer.rect.contains(point)).map(|layer| layer.id)
    }

    fn restack(&mut self, id: Id, to_front: bool) {
        // The sort is stable, so the other windows keep their order.
        self.layers.sort_by_key(|layer| (layer.id == id) == to_front);
    }

    /// Creates, refreshes and removes layers to match `windows`, and updates which window is active.
    fn arrange<M>(&mut self, windows: &[Window<'_, M>]) {
        self.layers.retain(|layer| find(windows, layer.id).is_some());
        for window in windows {
            let known = self.layers.iter().position(|layer| layer.id == window.id);
            let index = known.unwrap_or(self.layers.len());
            if known.is_none() {
                self.layers.push(Layer::open(window, self.style.screen));
            }
            let layer = &mut self.layers[index];
            layer.refresh(window, self.style.screen);
            if known.is_none() || layer.summons != window.summons {
                layer.summons = window.summons;
                self.restack(window.id, true);
                self.activate(Some(window.id));
            }
        }
        if self.active.is_none_or(|id| find(windows, id).is_none() || is_blocked(windows, id)) {
            self.activate(windows.last().map(|window| window.id));
        }
    }

    /// Makes `id` the active window. If that is a change, closes the menus and releases whatever was held.
    fn activate(&mut self, id: Option<Id>) {
        if self.active != id {
            self.active = id;
            self.browsing = None;
            self.let_go();
        }
    }

    fn let_go(&mut self) {
        self.hold = None;
        self.layers.iter_mut().flat_map(|layer| layer.memories.values_mut()).for_each(|memory| memory.grip = None);
    }

    fn active<'w, 'a, M>(&mut self, windows: &'w [Window<'a, M>]) -> Option<(&'w Window<'a, M>, &mut Layer)> {
        let id = self.active?;
        Some((find(windows, id)?, self.layers.iter_mut().find(|layer| layer.id == id)?))
    }

    fn act_on_held<M>(&mut self, windows: &[Window<'_, M>], action: Action) -> Option<M> {
        let Some(Hold::Gadget { name, .. }) = &self.hold else { return None };
        let (name, pointer) = (name.clone(), self.pointer);
        let (window, layer) = self.active(windows)?;
        let gadget = window.gadgets.iter().find(|gadget| gadget.name == name)?;
        let now = layer.among_gadgets(pointer) - gadget.rect.origin();
        let memory = layer.memory(gadget);
        memory.grip.get_or_insert(Grip { start: now, now }).now = now;
        gadget.react(action, memory)
    }
}

fn find<'w, 'a, M>(windows: &'w [Window<'a, M>], id: Id) -> Option<&'w Window<'a, M>> {
    windows.iter().find(|window| window.id == id)
}

/// Returns whether a modal window has been opened after the window `id`.
fn is_blocked<M>(windows: &[Window<'_, M>], id: Id) -> bool {
    windows.iter().rev().take_while(|window| window.id != id).any(|window| window.flags.contains(WindowFlags::MODAL))
}
