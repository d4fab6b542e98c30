//! Keyboard input from window messages. Windows reports a key, and then the character that it types.

use windows_sys::Win32::Foundation::LPARAM;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{self as vk, GetKeyState, VIRTUAL_KEY};
use windows_sys::Win32::UI::WindowsAndMessaging::{WM_CHAR, WM_KEYDOWN, WM_SYSKEYDOWN};

use super::Message;
use crate::intuition::{Event, Key, Qualifiers};

pub const MESSAGES: [u32; 3] = [WM_KEYDOWN, WM_SYSKEYDOWN, WM_CHAR];

/// The bit in a key message's `lparam` that says that the key was already down.
const REPEATED: LPARAM = 1 << 30;

/// The state needed to translate key and character messages into events.
#[derive(Default)]
pub struct Keyboard {
    /// The Latin letter or the digit of the last key's virtual-key code. Every layout assigns such codes to its keys.
    shortcut: Option<char>,
    /// A UTF-16 high surrogate that is waiting for the second half of its character.
    surrogate: Option<u16>,
}

/// The modifier keys that are held down.
#[derive(Clone, Copy)]
pub struct Held {
    shift: bool,
    ctrl: bool,
    alt: bool,
}

impl Held {
    /// Returns the modifier keys as they were at the time of the message being processed.
    pub fn now() -> Held {
        // SAFETY: `GetKeyState` takes no pointer.
        let is_down = |key: VIRTUAL_KEY| unsafe { GetKeyState(key.into()) < 0 };
        Held { shift: is_down(vk::VK_SHIFT), ctrl: is_down(vk::VK_CONTROL), alt: is_down(vk::VK_MENU) }
    }

    pub fn qualifiers(self) -> Qualifiers {
        let mut qualifiers = Qualifiers::empty();
        qualifiers.set(Qualifiers::SHIFT, self.shift);
        // Windows reports AltGr as Ctrl with Alt, which must not count as a shortcut.
        qualifiers.set(Qualifiers::AMIGA, self.ctrl && !self.alt);
        qualifiers
    }
}

impl Keyboard {
    pub fn handle(&mut self, Message { kind, wparam, lparam, held }: Message) -> Option<Event> {
        let (code, mut qualifiers) = (wparam as u16, held.qualifiers());
        qualifiers.set(Qualifiers::REPEAT, lparam & REPEATED != 0);
        match kind {
            WM_KEYDOWN => self.press(code, held, qualifiers),
            WM_SYSKEYDOWN if code == vk::VK_F10 => Some(Event::Key(Key::Menu, qualifiers)),
            WM_CHAR => self.character(code, qualifiers),
            _ => None,
        }
    }

    fn press(&mut self, code: VIRTUAL_KEY, held: Held, qualifiers: Qualifiers) -> Option<Event> {
        let is_named = matches!(code, vk::VK_0..=vk::VK_9 | vk::VK_A..=vk::VK_Z) && !held.alt;
        self.shortcut = is_named.then(|| char::from(code as u8).to_ascii_lowercase());
        let key = match (command_key(code), self.shortcut) {
            (Some(key), _) => key,
            (None, Some(shortcut)) if qualifiers.contains(Qualifiers::AMIGA) => Key::Char(shortcut),
            (None, _) => return None,
        };
        Some(Event::Key(key, qualifiers))
    }

    fn character(&mut self, unit: u16, qualifiers: Qualifiers) -> Option<Event> {
        let Some(Ok(letter)) = char::decode_utf16(self.surrogate.take().into_iter().chain([unit])).last() else {
            self.surrogate = Some(unit);
            return None;
        };
        match self.shortcut {
            // Control keys and shortcuts were already reported when the key went down.
            _ if letter.is_control() || qualifiers.contains(Qualifiers::AMIGA) => None,
            Some(shortcut) if !letter.is_ascii_alphanumeric() => Some(Event::Foreign { letter, shortcut, qualifiers }),
            _ => Some(Event::Key(Key::Char(letter), qualifiers)),
        }
    }
}

fn command_key(code: VIRTUAL_KEY) -> Option<Key> {
    Some(match code {
        vk::VK_RETURN => Key::Return,
        vk::VK_ESCAPE => Key::Escape,
        vk::VK_TAB => Key::Tab,
        vk::VK_BACK => Key::Backspace,
        vk::VK_DELETE => Key::Delete,
        vk::VK_LEFT => Key::Left,
        vk::VK_RIGHT => Key::Right,
        vk::VK_UP => Key::Up,
        vk::VK_DOWN => Key::Down,
        vk::VK_HOME => Key::Home,
        vk::VK_END => Key::End,
        vk::VK_PRIOR => Key::PageUp,
        vk::VK_NEXT => Key::PageDown,
        vk::VK_F1 => Key::Help,
        vk::VK_APPS => Key::Menu,
        _ => return None,
    })
}
