//! The windows and menus that are open.

use super::{Command, Desk, Message, MessageOf, Sitting};
use crate::engine::Lobby;
use crate::engine::pace::Speed;
use crate::engine::panel::{row, share};
use crate::game::Coach;
use crate::graphics::Rect;
use crate::intuition::{Gadget, Item, Key, Menu, Window};

fn button<'a, L: Clone + 'a, V: Clone + 'a>(rect: Rect, label: &str, command: Command) -> Gadget<'a, Message<L, V>> {
    Gadget::button(rect, label, Message::Command(command))
}

impl<L: Lobby> Desk<L> {
    /// In the order of their opening.
    pub fn windows(&self) -> Vec<Window<'_, MessageOf<L>>> {
        let at_table = self.sitting.as_ref().filter(|sitting| sitting.replay.is_none() && sitting.review.is_none());
        let requester = at_table.and_then(|sitting| sitting.table.requester()).map(|window| window.map(Message::Table));
        [Some(self.main_window()), requester, self.dialogs.last().map(|dialog| dialog.window())]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The line in the screen bar.
    pub fn title(&self) -> &str {
        self.bulletin.as_ref().map_or(L::TITLE, |(line, _)| line)
    }

    pub(super) fn main_window(&self) -> Window<'_, MessageOf<L>> {
        let window = match &self.sitting {
            Some(Sitting { replay: Some(replay), .. }) => replay
                .window()
                .map(Message::Replay)
                .on_close(Message::Command(Command::CloseReplay))
                .on_key(Key::Escape, Message::Command(Command::CloseReplay))
                .gadgets([button(row(2), "_Play on", Command::PlayOn), button(row(3), "_Close", Command::CloseReplay)]),
            Some(Sitting { review: Some(review), .. }) => review.window().map(Message::Review),
            Some(sitting) => self.table_window(sitting),
            None => match self.lobby.workshop() {
                Some(workshop) => return workshop.map(Message::Lobby),
                None => self.requester_window(),
            },
        };
        window.first_menu(self.project_menu().map(Message::Command)).menu(self.settings_menu().map(Message::Command))
    }

    fn requester_window(&self) -> Window<'_, MessageOf<L>> {
        let window = self.lobby.requester().map(Message::Lobby);
        let bottom = Rect::new(4, window.size().y - 16, window.size().x - 8, 14);
        let can_play = self.lobby.setup().is_some();
        window
            .on_close(Message::Command(Command::Quit))
            .on_key(Key::Return, Message::Command(Command::Play))
            .on_key(Key::Help, Message::Command(Command::Help(0)))
            .gadgets([
                button(share(bottom, 0, 4), "_Play", Command::Play).enabled(can_play),
                button(share(bottom, 1, 4), "Res_ume", Command::Resume).enabled(self.resumable.is_some()),
                button(share(bottom, 2, 4), "Open...", Command::Open),
                button(share(bottom, 3, 4), "Help", Command::Help(0)),
            ])
    }

    fn table_window<'a>(&self, sitting: &'a Sitting<L::View>) -> Window<'a, MessageOf<L>> {
        let game = sitting.table.game();
        let (over, has_turns) = (game.outcome().is_some(), !game.turns().is_empty());
        let review = L::Rules::REVIEWER.map(|_| Command::Review);
        let gadgets = if over {
            let leave = if sitting.is_trial { "_Leave" } else { "_New" };
            let mut gadgets = vec![
                button(share(row(0), 0, 2), "_Again", Command::Again),
                button(share(row(0), 1, 2), leave, Command::New),
                button(row(1), "Re_play", Command::Replay),
            ];
            gadgets.extend(review.clone().map(|review| button(row(3), "Re_view", review)));
            gadgets
        } else if sitting.is_trial {
            vec![button(share(row(3), 1, 2), "_Leave", Command::New)]
        } else {
            vec![button(share(row(3), 1, 2), "Help", Command::Help(0))]
        };
        let looking_back = [
            Some(Item::separator()),
            Some(Item::new("Replay", 'R', Command::Replay).enabled(has_turns)),
            review.map(|review| Item::new("Review", 'V', review).enabled(over)),
        ];
        let items = sitting.table.menu_items().into_iter().map(|item| item.map(Message::Table));
        let items = items.chain(looking_back.into_iter().flatten().map(|item| item.map(Message::Command)));
        sitting
            .table
            .window()
            .map(Message::Table)
            .on_close(Message::Command(Command::New))
            .on_key(Key::Help, Message::Command(Command::Help(0)))
            .gadgets(gadgets)
            .menu(Menu::new("Game", items))
    }

    fn project_menu(&self) -> Menu<Command> {
        let in_game = self.sitting.is_some();
        Menu::new(
            "Project",
            [
                Item::new("New", 'N', Command::New).enabled(in_game),
                Item::new("Open...", 'O', Command::Open),
                Item::new("Save...", 'S', Command::Save).enabled(in_game),
                Item::new("Screenshot...", 'P', Command::Picture),
                Item::separator(),
                Item::new("Help...", 'H', Command::Help(0)),
                Item::new("About...", 'A', Command::About),
                Item::separator(),
                Item::new("Quit", 'Q', Command::Quit),
            ],
        )
    }

    fn settings_menu(&self) -> Menu<Command> {
        let speed =
            |label, key, speed| Item::new(label, key, Command::Speed(speed)).checked(self.preferences.speed == speed);
        let fullscreen = Item::new("Fullscreen", 'F', Command::Fullscreen).checked(self.fullscreen == Some(true));
        Menu::new(
            "Settings",
            [
                speed("Slow", '1', Speed::Slow),
                speed("Normal", '2', Speed::Normal),
                speed("Fast", '3', Speed::Fast),
                speed("Turbo", '4', Speed::Turbo),
                Item::separator(),
                fullscreen.enabled(self.fullscreen.is_some()),
            ],
        )
    }
}
