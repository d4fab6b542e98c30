//! GadTools' gadgets, one kind to a file.

mod button;
mod checkbox;
mod cycle;
mod label;
mod listview;
mod scroller;
mod slider;
mod string;
mod text_box;

pub use listview::{Pick, Row};

use super::bevel::ghost_gadget;
use super::{Key, Qualifiers};
use crate::graphics::{Canvas, Point, Rect};
use label::{Label, Place};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Flags: u8 {
        const DISABLED = 1;
        /// It only shows something, so a click on it belongs to the window.
        const READ_ONLY = 2;
        /// It takes the keyboard when clicked.
        const TYPABLE = 4;
        /// It leaves the arrow keys to the window.
        const MOUSE_ONLY = 8;
    }
}

/// What the user does to a gadget. The pointer's place is in [`Memory::grip`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Press,
    Drag,
    /// The button has been held for another tenth of a second.
    Repeat,
    Release {
        double_click: bool,
        shift: bool,
    },
    Wheel(i32),
    Shortcut {
        shift: bool,
    },
    Key(Key, Qualifiers),
}

/// What a gadget has to tell its owner.
pub(super) enum Report {
    Pushed,
    Level(usize),
    Picked(Pick),
    Edited(String),
}

/// The left button's hold on a gadget, in the gadget's coordinates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grip {
    pub start: Point,
    pub now: Point,
}

/// What the screen remembers about a gadget between one description of it and the next.
#[derive(Debug, Default)]
pub(super) struct Memory {
    pub grip: Option<Grip>,
    pub focused: bool,
    /// How far into a knob it was grabbed, while it is dragged.
    knob_hold: Option<i32>,
    /// The first row or character in view.
    first: usize,
    /// A list's length and selection when it was last scrolled to show the selection.
    followed: Option<(usize, Option<usize>)>,
    cursor: usize,
    /// A string gadget's text as it last knew it, and as it was when the gadget took the keyboard.
    known_text: String,
    original_text: Option<String>,
}

impl Memory {
    /// Whether the button went down in `part` and the pointer is there still, or again.
    fn is_pressing(&self, part: Rect) -> bool {
        self.grip.is_some_and(|grip| part.contains(grip.start) && part.contains(grip.now))
    }
}

/// A kind of gadget. `body` is its rectangle, moved to the origin.
trait Class {
    fn paint(&self, canvas: &mut Canvas<'_>, body: Rect, memory: &Memory);

    fn react(&self, action: Action, body: Rect, memory: &mut Memory) -> Option<Report>;

    /// Brings `memory` into line with a new description.
    fn refresh(&self, _body: Rect, _memory: &mut Memory) {}

    fn wants_key(&self, _key: Key, _qualifiers: Qualifiers, _memory: &Memory) -> bool {
        false
    }

    fn ghosted_area(&self, body: Rect) -> Rect {
        body
    }
}

/// A gadget that answers with messages of type `M`. In a label, `_` comes before the shortcut letter.
pub struct Gadget<'a, M> {
    /// Relative to the window's inside.
    pub(super) rect: Rect,
    /// Unique in its window: it is how the screen and scripts know the gadget.
    pub(super) name: String,
    pub(super) flags: Flags,
    label: Label,
    class: Box<dyn Class + 'a>,
    reply: Box<dyn Fn(Report) -> Option<M> + 'a>,
}

impl<'a, M: 'a> Gadget<'a, M> {
    fn new(rect: Rect, label: Label, class: impl Class + 'a, reply: impl Fn(Report) -> Option<M> + 'a) -> Self {
        let name = label.text.clone();
        Gadget { rect, name, flags: Flags::empty(), label, class: Box::new(class), reply: Box::new(reply) }
    }

    /// A gadget whose value is a number.
    fn levelled(rect: Rect, label: Label, class: impl Class + 'a, on_level: impl Fn(usize) -> M + 'a) -> Self {
        Gadget::new(rect, label, class, move |report| match report {
            Report::Level(level) => Some(on_level(level)),
            _ => None,
        })
    }

    /// Names a gadget whose label is missing, changes, or says too little.
    pub fn named(self, name: impl Into<String>) -> Self {
        Gadget { name: name.into(), ..self }
    }

    /// Ghosts the gadget unless `enabled`.
    pub fn enabled(mut self, enabled: bool) -> Self {
        self.flags.set(Flags::DISABLED, !enabled);
        self
    }

    /// Says whether a list answers to the arrow keys, as it does unless told otherwise.
    pub fn keyed(mut self, is_keyed: bool) -> Self {
        self.flags.set(Flags::MOUSE_ONLY, !is_keyed);
        self
    }

    pub fn map<N: 'a>(self, wrap: impl Fn(M) -> N + Copy + 'a) -> Gadget<'a, N> {
        let Gadget { rect, name, flags, label, class, reply } = self;
        Gadget { rect, name, flags, label, class, reply: Box::new(move |report| reply(report).map(wrap)) }
    }
}

impl<M> Gadget<'_, M> {
    pub(super) fn is_live(&self) -> bool {
        !self.flags.intersects(Flags::DISABLED | Flags::READ_ONLY)
    }

    pub(super) fn has_shortcut(&self, letter: char) -> bool {
        self.label.shortcut().is_some_and(|shortcut| shortcut.eq_ignore_ascii_case(&letter))
    }

    /// Whether a script means this gadget by `name`. Case and trailing dots do not count.
    pub(super) fn answers_to(&self, name: &str) -> bool {
        let same =
            |own: &String| own.trim_end_matches(['.', '…']).eq_ignore_ascii_case(name.trim_end_matches(['.', '…']));
        [&self.name, &self.label.text].into_iter().any(|own| !own.is_empty() && same(own))
    }

    pub(super) fn wants_key(&self, key: Key, qualifiers: Qualifiers, memory: &Memory) -> bool {
        !self.flags.contains(Flags::MOUSE_ONLY) && self.class.wants_key(key, qualifiers, memory)
    }

    pub(super) fn refresh(&self, memory: &mut Memory) {
        self.class.refresh(self.rect.size(), memory);
    }

    pub(super) fn react(&self, action: Action, memory: &mut Memory) -> Option<M> {
        self.is_live().then(|| self.class.react(action, self.rect.size(), memory)).flatten().and_then(&self.reply)
    }

    pub(super) fn paint(&self, canvas: &mut Canvas<'_>, memory: &Memory) {
        self.class.paint(&mut canvas.within(self.rect), self.rect.size(), memory);
        self.label.paint(canvas, self.rect);
        if self.flags.contains(Flags::DISABLED) {
            ghost_gadget(canvas, self.class.ghosted_area(self.rect));
        }
    }
}

/// `value` moved by `steps`, stopping at 0 and at `most`.
fn stepped(value: usize, steps: i32, most: usize) -> usize {
    value.saturating_add_signed(steps as isize).min(most)
}

/// Shift reverses whatever steps through values.
fn direction(shift: bool) -> i32 {
    if shift { -1 } else { 1 }
}
