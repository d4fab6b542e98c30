//! The screen: which window is where, and what the user is in the middle of.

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
use menus::Browsing;

/// Something that a script can name.
#[derive(Clone, Copy, Debug)]
pub enum Spot<'a> {
    /// By its name or its label.
    Gadget(&'a str),
    /// Of a window's board.
    Field(Cell),
    Icon(&'a str),
}

/// What a mouse button is held on. It always belongs to the active window.
enum Hold {
    Gadget {
        name: String,
        frames: u32,
        double_click: bool,
        shift: bool,
    },
    System(SystemGadget, Qualifiers),
    /// The title bar, this far from the window's corner.
    Title(Point),
    /// The size gadget, this far from the window's far corner.
    Size(Point),
    /// A scroller's knob, this far from its corner.
    Knob(Axis, Point),
    Arrow {
        rect: Rect,
        step: Point,
        frames: u32,
    },
    Inside,
    ScreenDepth,
}

/// Turns events into messages, and windows into pixels. Every method takes the windows that are open now, in the
/// order of their opening.
#[derive(Default)]
pub struct Screen {
    style: Style,
    /// Back to front.
    layers: Vec<Layer>,
    active: Option<Id>,
    pointer: Point,
    hold: Option<Hold>,
    browsing: Option<Browsing>,
    /// Items that were picked and are still to be obeyed, by their menu's title and their label.
    picks: VecDeque<(&'static str, &'static str)>,
    /// The window that was active when a key last went down.
    last_key_window: Option<Id>,
    /// The left button is down with Ctrl, and so stands for the right.
    left_is_right: bool,
    clock: u32,
    last_press: Option<(u32, Point)>,
    /// Frames for which the background still flashes, as in DisplayBeep.
    beep: u32,
    /// The depth gadget has been clicked.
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

    /// Whether the screen can be dragged by this pixel.
    pub fn has_handle_at(&self, point: Point) -> bool {
        let is_covered = self.browsing.is_some() || self.layers.iter().any(|layer| layer.rect.contains(point));
        screen_bar(self.style.screen).contains(point) && !screen_depth(self.style).contains(point) && !is_covered
    }

    /// Drops whatever the user was in the middle of.
    pub fn leave(&mut self) {
        (self.browsing, self.last_press) = (None, None);
        self.let_go();
    }

    /// Whether the user has asked for the clipboard's text since the last call.
    pub fn take_paste(&mut self) -> bool {
        std::mem::take(&mut self.wants_paste)
    }

    /// Whether the user has asked for the next screen since the last call.
    pub fn take_swap(&mut self) -> bool {
        std::mem::take(&mut self.wants_swap)
    }

    /// The message that an event gives rise to. Those of the menus come from [`Screen::next_pick`].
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

    /// Lets a fiftieth of a second pass, and says whether the picture changed. `windows` is seldom called.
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
            // Only scrollers repeat, and they have nothing to tell their owner.
            self.act_on_held(&windows(), Action::Repeat);
            self.follow_arrow();
        }
        beep_ended || repeats
    }

    /// Whether menus are open or a window is being dragged, during which the Amiga held all drawing still.
    pub fn is_locked(&self) -> bool {
        self.browsing.is_some() || matches!(self.hold, Some(Hold::Title(_) | Hold::Size(_)))
    }

    /// The middle of something, in the active window or else the last that has it. An icon is brought into view.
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

    /// Opens and closes layers to match `windows`.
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

    /// Whatever was under way in the window that was active is dropped.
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

/// Whether a modal window has been opened over this one.
fn is_blocked<M>(windows: &[Window<'_, M>], id: Id) -> bool {
    windows.iter().rev().take_while(|window| window.id != id).any(|window| window.flags.contains(WindowFlags::MODAL))
}
