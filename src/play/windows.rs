//! The windows and menus that are open.

use super::current::CurrentGame;
use super::habits::Habits;
use super::lobby::Lobby;
use super::message::{Command, Message};
use super::pace::Speed;
use super::panel::{row, share};
use super::view::TableView;
use crate::engine::Loudness;
use crate::graphics::Rect;
use crate::intuition::{Gadget, Item, Key, Menu, Window};

/// What the Settings menu shows.
#[derive(Clone, Copy)]
pub struct Settings {
    pub habits: Habits,
    pub sound: Loudness,
    pub fullscreen: Option<bool>,
}

fn button<'a, L: Lobby>(rect: Rect, label: &str, command: Command) -> Gadget<'a, Message<L>> {
    Gadget::button(rect, label, Message::Command(command))
}

pub fn in_lobby<L: Lobby>(lobby: &L, can_resume: bool, settings: Settings) -> Window<'_, Message<L>> {
    let window = lobby.requester().map(Message::Lobby);
    let y = window.size().y - 16;
    let place = |x, w| Rect::new(x, y, w, 14);
    let window = window
        .on_close(Message::Command(Command::Close))
        .on_key(Key::Return, Message::Command(Command::Play))
        .on_key(Key::Help, Message::Command(Command::Help(0)))
        .gadgets([
            button(place(4, 44), "_Play", Command::Play).enabled(lobby.setup().is_some()),
            button(place(50, 58), "Res_ume", Command::Resume).enabled(can_resume),
            button(place(110, 50), "G_ames", Command::Games),
            button(place(162, 50), "Open…", Command::Open),
            button(place(214, 50), "_Join…", Command::Join),
            button(place(266, 42), "Help", Command::Help(0)),
        ]);
    with_menus(window, false, settings)
}

/// In the order of their opening.
pub fn at_table<L: Lobby>(current: &CurrentGame<L::View>, settings: Settings) -> Vec<Window<'_, Message<L>>> {
    let main = match (&current.replay, &current.review) {
        (Some(replay), _) => replay
            .window(&current.session, settings.habits)
            .map(Message::Replay)
            .on_close(Message::Command(Command::CloseReplay))
            .on_key(Key::Escape, Message::Command(Command::CloseReplay))
            .gadgets([
                button(row(2), "_Play on", Command::PlayOn).enabled(current.online.is_none()),
                button(row(3), "_Close", Command::CloseReplay),
            ]),
        (None, Some(review)) => review.window(current.game()).map(Message::Review),
        (None, None) => table(current),
    };
    let mut windows = vec![with_menus(main, true, settings)];
    if current.is_table_in_view() {
        windows.extend(current.table.requester(&current.session).map(|window| window.map(Message::Table)));
    }
    windows
}

