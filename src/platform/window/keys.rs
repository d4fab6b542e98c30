//! Keyboard input for platforms without their own handler, such as macOS. It uses minifb's callback, because polling
//! loses quick taps.
//!
//! minifb reports a key, and then the character that it types. Text is taken from the character, which follows the
//! keyboard layout. Keys that type nothing are identified by their key code.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::{Duration, Instant};

use minifb::Key as HostKey;

use crate::intuition::{Event, Key, Qualifiers};

/// The shortest auto-repeat delay of any keyboard. A second press that comes sooner is a fast tap whose release minifb
/// dropped, not a repeat.
const REPEAT_DELAY: Duration = Duration::from_millis(120);

/// The Command keys. Shortcuts with Command follow the layout. With Ctrl, macOS reports no character, so those
/// shortcuts use the key's physical position.
const COMMAND: [HostKey; 2] = [HostKey::LeftSuper, HostKey::RightSuper];
/// The private-use characters that macOS reports for keys such as F2.
const FUNCTION_KEYS: RangeInclusive<char> = '\u{f700}'..='\u{f8ff}';

#[derive(Default)]
struct Keyboard {
    held: Vec<HostKey>,
    queue: Vec<Event>,
    /// Whether the last key press is already in the queue, so that its character must not be queued too.
    spoken_for: bool,
    focused: bool,
    /// The time of the last key press, and whether it was an auto-repeat.
    last_press: Option<(Instant, bool)>,
}

/// A shared handle to the keyboard state and the event queue, which minifb's input callback updates.
#[derive(Clone, Default)]
pub struct Keys(Rc<RefCell<Keyboard>>);

impl Keys {
    pub fn attach(window: &mut minifb::Window) -> Keys {
        let keys = Keys::default();
        window.set_input_callback(Box::new(keys.clone()));
        keys
    }

    pub fn drain(&self) -> Vec<Event> {
        std::mem::take(&mut self.0.borrow_mut().queue)
    }

    pub fn qualifiers(&self) -> Qualifiers {
        self.0.borrow().qualifiers()
    }

    /// Records the focus. Losing it releases all keys, since a release in another window is never reported.
    pub fn note_focus(&self, focused: bool) {
        let mut keyboard = self.0.borrow_mut();
        if std::mem::replace(&mut keyboard.focused, focused) && !focused {
            keyboard.held.clear();
            keyboard.queue.push(Event::FocusLost);
        }
    }

    /// Corrects the held keys, given the qualifiers that the system says are `down`. macOS does not report the release
    /// of Command after Command+Tab.
    #[cfg(any(test, target_os = "macos"))]
    pub fn note_qualifiers(&self, down: Qualifiers) {
        let mut keyboard = self.0.borrow_mut();
        if !down.contains(keyboard.qualifiers()) {
            keyboard.held.retain(|&key| qualifier(key).intersects(down));
        }
    }
}

fn qualifier(key: HostKey) -> Qualifiers {
    match key {
        HostKey::LeftShift | HostKey::RightShift => Qualifiers::SHIFT,
        HostKey::LeftCtrl | HostKey::RightCtrl | HostKey::LeftSuper | HostKey::RightSuper => Qualifiers::AMIGA,
        _ => Qualifiers::empty(),
    }
}

impl Keyboard {
    fn qualifiers(&self) -> Qualifiers {
        self.held.iter().copied().map(qualifier).collect()
    }

    /// Returns the qualifiers for the last key press, including the repeat flag.
    fn key_qualifiers(&self) -> Qualifiers {
        let mut qualifiers = self.qualifiers();
        qualifiers.set(Qualifiers::REPEAT, matches!(self.last_press, Some((_, true))));
        qualifiers
    }
}

impl minifb::InputCallback for Keys {
    fn set_key_state(&mut self, host_key: HostKey, down: bool) {
        let mut keyboard = self.0.borrow_mut();
        let was_held = keyboard.held.contains(&host_key);
        keyboard.held.retain(|&held| held != host_key);
        keyboard.spoken_for = false;
        // macOS reports no key releases while Command is down.
        if was_held && !down && COMMAND.contains(&host_key) {
            keyboard.held.clear();
        }
        if down {
            keyboard.held.push(host_key);
            let is_repeat = was_held
                && keyboard.last_press.is_some_and(|(then, repeated)| repeated || then.elapsed() >= REPEAT_DELAY);
            keyboard.last_press = Some((Instant::now(), is_repeat));
            let qualifiers = keyboard.key_qualifiers();
            let shortcut = if qualifiers.contains(Qualifiers::AMIGA) { letter_or_digit(host_key) } else { None };
            if let Some(key) = command_key(host_key).or(shortcut) {
                keyboard.queue.push(Event::Key(key, qualifiers));
                keyboard.spoken_for = true;
            }
        } else {
            keyboard.last_press = None;
        }
    }

