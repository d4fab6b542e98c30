//! What the windows have to say.

use std::path::PathBuf;

use crate::engine::pace::Speed;
use crate::engine::{Lobby, TableView, replay, review, table};
use crate::intuition::FileMessage;

/// What the menus and the buttons around a game ask for.
#[derive(Clone, Debug)]
pub enum Command {
    Play,
    Resume,
    New,
    Again,
    Open,
    OpenGoodPart(PathBuf),
    Save,
    Picture,
    Replace(PathBuf, Vec<u8>),
    Replay,
    PlayOn,
    CloseReplay,
    Review,
    Speed(Speed),
    Fullscreen,
    Help(usize),
    About,
    Quit,
}

/// `L` is what the lobby sends, and `V` what the table's view sends.
#[derive(Clone)]
pub enum Message<L, V> {
    Command(Command),
    Lobby(L),
    Table(table::Message<V>),
    Replay(replay::Message),
    Review(review::Message),
    File(FileMessage),
    /// An EasyRequest has been answered.
    Answer(Option<Box<Self>>),
}

pub type MessageOf<L> = Message<<L as Lobby>::Message, <<L as Lobby>::View as TableView>::Message>;

/// What only the screen can do.
pub enum Effect {
    TakePicture,
}
