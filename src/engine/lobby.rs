//! A game's side of everything that happens before play.

use std::path::PathBuf;

use serde_json::Value;

use super::TableView;
use crate::game::{Entrant, PerSeat, Playable};
use crate::intuition::{EasyRequest, FileRequest, Window};

/// What is played, and by whom.
pub struct Setup<R> {
    pub rules: R,
    pub entrants: PerSeat<Entrant>,
}

/// What a lobby asks of the engine.
pub enum Order<L: Lobby> {
    Ask(EasyRequest<L::Message>),
    PickFile(Box<FileRequest>, fn(PathBuf) -> L::Message),
    /// Plays a game that is neither autosaved nor resumable, and then comes back.
    Try(Box<Setup<L::Rules>>),
    /// Nothing is asked, but the picture has changed.
    Redraw,
    Quit,
}

/// The requester on which a program opens, and whatever lies behind it.
pub trait Lobby: Sized + 'static {
    type Rules: Playable;
    type View: TableView<Rules = Self::Rules>;
    type Message: Clone;

    /// The program's name, for the screen bar.
    const TITLE: &'static str;
    const ABOUT: &'static str;

    /// The Help requester's page on the `rules` in force, in at most 23 lines of 31 characters. There are none while
    /// the requester shows a game that cannot be played.
    fn explain(rules: Option<&Self::Rules>) -> String;

    /// The engine adds the Project and Settings menus, the close gadget, and in the bottom 16 rows the buttons
    /// `_Play`, `Res_ume`, `Open...` and `Help`.
    fn requester(&self) -> Window<'_, Self::Message>;

    /// A window, such as an editor, that takes the requester's place. The engine adds nothing to it.
    fn workshop(&self) -> Option<Window<'_, Self::Message>> {
        None
    }

    /// The game that `Play` starts, or `None` to ghost it.
    fn setup(&self) -> Option<Setup<Self::Rules>>;

    fn update(&mut self, message: Self::Message) -> Option<Order<Self>>;

    /// Called every frame in which the lobby is in view with no requester over it.
    fn tick(&mut self) -> Option<Order<Self>> {
        None
    }

    /// What to fill in at the next start.
    fn remember(&self) -> Value;

    /// The program is about to end.
    fn finish(&mut self) {}
}
