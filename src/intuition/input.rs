//! What the user does, as a host reports it.

use crate::graphics::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Qualifiers: u8 {
        const SHIFT = 1;
        /// Ctrl, which stands in for the Amiga keys.
        const AMIGA = 2;
        /// The key has been held, not pressed again.
        const REPEAT = 4;
        /// The press is the second of a double click. A screen finds that out for itself.
        const DOUBLE = 8;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A printable character, as the keyboard's layout gives it.
    Char(char),
    Return,
    Escape,
    Tab,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    /// F1.
    Help,
    /// F10.
    Menu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The pointer is at this pixel, which may lie outside the screen.
    Move(Point),
    /// The pointer has left the host's window.
    Leave,
    /// Another of the host's windows has taken over, so no release will come for a button that is down.
    FocusLost,
    Press(Button, Qualifiers),
    Release(Button),
    /// One notch: -1 is away from the user, 1 towards.
    Wheel(i32),
    Key(Key, Qualifiers),
    /// A key whose letter is no shortcut, like `з` or Shift+2's `"`, with the one that it stands for.
    Foreign {
        letter: char,
        shortcut: char,
        qualifiers: Qualifiers,
    },
    /// A character from the clipboard, which only a string gadget takes.
    Pasted(char),
}
