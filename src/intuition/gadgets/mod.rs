//! Gadgets in the style of the Amiga's GadTools library. Each kind has its own file.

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
    /// Options that control which input a gadget takes.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Flags: u8 {
        const DISABLED = 1;
        /// The gadget only displays something, so a click on it goes to the window.
        const READ_ONLY = 2;
        /// The gadget takes the keyboard focus when clicked.
        const TYPABLE = 4;
        /// The gadget leaves the arrow keys to the window.
        const MOUSE_ONLY = 8;
    }
}

/// A user action on a gadget. The pointer's position is in [`Memory::grip`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Press,
    Drag,
    /// The mouse button has been held for another tenth of a second.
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

/// The result of an action on a gadget, which [`Gadget`] converts to its owner's message.
pub(super) enum Report {
    Pushed,
    Level(usize),
    Picked(Pick),
    Edited(String),
}

/// The state of a left-button press on a gadget: where it began and where the pointer is, in the gadget's coordinates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grip {
    pub start: Point,
    pub now: Point,
}

/// The state that the screen keeps for a gadget, because the [`Gadget`] itself is rebuilt whenever it is needed.
#[derive(Debug, Default)]
pub(super) struct Memory {
    pub grip: Option<Grip>,
    pub focused: bool,
    /// The pointer's offset into the knob, while the knob is being dragged.
    knob_hold: Option<i32>,
    /// The index of the first visible row or character.
    first: usize,
    /// A list's length and selected row when it was last scrolled to show the selection.
    followed: Option<(usize, Option<usize>)>,
    cursor: usize,
    /// A string gadget's text as last seen. `original_text` is its text when it gained the keyboard focus.
    known_text: String,
    original_text: Option<String>,
}

impl Memory {
    /// Returns whether the press began in `part` and the pointer is currently in it.
    fn is_pressing(&self, part: Rect) -> bool {
        self.grip.is_some_and(|grip| part.contains(grip.start) && part.contains(grip.now))
    }
}

/// The behaviour of one kind of gadget. `body` is the gadget's rectangle, moved to the origin.
trait Class {
    fn paint(&self, canvas: &mut Canvas<'_>, body: Rect, memory: &Memory);

    fn react(&self, action: Action, body: Rect, memory: &mut Memory) -> Option<Report>;

    /// Updates `memory` to match the rebuilt gadget.
    fn refresh(&self, _body: Rect, _memory: &mut Memory) {}

    fn wants_key(&self, _key: Key, _qualifiers: Qualifiers, _memory: &Memory) -> bool {
        false
    }

    fn ghosted_area(&self, body: Rect) -> Rect {
        body
    }
}

/// A gadget that produces messages of type `M`. In a label, `_` precedes the shortcut letter.
pub struct Gadget<'a, M> {
    /// The gadget's position and size, relative to the window's interior.
    pub(super) rect: Rect,
    /// The name by which the screen and scripts identify the gadget. It must be unique within the window.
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

    /// Creates a gadget whose value is a number.
    fn levelled(rect: Rect, label: Label, class: impl Class + 'a, on_level: impl Fn(usize) -> M + 'a) -> Self {
        Gadget::new(rect, label, class, move |report| match report {
            Report::Level(level) => Some(on_level(level)),
            _ => None,
        })
    }

    /// Sets the gadget's name. Use it if the label is missing, changes, or does not identify the gadget.
    pub fn named(self, name: impl Into<String>) -> Self {
        Gadget { name: name.into(), ..self }
    }

    /// Disables and ghosts the gadget if `enabled` is false.
    pub fn enabled(mut self, enabled: bool) -> Self {
        self.flags.set(Flags::DISABLED, !enabled);
        self
    }

    /// Sets whether a list responds to the arrow keys. By default it does.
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

    /// Returns whether a script's `name` matches this gadget's name or label, ignoring ASCII case and trailing dots.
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

/// Returns `value + steps`, clamped to `0..=most`.
fn stepped(value: usize, steps: i32, most: usize) -> usize {
    value.saturating_add_signed(steps as isize).min(most)
}

/// Returns the direction in which to step through values: backwards if Shift is held.
fn direction(shift: bool) -> i32 {
    if shift { -1 } else { 1 }
}
