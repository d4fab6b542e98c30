//! The menus and buttons that the program adds to a game's own windows.

use crate::game::Roster;
use crate::graphics::{Canvas, Pen, Rect};
use crate::intuition::layout::{GADGET_HEIGHT, row};
use crate::intuition::{Gadget, Item, Key, Menu, Window, text};
use crate::play::command::Command;
use crate::play::dialogs::{join, ladder, options};
use crate::play::look::TableView;
use crate::play::message::{Message, button};
use crate::play::profile::library::Who;
use crate::play::profile::results::Standing;
use crate::play::profile::{Preferences, Profile, Speed};

/// Adds the bottom row of buttons to the lobby's requester. `wrap` converts their messages to the window's type.
pub fn with_lobby_buttons<'a, V: TableView, M: Clone + 'a>(
    window: Window<'a, M>,
    can_play: bool,
    can_resume: bool,
    wrap: fn(Message<V>) -> M,
) -> Window<'a, M> {
    let area = Rect::new(4, window.size().y - GADGET_HEIGHT - 2, window.size().x - 8, GADGET_HEIGHT);
    let [play, resume, host, join, games, help] = row(area, [44, 58, 50, 50, 50, 42]);
    let buttons = [
        button(play, "_Play", Command::Play).enabled(can_play),
        button(resume, "Res_ume", Command::Resume).enabled(can_resume),
        button(host, "_Host…", Command::Host).enabled(can_play),
        button(join, "_Join…", Message::Open(join::open)),
        button(games, "G_ames", Message::Open(ladder::open_games)),
        button(help, "Help", Command::Help(0)),
    ];
    window
        .on_close(wrap(Command::Close.into()))
        .on_key(Key::Return, wrap(Command::Play.into()))
        .on_key(Key::Help, wrap(Command::Help(0).into()))
        .gadgets(buttons.map(|button| button.map(wrap)))
}

/// Returns the button that opens the ladder. It shows one rung for each opponent, lit if `person` has beaten it.
pub fn ladder_button<'a, V: TableView>(place: Rect, person: Option<&Standing>) -> Gadget<'a, Message<V>> {
    let has_beaten = |level| person.is_some_and(|person| person.against(&Who::Level(level)).has_beaten);
    let rungs: Vec<bool> = V::Rules::levels().map(has_beaten).collect();
    let paint = move |canvas: &mut Canvas<'_>, face: Rect| {
        let count = format!("{} of {}", rungs.iter().filter(|&&is_beaten| is_beaten).count(), rungs.len());
        for (y, line) in [(2, "Ladder"), (face.h - 10, &count)] {
            canvas.text(text::centred(Rect { y: face.y + y, h: 8, ..face }, line), line, Pen::BLACK);
        }
        for (nth, &is_beaten) in (0..).zip(&rungs) {
            let height = 2 + nth / 3;
            let rung =
                Rect::new(face.centre().x + 4 * nth - 2 * rungs.len() as i32, face.bottom() - 12 - height, 3, height);
            canvas.fill(rung, if is_beaten { Pen::YELLOW } else { Pen::BLUE });
        }
    };
    Gadget::picture_button(place, "Ladder", false, paint, Message::Open(ladder::open))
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

/// Returns the Settings menu. `fullscreen` is `None` if the display has no fullscreen mode.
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