fn table<L: Lobby>(current: &CurrentGame<L::View>) -> Window<'_, Message<L>> {
    let (is_over, has_turns) = (current.game().outcome().is_some(), !current.game().turns().is_empty());
    let mut gadgets = Vec::new();
    if let Some(learning) = &current.table.learning {
        let (back, next) = (learning.number.checked_sub(1), learning.next());
        let go = |half, label, number: Option<usize>| {
            button(share(row(2), half, 2), label, Command::Exercise(number.unwrap_or_default()))
                .enabled(number.is_some())
        };
        gadgets.extend([
            go(0, "B_ack", back),
            go(1, "_Next", next),
            button(share(row(3), 1, 2), "_Leave", Command::New),
        ]);
    } else if is_over {
        gadgets.extend([
            button(share(row(0), 0, 2), "_Again", Command::Again).named("Rematch"),
            button(share(row(0), 1, 2), if current.is_trial() { "_Leave" } else { "_New" }, Command::New),
            button(row(1), "Re_play", Command::Replay),
            button(row(3), "Re_view", Command::Review),
        ]);
    } else if current.online.is_some() {
        gadgets.push(button(share(row(3), 1, 2), "_Talk", Command::Talk));
    } else if current.is_trial() {
        gadgets.push(button(share(row(3), 1, 2), "_Leave", Command::New));
    } else {
        gadgets.push(button(share(row(3), 1, 2), "Help", Command::Help(0)));
    }
    let mut items = Vec::from(current.table.menu_items(&current.session).map(|item| item.map(Message::Table)));
    let resigner = current.resigner();
    let resign = Command::Resign(resigner.unwrap_or(current.game().to_move()));
    items.push(Item::new("Resign...", 'W', Message::Command(resign)).enabled(resigner.is_some()));
    items.push(Item::separator());
    items.push(Item::new("Replay", 'R', Message::Command(Command::Replay)).enabled(has_turns));
    items.push(Item::new("Review", 'V', Message::Command(Command::Review)).enabled(is_over));
    if let Some(online) = &current.online {
        items.push(Item::separator());
        items.push(Item::new("Talk...", 'L', Message::Command(Command::Talk)));
        items.push(
            Item::new("Invitation...", 'E', Message::Command(Command::Invitation)).enabled(online.host().is_some()),
        );
    }
    current
        .table
        .window(&current.session)
        .map(Message::Table)
        .on_close(Message::Command(Command::New))
        .on_key(Key::Help, Message::Command(Command::Help(0)))
        .gadgets(gadgets)
        .menu(Menu::new("Game", items))
}

pub fn with_menus<L: Lobby>(
    window: Window<'_, Message<L>>,
    in_game: bool,
    settings: Settings,
) -> Window<'_, Message<L>> {
    window
        .first_menu(project_menu(in_game).map(Message::Command))
        .menu(settings_menu::<L::View>(settings).map(Message::Command))
}

fn project_menu(in_game: bool) -> Menu<Command> {
    Menu::new(
        "Project",
        [
            Item::new("New", 'N', Command::New).enabled(in_game),
            Item::new("Open...", 'O', Command::Open),
            Item::new("Save...", 'S', Command::Save).enabled(in_game),
            Item::new("Screenshot...", 'P', Command::Picture),
            Item::separator(),
            Item::new("Games...", 'G', Command::Games),
            Item::new("Ladder...", 'D', Command::Ladder),
            Item::separator(),
            Item::new("Help...", 'H', Command::Help(0)),
            Item::new("About...", 'A', Command::About),
            Item::separator(),
            Item::new("Workbench", 'M', Command::Workbench),
            Item::new("Quit", 'Q', Command::Quit),
        ],
    )
}

fn settings_menu<V: TableView>(Settings { habits, sound, fullscreen }: Settings) -> Menu<Command> {
    let speed = |label, key, speed| {
        Item::new(label, key, Command::Habits(Habits { speed, ..habits })).checked(habits.speed == speed)
    };
    let coordinates = Command::Habits(Habits { coordinates: !habits.coordinates, ..habits });
    let below = Command::Habits(Habits { own_side_below: !habits.own_side_below, ..habits });
    let mut items = vec![
        speed("Slow", '1', Speed::Slow),
        speed("Normal", '2', Speed::Normal),
        speed("Fast", '3', Speed::Fast),
        speed("Turbo", '4', Speed::Turbo),
        Item::separator(),
        Item::new("Fullscreen", 'F', Command::Fullscreen)
            .checked(fullscreen == Some(true))
            .enabled(fullscreen.is_some()),
        Item::new("Sound", 'U', Command::Sound(Loudness { muted: !sound.muted, ..sound })).checked(!sound.muted),
        Item::new("Coordinates", 'K', coordinates).checked(habits.coordinates),
    ];
    items.extend(V::TOP_SEAT.map(|_| Item::new("My side below", 'B', below).checked(habits.own_side_below)));
    items.push(Item::new("Options...", 'J', Command::Options));
    Menu::new("Settings", items)
}
