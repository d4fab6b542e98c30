//! A gadget's label, with its underlined shortcut.

use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::{self, CELL};

/// The position of a label relative to its gadget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Inside,
    Left,
    Right,
}

/// A gadget's label: its text, its position and its optional shortcut letter.
pub(super) struct Label {
    pub text: String,
    place: Place,
    /// The index of the shortcut character in `text`.
    underlined: Option<usize>,
}

impl Label {
    /// Creates a label from `marked`, in which `_` precedes the shortcut letter, if there is one.
    pub fn new(marked: &str, place: Place) -> Label {
        Label { text: marked.replacen('_', "", 1), place, underlined: marked.chars().position(|c| c == '_') }
    }

    pub fn none() -> Label {
        Label::new("", Place::Inside)
    }

    pub fn shortcut(&self) -> Option<char> {
        self.text.chars().nth(self.underlined?)
    }

    pub fn paint(&self, canvas: &mut Canvas<'_>, gadget: Rect) {
        let centred = text::centred(gadget, &self.text);
        let x = match self.place {
            Place::Inside => centred.x,
            Place::Left => gadget.x - 8 - text::width(&self.text),
            Place::Right => gadget.right() + 7,
        };
        canvas.text(Point::new(x, centred.y), &self.text, Pen::BLACK);
        if let Some(index) = self.underlined {
            canvas.fill(Rect::new(x + index as i32 * CELL, centred.y + 7, CELL, 1), Pen::BLACK);
        }
    }
}
