//! A game's side of everything that happens before play.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::lesson::Lesson;
use super::lineup::Lineup;
use super::view::TableView;
use crate::engine::Outbox;
use crate::game::{Entrant, PerSeat, Playable, Role, Seat};
use crate::graphics::Palette;
use crate::intuition::Window;

/// What is played, and by whom.
pub struct Setup<R> {
    pub rules: R,
    pub entrants: PerSeat<Entrant>,
}

impl<R> Setup<R> {
    /// For a game without a link.
    pub fn seat_guests_here(&mut self) {
        self.entrants
            .0
            .iter_mut()
            .filter(|entrant| entrant.role == Role::Guest)
            .for_each(|guest| guest.role = Role::Human);
    }
}

/// What a lobby leaves to the program around it.
pub enum LobbyAction {
    /// The user is to pick a file for [`Lobby::load`]. One that turns out to be a record is opened instead.
    File {
        title: &'static str,
        drawer: Option<PathBuf>,
    },
    /// The user is to say who has this seat.
    Player(Seat),
    Lesson,
}

/// The requester on which a program opens.
pub trait Lobby: Sized + 'static {
    type Rules: Playable;
    type View: TableView<Rules = Self::Rules>;
    type Message: Clone + Send;

    /// The program's name, for the screen bar.
    const TITLE: &'static str;
    const ABOUT: &'static str;
    /// For the desktop, as a PNG file.
    const ICON: &'static [u8];
    const PALETTE: Palette = Palette::STANDARD;
    /// Whether it takes a whole disk or archive, and finds its file there.
    const SEARCHES_VOLUMES: bool = false;
    const LESSON: Option<fn() -> Lesson<Self::Rules>> = None;

    /// The Help requester's page on the `rules` in force, in at most 23 lines of 31 characters. There are none while
    /// the requester shows a game that cannot be played.
    fn explain(rules: Option<&Self::Rules>) -> String;

    /// Whether a file is of the kind that games are set up from. It is called on the disk thread.
    fn recognises(path: &Path) -> bool;

    /// Reads such a file, on the disk thread.
    fn load(path: PathBuf) -> Self::Message;

    /// Whether what was loaded is worth leaving a game for.
    fn is_worth_showing(loaded: &Self::Message) -> bool;

    /// The program adds the Project and Settings menus, the close gadget, and in the bottom 16 rows the buttons
    /// `_Play`, `Res_ume`, `G_ames`, `Open…`, `_Join…` and `Help`.
    fn requester(&self) -> Window<'_, Self::Message>;

    /// The game that `Play` starts, or `None` to ghost it.
    fn setup(&self) -> Option<Setup<Self::Rules>>;

    fn update(&mut self, message: Self::Message, out: &mut Outbox<Self::Message>) -> Option<LobbyAction>;

    fn lineup(&self) -> &Lineup;

    fn seat(&mut self, seat: Seat, entrant: Entrant);

    /// Sets up a game of these two alone, on even terms.
    fn set_duel(&mut self, entrants: [Entrant; 2]);

    /// A path into the disk or archive from which it has loaded since the last call.
    fn take_new_disk(&mut self) -> Option<PathBuf> {
        None
    }

    /// Sets up the game that its lesson ends by recommending.
    fn set_first_game(&mut self) {}

    /// Lets a frame pass in which the lobby is in view, and says whether the picture changed.
    fn tick(&mut self, out: &mut Outbox<Self::Message>) -> bool;

    /// What to fill in at the next start.
    fn remember(&self) -> Value;
}
