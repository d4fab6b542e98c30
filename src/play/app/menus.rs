//! The menus and buttons that the program adds to a game's own windows.

use crate::graphics::Rect;
use crate::intuition::layout::{GADGET_HEIGHT, row};
use crate::intuition::{Item, Key, Menu, Window};
use crate::play::command::Command;
use crate::play::dialogs::{join, ladder, options};
use crate::play::look::TableView;
use crate::play::message::{Message, button};
use crate::play::profile::{Preferences, Profile, Speed};

/// Adds the bottom row of buttons to the lobby's requester. `wrap` makes the window's messages of ours.
pub fn with_lobby_buttons<'a, V: TableView, M: Clone + 'a>(
    window: Window<'a, M>,
    can_play: bool,
    can_resume: bool,
    wrap: fn(Message<V>) -> M,
) -> Window<'a, M> {
    let area = Rect::new(4, window.size().y - GADGET_HEIGHT - 2, window.size().x - 8, GADGET_HEIGHT);
    let [play, resume, games, open, join, help] = row(area, [44, 58, 50, 50, 50, 42]);
    let buttons = [
        button(play, "_Play", Command::Play).enabled(can_play),
        button(resume, "Res_ume", Command::Resume).enabled(can_resume),
        button(games, "G_ames", Message::Open(ladder::open_games)),
        button(open, "Open…", Command::Open),
        button(join, "_Join…", Message::Open(join::open)),
        button(help, "Help", Command::Help(0)),
    ];
    window
        .on_close(wrap(Command::Close.into()))
        .on_key(Key::Return, wrap(Command::Play.into()))
        .on_key(Key::Help, wrap(Command::Help(0).into()))
        .gadgets(buttons.map(|button| button.map(wrap)))
}

fn item<V: TableView>(label: &'static str, key: char, message: impl Into<Message<V>>) -> Item<Message<V>> {
    Item::new(label, key, message.into())
}

pub fn project<V: TableView>(in_game: bool) -> Menu<Message<V>> {
    Menu::new(
        "Project",
        [
            item("New", 'N', Command::Leave).enabled(in_game),
            item("Open...", 'O', Command::Open),
            item("Save...", 'S', Command::Save).enabled(in_game),
            item("Screenshot...", 'P', Command::Screenshot),
            Item::separator(),
            item("Games...", 'G', Message::Open(ladder::open_games)),
            item("Ladder...", 'D', Message::Open(ladder::open)),
            Item::separator(),
            item("Help...", 'H', Command::Help(0)),
            item("About...", 'A', Command::About),
            Item::separator(),
            item("Workbench", 'M', Command::Workbench),
            item("Quit", 'Q', Command::Quit),
        ],
    )
}

/// `fullscreen` is `None` where the display has no such mode.
pub fn settings<V: TableView>(profile: &Profile<V::Rules>, fullscreen: Option<bool>) -> Menu<Message<V>> {
    let (now, mut toggled_sound) = (profile.preferences(), profile.prefs.sound);
    toggled_sound.muted ^= true;
    let speed =
        |label, key, speed| item(label, key, Command::Prefer(Preferences { speed, ..now })).checked(now.speed == speed);
    let coordinates = Command::Prefer(Preferences { coordinates: !now.coordinates, ..now });
    let below = Command::Prefer(Preferences { own_side_below: !now.own_side_below, ..now });
    let mut items = vec![
        speed("Slow", '1', Speed::Slow),
        speed("Normal", '2', Speed::Normal),
        speed("Fast", '3', Speed::Fast),
        speed("Turbo", '4', Speed::Turbo),
        Item::separator(),
        item("Fullscreen", 'F', Command::Fullscreen).checked(fullscreen == Some(true)).enabled(fullscreen.is_some()),
        item("Sound", 'U', Command::Sound(toggled_sound)).checked(toggled_sound.muted),
        item("Coordinates", 'K', coordinates).checked(now.coordinates),
    ];
    items.extend(V::TOP_SEAT.map(|_| item("My side below", 'B', below).checked(now.own_side_below)));
    items.push(item("Options...", 'J', Message::Open(options::open)));
    Menu::new("Settings", items)
}