    fn add_char(&mut self, code: u32) {
        let mut keyboard = self.0.borrow_mut();
        let (qualifiers, spoken_for) = (keyboard.key_qualifiers(), std::mem::take(&mut keyboard.spoken_for));
        match (char::from_u32(code), keyboard.queue.last_mut()) {
            // Ctrl with a letter types a control code, which follows the layout, unlike minifb's key name.
            (Some('\x01'..='\x1a'), Some(Event::Key(Key::Char(letter @ 'a'..='z'), _))) if spoken_for => {
                *letter = char::from(b'a' + code as u8 - 1);
            }
            (Some(typed), Some(Event::Key(Key::Char(letter), _))) if spoken_for && typed.is_ascii_alphabetic() => {
                *letter = typed.to_ascii_lowercase();
            }
            (Some(letter), _) if !spoken_for && !letter.is_control() && !FUNCTION_KEYS.contains(&letter) => {
                keyboard.queue.push(Event::Key(Key::Char(letter), qualifiers));
            }
            _ => {}
        }
    }
}

fn letter_or_digit(key: HostKey) -> Option<Key> {
    // minifb numbers the keys `Key0` to `Z` from 0 to 35, like the digits of base 36.
    char::from_digit(key as u32, 36).map(Key::Char)
}

fn command_key(key: HostKey) -> Option<Key> {
    Some(match key {
        HostKey::Enter | HostKey::NumPadEnter => Key::Return,
        HostKey::Escape => Key::Escape,
        HostKey::Tab => Key::Tab,
        HostKey::Backspace => Key::Backspace,
        HostKey::Delete => Key::Delete,
        HostKey::Left => Key::Left,
        HostKey::Right => Key::Right,
        HostKey::Up => Key::Up,
        HostKey::Down => Key::Down,
        HostKey::Home => Key::Home,
        HostKey::End => Key::End,
        HostKey::PageUp => Key::PageUp,
        HostKey::PageDown => Key::PageDown,
        HostKey::F1 => Key::Help,
        HostKey::F10 | HostKey::Menu => Key::Menu,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use minifb::InputCallback;

    use super::*;

    fn tap(keys: &mut Keys, key: HostKey, character: char) -> Vec<Event> {
        keys.set_key_state(key, true);
        keys.add_char(character.into());
        keys.set_key_state(key, false);
        keys.drain()
    }

    #[test]
    fn each_tap_is_one_event_and_letters_follow_the_layout() {
        let mut keys = Keys::default();
        assert_eq!(tap(&mut keys, HostKey::Enter, '\r'), [Event::Key(Key::Return, Qualifiers::empty())]);
        assert_eq!(tap(&mut keys, HostKey::Semicolon, 'ö'), [Event::Key(Key::Char('ö'), Qualifiers::empty())]);
        keys.set_key_state(HostKey::LeftCtrl, true);
        assert_eq!(tap(&mut keys, HostKey::Y, '\x1a'), [Event::Key(Key::Char('z'), Qualifiers::AMIGA)]);
        assert_eq!(tap(&mut keys, HostKey::Key1, '1'), [Event::Key(Key::Char('1'), Qualifiers::AMIGA)]);
    }

    #[test]
    fn on_a_mac_command_follows_the_layout_option_types_and_function_keys_do_not() {
        let mut keys = Keys::default();
        assert_eq!(tap(&mut keys, HostKey::F2, '\u{f705}'), []);
        keys.set_key_state(HostKey::LeftAlt, true);
        assert_eq!(tap(&mut keys, HostKey::L, '@'), [Event::Key(Key::Char('@'), Qualifiers::empty())]);
        keys.set_key_state(HostKey::LeftAlt, false);
        keys.set_key_state(HostKey::LeftSuper, true);
        assert_eq!(tap(&mut keys, HostKey::Y, 'z'), [Event::Key(Key::Char('z'), Qualifiers::AMIGA)]);
    }

    #[test]
    fn losing_the_focus_lets_go_of_held_keys() {
        let mut keys = Keys::default();
        keys.note_focus(true);
        keys.set_key_state(HostKey::LeftCtrl, true);
        keys.note_focus(false);
        assert_eq!((keys.qualifiers(), keys.drain()), (Qualifiers::empty(), vec![Event::FocusLost]));
    }

    #[test]
    fn a_command_key_whose_release_never_came_is_let_go_when_the_system_says_that_it_is_up() {
        let mut keys = Keys::default();
        keys.set_key_state(HostKey::LeftSuper, true);
        keys.note_qualifiers(Qualifiers::AMIGA | Qualifiers::SHIFT);
        assert_eq!(keys.qualifiers(), Qualifiers::AMIGA);
        keys.note_qualifiers(Qualifiers::empty());
        assert_eq!(tap(&mut keys, HostKey::Q, 'q'), [Event::Key(Key::Char('q'), Qualifiers::empty())]);
    }
}
