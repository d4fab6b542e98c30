//! Keyboard input on X11, translated with the server's XKB tables.
//!
//! minifb sees only the unshifted level of the first layout, and Xlib's dead key tables take longer to load than the
//! whole program.

use std::error::Error;

use x11rb::protocol::xkb::{self, ConnectionExt, KeySymMap, KeyType, MapPart};
use x11rb::protocol::xproto::KeyButMask;
use x11rb::rust_connection::RustConnection;
use xkeysym::{Keysym, key};

use super::compose::Composer;
use crate::intuition::{Event, Key, Qualifiers};

const DEVICE: xkb::DeviceSpec = 0x100;

/// The rows of a US keyboard, each with the key code of its first key.
const POSITIONS: [(u8, &str); 4] = [(10, "1234567890"), (24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")];

/// The keyboard layout, and the state needed to translate key codes into events.
#[derive(Default)]
pub struct Keyboard {
    first_code: u8,
    types: Vec<KeyType>,
    keys: Vec<KeySymMap>,
    /// The code of the last key pressed, while it is still down.
    held: Option<u8>,
    composer: Composer,
}

impl Keyboard {
    pub fn attach(x: &RustConnection) -> Result<Keyboard, Box<dyn Error>> {
        x.xkb_use_extension(1, 0)?.reply()?;
        // Without detectable auto-repeat, a held key looks like a series of separate taps.
        let (flag, none) = (xkb::PerClientFlag::DETECTABLE_AUTO_REPEAT, xkb::BoolCtrl::default());
        x.xkb_per_client_flags(DEVICE, flag, flag, none, none, none)?.reply()?;
        let (changes, parts) =
            (xkb::EventType::NEW_KEYBOARD_NOTIFY | xkb::EventType::MAP_NOTIFY, MapPart::KEY_TYPES | MapPart::KEY_SYMS);
        x.xkb_select_events(DEVICE, xkb::EventType::default(), changes, parts, parts, &xkb::SelectEventsAux::new())?;
        let mut keyboard = Keyboard::default();
        keyboard.read_layout(x)?;
        Ok(keyboard)
    }

    pub fn read_layout(&mut self, x: &RustConnection) -> Result<(), Box<dyn Error>> {
        let (parts, none) = (MapPart::KEY_TYPES | MapPart::KEY_SYMS, MapPart::default());
        let layout = x
            .xkb_get_map(DEVICE, parts, none, 0, 0, 0, 0, 0, 0, 0, 0, xkb::VMod::default(), 0, 0, 0, 0, 0, 0)?
            .reply()?;
        self.first_code = layout.first_key_sym;
        (self.types, self.keys) = (layout.map.types_rtrn.unwrap_or_default(), layout.map.syms_rtrn.unwrap_or_default());
        Ok(())
    }

    /// Looks up a key's symbol. `group` selects one of the layouts that are configured at the same time.
    fn symbol(&self, code: u8, group: usize, modifiers: u16) -> Option<Keysym> {
        let key = self.keys.get(usize::from(code.checked_sub(self.first_code)?))?;
        let group = group.checked_rem(usize::from(key.group_info & 0xF))?;
        let kind = self.types.get(usize::from(*key.kt_index.get(group)?))?;
        let counted = modifiers & u16::from(kind.mods_mask);
        let entry = kind.map.iter().position(|entry| entry.active && u16::from(entry.mods_mask) == counted);
        let level = entry.map_or(0, |nth| kind.map[nth].level);
        let symbol = Keysym::new(*key.syms.get(group * usize::from(key.width) + usize::from(level))?);
        // Caps Lock capitalises a letter whose key does not itself use that modifier, such as the French `é`.
        let preserved = entry.and_then(|nth| kind.preserve.get(nth)).map_or(0, |preserved| preserved.mask.into());
        let is_locked = modifiers & !(counted & !preserved) & u16::from(KeyButMask::LOCK) != 0;
        let capital = symbol.key_char().map(char::to_uppercase).filter(|capital| is_locked && capital.len() == 1);
        let capital =
            capital.and_then(|mut capital| capital.next()).filter(|&capital| Some(capital) != symbol.key_char());
        Some(capital.map_or(symbol, Keysym::from_char))
    }

    /// Returns the Latin letter or the digit that a key stands for in shortcuts. Tries the current layout, then the
    /// other layouts, then the key's position on a US keyboard.
    fn shortcut(&self, code: u8, group: usize) -> Option<char> {
        let symbols =
            [group, 0, 1, 2, 3].into_iter().flat_map(|group| [0, 1].map(|shift| self.symbol(code, group, shift)));
        let letters: Vec<char> = symbols.filter_map(|symbol| symbol?.key_char()).collect();
        let by_place = || POSITIONS.iter().find_map(|&(first, row)| row.chars().nth(code.checked_sub(first)?.into()));
        let by_layout =
            letters.iter().copied().find(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase());
        let is_foreign = letters.first().is_some_and(|letter| !letter.is_ascii());
        // The position is used for a non-ASCII key, or if no key has that letter: a Greek layout has `;` in place of Q.
        // A French layout has `,` in place of M, but has an M elsewhere.
        let is_missing = |letter| !self.keys.iter().any(|key| key.syms.contains(&Keysym::from_char(letter).raw()));
        by_layout.or_else(|| by_place().filter(|&letter| is_foreign || is_missing(letter)))
    }

    /// Records the release of a key. `None` releases all keys, as when the window loses the focus.
    pub fn release(&mut self, code: Option<u8>) {
        if code.is_none() || code == self.held {
            self.held = None;
        }
    }

    pub fn press(&mut self, code: u8, state: KeyButMask) -> Option<Event> {
        let mut qualifiers = qualifiers(state);
        qualifiers.set(Qualifiers::REPEAT, self.held.replace(code) == Some(code));
        let group = usize::from(u16::from(state) >> 13 & 3);
        let symbol = self.symbol(code, group, u16::from(state) & 0xFF)?;
        if let Some(key) = command_key(symbol) {
            self.composer = Composer::Idle;
            return Some(Event::Key(key, qualifiers));
        }
        let shortcut = self.shortcut(code, group);
        if qualifiers.contains(Qualifiers::AMIGA) {
            return Some(Event::Key(Key::Char(shortcut.or(symbol.key_char())?), qualifiers));
        }
        let (stands_alone, letter) = (self.composer.is_idle(), self.composer.press(symbol)?);
        Some(match shortcut {
            Some(shortcut) if stands_alone && !letter.is_ascii_alphanumeric() => {
                Event::Foreign { letter, shortcut, qualifiers }
            }
            _ => Event::Key(Key::Char(letter), qualifiers),
        })
    }
}

pub fn qualifiers(state: KeyButMask) -> Qualifiers {
    let mut qualifiers = Qualifiers::empty();
    qualifiers.set(Qualifiers::SHIFT, state.contains(KeyButMask::SHIFT));
    qualifiers.set(Qualifiers::AMIGA, state.contains(KeyButMask::CONTROL));
    qualifiers
}

fn command_key(symbol: Keysym) -> Option<Key> {
    Some(match symbol.raw() {
        key::Return | key::KP_Enter => Key::Return,
        key::Escape => Key::Escape,
        key::Tab | key::ISO_Left_Tab => Key::Tab,
        key::BackSpace => Key::Backspace,
        key::Delete | key::KP_Delete => Key::Delete,
        key::Left | key::KP_Left => Key::Left,
        key::Right | key::KP_Right => Key::Right,
        key::Up | key::KP_Up => Key::Up,
        key::Down | key::KP_Down => Key::Down,
        key::Home | key::KP_Home => Key::Home,
        key::End | key::KP_End => Key::End,
        key::Page_Up | key::KP_Page_Up => Key::PageUp,
        key::Page_Down | key::KP_Page_Down => Key::PageDown,
        key::F1 | key::Help => Key::Help,
        key::F10 | key::Menu => Key::Menu,
        _ => return None,
    })
}
