//! Routes key presses. The order of priority is: open menus, a gadget that wants the key, a shortcut, the window.

use super::{Layer, OpenMenus, Screen};
use crate::intuition::gadgets::{Action, Flags};
use crate::intuition::{Input, Key, Qualifiers, Window};

impl Screen {
    pub(super) fn is_typing<M>(&mut self, windows: &[Window<'_, M>]) -> bool {
        let has_focus = |(window, layer): (&Window<'_, M>, &mut Layer)| {
            window.gadgets.iter().any(|gadget| gadget.is_live() && layer.memory(gadget).focused)
        };
        self.browsing.is_none() && self.active(windows).is_some_and(has_focus)
    }

    /// Handles an `Event::Foreign` as `letter` if the user is typing or the window accepts it, and else as `shortcut`.
    pub(super) fn foreign_key<M: Clone>(
        &mut self,
        windows: &[Window<'_, M>],
        letter: char,
        shortcut: char,
        qualifiers: Qualifiers,
    ) -> Option<M> {
        let is_heard = |(window, _): (&Window<'_, M>, _)| {
            letter.is_ascii() && window.handle(Input::Key(Key::Char(letter), qualifiers)).is_some()
        };
        let is_meant = self.is_typing(windows) || self.active(windows).is_some_and(is_heard);
        self.key(windows, Key::Char(if is_meant { letter } else { shortcut }), qualifiers)
    }

    pub(super) fn key<M: Clone>(
        &mut self,
        windows: &[Window<'_, M>],
        key: Key,
        mut qualifiers: Qualifiers,
    ) -> Option<M> {
        // Auto-repeat may step and type, but must not confirm or cancel anything, or carry over into another window.
        if qualifiers.contains(Qualifiers::REPEAT) {
            let decides = matches!(key, Key::Return | Key::Escape | Key::Menu | Key::Help | Key::Char(' '));
            if decides || self.last_key_window != self.active {
                return None;
            }
            qualifiers.remove(Qualifiers::REPEAT);
        }
        self.last_key_window = self.active;
        if self.browsing.is_some() {
            self.browse_by_key(windows, key);
            return None;
        }
        if key == Key::Menu {
            self.open_menus(windows, OpenMenus::from_keyboard());
            return None;
        }
        if (key, qualifiers) == (Key::Char('v'), Qualifiers::AMIGA) && self.is_typing(windows) {
            self.wants_paste = true;
            return None;
        }
        let (window, layer) = self.active(windows)?;
        deliver(window, layer, key, qualifiers).or_else(|| self.frame_key(windows, key, qualifiers))
    }
}

fn deliver<M: Clone>(window: &Window<'_, M>, layer: &mut Layer, key: Key, qualifiers: Qualifiers) -> Option<M> {
    let live = || window.gadgets.iter().filter(|gadget| gadget.is_live());
    let shift = qualifiers.contains(Qualifiers::SHIFT);
    let takers = live().filter(|gadget| gadget.wants_key(key, qualifiers, layer.memory(gadget)));
    if let Some(gadget) = takers.max_by_key(|gadget| gadget.flags.contains(Flags::TYPABLE)) {
        return gadget.react(Action::Key(key, qualifiers), layer.memory(gadget));
    }
    match key {
        Key::Char(letter) if qualifiers.contains(Qualifiers::AMIGA) => {
            let mut items = window.menus.iter().flat_map(|menu| &menu.items).filter(|item| item.has_shortcut(letter));
            if let Some(item) = items.next() {
                debug_assert!(items.next().is_none(), "two items have the shortcut {letter}");
                return item.message.clone();
            }
        }
        Key::Char(letter) => match live().find(|gadget| gadget.has_shortcut(letter)) {
            Some(gadget) if gadget.flags.contains(Flags::TYPABLE) => layer.set_focus(Some(&gadget.name)),
            Some(gadget) => return gadget.react(Action::Shortcut { shift }, layer.memory(gadget)),
            None => {}
        },
        Key::Tab => {
            let fields: Vec<_> = live().filter(|gadget| gadget.flags.contains(Flags::TYPABLE)).collect();
            let focused = fields.iter().position(|field| layer.memory(field).focused);
            let next = focused.map_or(0, |index| (index + if shift { fields.len() - 1 } else { 1 }) % fields.len());
            layer.set_focus(fields.get(next).map(|field| field.name.as_str()));
        }
        Key::Return => layer.set_focus(window.focus),
        _ => {}
    }
    window.handle(Input::Key(key, qualifiers))
}
