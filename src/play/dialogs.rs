//! The windows that can open over the lobby and over the table alike. A game waits while one is open.

use super::habits::{self, Habits};
use super::online::Online;
use super::online::windows::{self, Inviting, Joining};
use super::picker::{self, Picker};
use super::results::{GamesMessage, GamesWindow, LadderMessage, LadderWindow, Ledger};
use super::saving::People;
use super::view::TableView;
use crate::engine::{Loudness, Workers};
use crate::game::{Roll, Rules, Seat};
use crate::intuition::Window;

#[derive(Clone, Debug)]
pub enum Message {
    /// The list of people has been read for the picker, or has been found damaged.
    People(Seat, Result<People, String>),
    Picker(picker::Message),
    Options(habits::Message),
    Games(GamesMessage),
    Ladder(LadderMessage),
    Network(windows::Message),
    /// Turns to the page of another type of piece, or with `None` closes the pages.
    Pieces(Option<usize>),
}

pub enum Dialog<V: TableView> {
    Picker(Picker),
    Options,
    Games(Box<GamesWindow<V>>),
    Ladder(LadderWindow),
    Invite(Inviting),
    Join(Joining),
    /// With what has been typed.
    Talk(String),
    /// Help's page on one type of piece.
    Pieces(Box<V::Rules>, usize),
}

impl<V: TableView> Dialog<V> {
    /// Whether it takes the place of the other windows.
    pub fn fills_screen(&self) -> bool {
        matches!(self, Dialog::Games(_) | Dialog::Ladder(_))
    }

    pub fn window<'a>(
        &'a self,
        habits: Habits,
        sound: Loudness,
        online: Option<&'a Online<V::Rules>>,
    ) -> Option<Window<'a, Message>> {
        let has_die = <V::Rules as Rules>::Roll::has_die();
        Some(match self {
            Dialog::Picker(picker) => picker.window::<V>().map(Message::Picker),
            Dialog::Options => habits::window(habits, sound, has_die).map(Message::Options),
            Dialog::Games(games) => games.window().map(Message::Games),
            Dialog::Ladder(ladder) => ladder.window::<V>().map(Message::Ladder),
            Dialog::Invite(inviting) => {
                inviting.window::<V>(online?, online?.host()?.invitation()).map(Message::Network)
            }
            Dialog::Join(joining) => joining.window().map(Message::Network),
            Dialog::Pieces(rules, page) => V::PIECE_HELP?(rules, *page).map(Message::Pieces),
            Dialog::Talk(typed) => windows::talking::<V>(typed, online?).map(Message::Network),
        })
    }

    /// Takes a message that concerns nobody else.
    pub fn update(&mut self, message: Message, workers: &Workers) {
        match (self, message) {
            (Dialog::Picker(picker), Message::Picker(message)) => picker.update(message),
            (Dialog::Games(games), Message::Games(message)) => games.update(message, workers),
            (Dialog::Ladder(ladder), Message::Ladder(message)) => ladder.update(message),
            (Dialog::Pieces(_, page), Message::Pieces(Some(next))) => *page = next,
            _ => {}
        }
    }

    pub fn show(&mut self, ledger: Ledger, workers: &Workers) {
        match self {
            Dialog::Games(games) => games.show(ledger, workers),
            Dialog::Ladder(ladder) => ladder.show(ledger),
            _ => {}
        }
    }

    /// Lets a frame pass, and says whether the picture changed.
    pub fn tick(&mut self) -> bool {
        if let Dialog::Games(games) = self { games.tick() } else { false }
    }
}
