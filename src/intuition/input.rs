//! Mouse and keyboard events, as the platform reports them.

use crate::graphics::Point;

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
}

bitflags::bitflags! {
    /// The modifier keys and other flags that accompany a key or button press.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Qualifiers: u8 {
        const SHIFT = 1;
        /// Ctrl, which stands in for the Amiga keys.
        const AMIGA = 2;
        /// The event is an auto-repeat of a held key.
        const REPEAT = 4;
        /// The press is the second of a double click. The screen sets this flag, so the platform need not.
        const DOUBLE = 8;
    }
}

/// A key on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A printable character, according to the keyboard layout.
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

/// A mouse, keyboard or focus event from the platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The pointer has moved to this pixel, which may lie outside the screen.
    Move(Point),
    /// The pointer has left the platform's window.
    Leave,
    /// The platform's window has lost the focus, so no release will arrive for a button that is down.
    FocusLost,
    Press(Button, Qualifiers),
    Release(Button),
    /// The wheel has turned one notch: -1 is away from the user, and 1 is towards the user.
    Wheel(i32),
    Key(Key, Qualifiers),
    /// A key that types a character other than an ASCII letter or digit, such as `з` or Shift+2's `"`. `shortcut` is
    /// the letter or digit that the key stands for as a shortcut.
    Foreign {
        letter: char,
        shortcut: char,
        qualifiers: Qualifiers,
    },
    /// A character from the clipboard. It is ignored unless a string gadget has the focus.
    Pasted(char),
}
