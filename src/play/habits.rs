//! How the people at this program like to play. Each game remembers its own.

use serde::{Deserialize, Serialize};

use super::pace::Speed;
use super::view::TableView;
use crate::engine::Loudness;
use crate::game::{Rules, Session};
use crate::graphics::{Grid, Point, Rect};
use crate::intuition::{Gadget, Key, Window, WindowFlags};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Habits {
    pub speed: Speed,
    /// The characters say a line now and then.
    pub talk: bool,
    pub throw_by_hand: bool,
    pub coordinates: bool,
    pub move_list: bool,
    pub own_side_below: bool,
}

impl Default for Habits {
    fn default() -> Self {
        Habits {
            speed: Speed::default(),
            talk: true,
            throw_by_hand: false,
            coordinates: false,
            move_list: false,
            own_side_below: true,
        }
    }
}

impl Habits {
    /// The board as whoever is at this mouse likes to see it. Between two people here it stays as it is.
    pub fn grid<V: TableView>(self, session: &Session<V::Rules>) -> Grid {
        let is_alone_at =
            |top| session.game().rules().seats().into_iter().all(|seat| session.is_here(seat) == (seat == top));
        let top = V::TOP_SEAT.map(|top_seat| top_seat(session.game().rules()));
        Grid { is_upside_down: self.own_side_below && top.is_some_and(is_alone_at), ..V::GRID }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Message {
    Habits(Habits),
    Sound(Loudness),
    Close,
}

/// The Options window, whose gadgets take effect at once.
pub fn window<'a>(habits: Habits, sound: Loudness, has_die: bool) -> Window<'a, Message> {
    let at = |row: i32| Point::new(8, 6 + 15 * row);
    let switch = |row, label, is_on, set: fn(Habits, bool) -> Habits| {
        Gadget::checkbox(at(row), label, is_on, move |on| Message::Habits(set(habits, on)))
    };
    let on_volume = move |volume| Message::Sound(Loudness { muted: false, volume: volume as u8 });
    let volume = Rect::new(152, at(0).y, 72, 11);
    let mut gadgets = vec![
        Gadget::checkbox(at(0), "_Sound", !sound.muted, move |on| Message::Sound(Loudness { muted: !on, ..sound })),
        Gadget::slider(volume, "_Volume", sound.volume.min(Loudness::MOST).into(), Loudness::MOST.into(), on_volume),
        switch(1, "Opponents _talk", habits.talk, |habits, talk| Habits { talk, ..habits }).named("Talk"),
        switch(2, "_Coordinates", habits.coordinates, |habits, coordinates| Habits { coordinates, ..habits }),
    ];
    if has_die {
        let set = |habits, throw_by_hand| Habits { throw_by_hand, ..habits };
        gadgets.push(switch(3, "Throw the _die by hand", habits.throw_by_hand, set).named("Throw"));
    }
    let bottom = at(gadgets.len() as i32 - 1).y + 2;
    Window::new("options", "Options", 232, bottom + 18)
        .flags(WindowFlags::MODAL)
        .on_close(Message::Close)
        .on_key(Key::Return, Message::Close)
        .on_key(Key::Escape, Message::Close)
        .gadgets(gadgets)
        .gadgets([Gadget::button(Rect::new(84, bottom, 64, 14), "_OK", Message::Close)])
}
