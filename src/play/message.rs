//! What the windows and the disk have to say.

use super::habits::Habits;
use super::lobby::Lobby;
use super::view::TableView;
use super::{dialogs, documents, replay, review, table};
use crate::engine::Loudness;
use crate::game::Seat;

/// What the menus and the buttons around a game ask for.
#[derive(Clone, Copy, Debug)]
pub enum Command {
    Play,
    Resume,
    New,
    Again,
    Open,
    Save,
    Picture,
    Replay,
    PlayOn,
    CloseReplay,
    Review,
    /// Asks whether this seat is to resign.
    Resign(Seat),
    Resigned(Seat),
    /// The lesson's exercise of this number, from 0.
    Exercise(usize),
    Join,
    Invitation,
    Talk,
    Games,
    Ladder,
    Options,
    Habits(Habits),
    Sound(Loudness),
    Fullscreen,
    Help(usize),
    /// Help's page on the type of piece that has this number.
    Pieces(usize),
    About,
    Workbench,
    /// This program only.
    Close,
    Quit,
}

pub enum Message<L: Lobby> {
    Command(Command),
    Lobby(L::Message),
    Table(table::Message<<L::View as TableView>::Message>),
    Replay(replay::Message),
    Review(review::Message),
    Dialog(dialogs::Message),
    Document(documents::Message<L::Rules, L::Message>),
}

// Deriving it would demand `L: Clone`, though no `L` is cloned.
impl<L: Lobby> Clone for Message<L> {
    fn clone(&self) -> Self {
        match self {
            Message::Command(command) => Message::Command(*command),
            Message::Lobby(message) => Message::Lobby(message.clone()),
            Message::Table(message) => Message::Table(message.clone()),
            Message::Replay(message) => Message::Replay(*message),
            Message::Review(message) => Message::Review(*message),
            Message::Dialog(message) => Message::Dialog(message.clone()),
            Message::Document(message) => Message::Document(message.clone()),
        }
    }
}
