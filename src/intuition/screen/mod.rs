//! The screen: which window is where, and what the user is in the middle of.

mod keyboard;
mod menus;
mod mouse;
mod paint;

use std::collections::{HashMap, VecDeque};

use super::border::{self, BOTTOM, SIDE, SystemGadget, TOP};
use super::gadgets::{Action, Grip, Memory};
use super::{Event, Gadget, Qualifiers, Window, WindowFlags};
use crate::graphics::{Cell, Point, Rect};
use menus::Browsing;

/// Something that a script can name.
#[derive(Clone, Copy, Debug)]
pub enum Spot<'a> {
    /// By its name or its label.
    Gadget(&'a str),
    /// Of a window's board.
    Field(Cell),
}

/// What the screen remembers about an open window.
struct Layer {
    id: &'static str,
    rect: Rect,
    /// By gadget name.
    memories: HashMap<String, Memory>,
}

impl Layer {
    fn open<M>(window: &Window<'_, M>, screen: Rect) -> Layer {
        let (w, h) = (window.size.x + 2 * SIDE, window.size.y + TOP + BOTTOM);
        let centred = Rect::new((screen.w - w) / 2, (screen.h + TOP - h) / 2, w, h);
        let rect = if window.flags.contains(WindowFlags::TOP_LEFT) { centred.size() } else { centred };
        let mut layer = Layer { id: window.id, rect, memories: HashMap::new() };
        if let Some(name) = window.focus {
            layer.memories.entry(name.into()).or_default().focused = true;
        }
        layer
    }

    /// Where the window's own coordinates begin.
    fn origin(&self) -> Point {
        border::inside(self.rect).origin()
    }

    fn memory<M>(&mut self, gadget: &Gadget<'_, M>) -> &mut Memory {
        self.memories.entry(gadget.name.clone()).or_default()
    }

    fn locate<M>(&self, window: &Window<'_, M>, spot: Spot<'_>) -> Option<Rect> {
        let name = match spot {
            Spot::Field(cell) => {
                let grid = window.grid.filter(|grid| grid.contains(cell))?;
                return Some(grid.cell_rect(cell).offset(self.origin()));
            }
            Spot::Gadget(name) => name,
        };
        match window.gadgets.iter().find(|gadget| gadget.answers_to(name)) {
            Some(gadget) => Some(gadget.rect.offset(self.origin())),
            None if name.eq_ignore_ascii_case("close") && window.close.is_some() => {
                Some(SystemGadget::Close.rect(self.rect))
            }
            None if name.eq_ignore_ascii_case("depth") => Some(SystemGadget::Depth.rect(self.rect)),
            None => None,
        }
    }

    /// Gives the keyboard to the named string gadget, or takes it from all.
    fn set_focus(&mut self, gadget: Option<&str>) {
        for (name, memory) in &mut self.memories {
            memory.focused = gadget == Some(name);
        }
    }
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
    Inside,
    ScreenDepth,
}

/// Turns events into messages, and windows into pixels. Every method takes the windows that are open now, in the
/// order of their opening.
#[derive(Default)]
pub struct Screen {
    bounds: Rect,
    /// Back to front.
    layers: Vec<Layer>,
    active: Option<&'static str>,
    pointer: Point,
    hold: Option<Hold>,
    browsing: Option<Browsing>,
    /// Items that were picked and are still to be obeyed, by their menu's title and their label.
    picks: VecDeque<(&'static str, &'static str)>,
    /// The window that was active when a key last went down.
    last_key_window: Option<&'static str>,
    /// The left button is down with Ctrl, and so stands for the right.
    left_is_right: bool,
    clock: u32,
    last_press: Option<(u32, Point)>,
    /// Frames for which the background still flashes, as in DisplayBeep.
    beep: u32,
}

impl Screen {
    pub fn new(bounds: Rect) -> Screen {
        Screen { bounds, ..Screen::default() }
    }

    /// The message that an event gives rise to. Those of the menus come from [`Screen::next_pick`].
    pub fn handle<M: Clone>(&mut self, windows: &[Window<'_, M>], event: Event) -> Option<M> {
        self.arrange(windows);
        match event {
            Event::Key(key, qualifiers) => self.key(windows, key, qualifiers),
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
        let Some(Hold::Gadget { frames, .. }) = &mut self.hold else { return beep_ended };
        *frames += 1;
        let repeats = frames.is_multiple_of(FRAMES_A_REPEAT) && *frames / FRAMES_A_REPEAT > REPEATS_SKIPPED;
        if repeats {
            // Only scrollers repeat, and they have nothing to tell their owner.
            self.act_on_held(&windows(), Action::Repeat);
        }
        beep_ended || repeats
    }

    /// Whether menus are open or a window is being dragged, during which the Amiga held all drawing still.
    pub fn is_locked(&self) -> bool {
        self.browsing.is_some() || matches!(self.hold, Some(Hold::Title(_)))
    }

    /// The middle of something, in the last window that has it.
    pub fn locate<M>(&mut self, windows: &[Window<'_, M>], spot: Spot<'_>) -> Option<Point> {
        self.arrange(windows);
        let layer = |id| self.layers.iter().find(|layer| layer.id == id);
        windows.iter().rev().find_map(|window| layer(window.id)?.locate(window, spot)).map(Rect::centre)
    }

    /// Opens and closes layers to match `windows`.
    fn arrange<M>(&mut self, windows: &[Window<'_, M>]) {
        self.layers.retain(|layer| find(windows, layer.id).is_some());
        for window in windows {
            let fresh = Layer::open(window, self.bounds);
            let known = self.layers.iter().position(|layer| layer.id == window.id);
            let index = known.unwrap_or(self.layers.len());
            match known {
                Some(index) if self.layers[index].rect.size() == fresh.rect.size() => {}
                Some(index) => self.layers[index] = fresh,
                None => {
                    self.layers.push(fresh);
                    self.activate(Some(window.id));
                }
            }
            window.gadgets.iter().for_each(|gadget| gadget.refresh(self.layers[index].memory(gadget)));
        }
        if self.active.is_none_or(|id| find(windows, id).is_none() || is_blocked(windows, id)) {
            self.activate(windows.last().map(|window| window.id));
        }
    }

    /// Whatever was under way in the window that was active is dropped.
    fn activate(&mut self, id: Option<&'static str>) {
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
        let now = pointer - layer.origin() - gadget.rect.origin();
        let memory = layer.memory(gadget);
        memory.grip.get_or_insert(Grip { start: now, now }).now = now;
        gadget.react(action, memory)
    }
}

fn find<'w, 'a, M>(windows: &'w [Window<'a, M>], id: &str) -> Option<&'w Window<'a, M>> {
    windows.iter().find(|window| window.id == id)
}

/// Whether a modal window has been opened over this one.
fn is_blocked<M>(windows: &[Window<'_, M>], id: &str) -> bool {
    windows.iter().rev().take_while(|window| window.id != id).any(|window| window.flags.contains(WindowFlags::MODAL))
}
