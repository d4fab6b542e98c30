//! Handles the mouse and the keyboard while the menus are open.

use super::Screen;
use crate::graphics::Point;
use crate::intuition::menu::Strip;
use crate::intuition::{Button, Event, Key, Window};

/// The state of the open menus: the current menu and item, and the items picked so far.
#[derive(Default)]
pub(super) struct OpenMenus {
    pub menu: Option<usize>,
    pub item: Option<usize>,
    /// Whether the menus stay open with no button held, for touchpads and the keyboard.
    sticky: bool,
    /// The items picked so far, as (menu, item). Left clicks can pick several while the right button is held.
    picked: Vec<(usize, usize)>,
}

impl OpenMenus {
    pub fn held() -> OpenMenus {
        OpenMenus::default()
    }

    pub fn sticky() -> OpenMenus {
        OpenMenus { sticky: true, ..OpenMenus::default() }
    }

    pub fn from_keyboard() -> OpenMenus {
        OpenMenus { menu: Some(0), ..OpenMenus::sticky() }
    }

    fn point_at<M>(&mut self, strip: &Strip<'_, M>, pointer: Point) {
        self.menu = strip.title_at(pointer).or(self.menu);
        self.item = self.menu.and_then(|menu| strip.item_at(menu, pointer));
    }

    fn pick(&mut self) {
        self.picked.extend(self.menu.zip(self.item).filter(|pick| !self.picked.contains(pick)));
    }

    /// Moves the highlight to the next or previous enabled item, wrapping around.
    fn step<M>(&mut self, strip: &Strip<'_, M>, forwards: bool) {
        let items = &strip.menus[*self.menu.get_or_insert(0)].items;
        let mut enabled: Vec<usize> = (0..items.len()).filter(|&item| items[item].message.is_some()).collect();
        if !forwards {
            enabled.reverse();
        }
        let next = enabled.iter().position(|&item| Some(item) == self.item).map_or(0, |place| place + 1);
        self.item = enabled.get(next).or(enabled.first()).copied();
    }
}

impl Screen {
    pub(super) fn open_menus<M>(&mut self, windows: &[Window<'_, M>], mut browsing: OpenMenus) {
        let Some((window, _)) = self.active(windows).filter(|(window, _)| !window.menus.is_empty()) else { return };
        if browsing.menu.is_none() {
            browsing.point_at(&Strip { menus: &window.menus, style: self.style }, self.pointer);
        }
        self.let_go();
        self.browsing = Some(browsing);
    }

    pub(super) fn browse_by_mouse<M>(&mut self, windows: &[Window<'_, M>], event: Event) {
        let pointer = self.pointer;
        self.browse(windows, |browsing, strip| {
            let done = match event {
                Event::Move(_) => {
                    browsing.point_at(strip, pointer);
                    return false;
                }
                Event::Release(Button::Right) => true,
                Event::Release(Button::Left) => browsing.sticky && browsing.item.is_some(),
                Event::Press(button, _) if browsing.sticky => {
                    browsing.point_at(strip, pointer);
                    browsing.sticky = button == Button::Left;
                    return browsing.item.is_none() && strip.title_at(pointer).is_none();
                }
                Event::Press(Button::Left, _) => {
                    browsing.pick();
                    false
                }
                _ => false,
            };
            if done {
                browsing.pick();
            }
            done
        });
    }

    pub(super) fn browse_by_key<M>(&mut self, windows: &[Window<'_, M>], key: Key) {
        self.browse(windows, |browsing, strip| {
            let count = strip.menus.len();
            match key {
                Key::Left | Key::Right => {
                    let step = if key == Key::Left { count - 1 } else { 1 };
                    (browsing.menu, browsing.item) =
                        (Some(browsing.menu.map_or(0, |menu| (menu + step) % count)), None);
                }
                Key::Up | Key::Down => browsing.step(strip, key == Key::Down),
                Key::Return => browsing.pick(),
                _ => {}
            }
            matches!(key, Key::Return | Key::Escape | Key::Menu)
        });
    }

    /// Runs `react` on the open menus. If it returns `true`, closes them and queues the picked items.
    fn browse<M>(&mut self, windows: &[Window<'_, M>], react: impl FnOnce(&mut OpenMenus, &Strip<'_, M>) -> bool) {
        let (Some(mut browsing), Some((window, _))) = (self.browsing.take(), self.active(windows)) else { return };
        if !react(&mut browsing, &Strip { menus: &window.menus, style: self.style }) {
            self.browsing = Some(browsing);
            return;
        }
        for (menu, item) in browsing.picked {
            if let Some(menu) = window.menus.get(menu)
                && let Some(item) = menu.items.get(item)
            {
                self.picks.push_back((menu.title, item.label));
            }
        }
    }

    pub fn has_picks(&self) -> bool {
        !self.picks.is_empty()
    }

    /// Removes the next picked item from the queue and returns its message. Returns `None` if the item has gone or is
    /// disabled, which an earlier pick may have caused.
    pub fn next_pick<M: Clone>(&mut self, windows: &[Window<'_, M>]) -> Option<M> {
        self.arrange(windows);
        let (title, label) = self.picks.pop_front()?;
        let menu = self.active(windows)?.0.menus.iter().find(|menu| menu.title == title)?;
        menu.items.iter().find(|item| item.label == label)?.message.clone()
    }
}
