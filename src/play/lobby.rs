//! A game's side of everything that happens before play.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::dialogs::AnyDialog;
use super::lineup::{Lineup, Setup};
use super::look::TableView;
use super::modes::Lesson;
use crate::engine::Outbox;
use crate::game::{Entrant, Playable, Seat};
use crate::graphics::{Palette, Rect};
use crate::intuition::Window;

/// How a lobby reads the files that its games are set up from. `M` is the lobby's message.
pub struct SetupFiles<M> {
    /// Whether a file is of that kind. This is called on the disk thread.
    pub recognises: fn(&Path) -> bool,
    /// Reads such a file, on the disk thread.
    pub load: fn(PathBuf) -> M,
    /// Whether what was loaded is worth leaving a game for.
    pub is_worth_showing: fn(&M) -> bool,
    /// Whether it takes a whole disk or archive, and finds its file there.
    pub searches_volumes: bool,
}

/// What a lobby leaves to the program around it.
pub enum LobbyAction<V: TableView> {
    /// The user is to pick a file for [`SetupFiles::load`]. One that turns out to be a record is opened instead.
    File {
        title: &'static str,
        drawer: Option<PathBuf>,
    },
    /// The user is to say who has this seat.
    Player(Seat),
    Lesson,
    /// Opens one of the lobby's own dialogs.
    Dialog(Box<dyn AnyDialog<V>>),
}

/// The requester on which a program opens.
pub trait Lobby: Sized + 'static {
    type Rules: Playable;
    type View: TableView<Rules = Self::Rules>;
    type Message: Clone + Send + Sync;

    /// The program's name, for the screen bar.
    const TITLE: &'static str;
    const ABOUT: &'static str;
    /// For the desktop, as a PNG file.
    const ICON: &'static [u8];
    const PALETTE: Palette = Palette::STANDARD;
    const FILES: Option<SetupFiles<Self::Message>> = None;
    /// Where the program is to put a button that shows the way up the ladder. It needs 72 x 30 pixels.
    const LADDER_PLACE: Option<Rect> = None;
    const LESSON: Option<fn() -> Lesson<Self::Rules>> = None;

    /// The Help requester's page on the `rules` in force, in at most 23 lines of 31 characters. There are none while
    /// the requester shows a game that cannot be played.
    fn explain(rules: Option<&Self::Rules>) -> String;

    /// The program adds the Project and Settings menus, the close gadget, and in the bottom 16 rows the buttons
    /// `_Play`, `Res_ume`, `_Host…`, `_Join…`, `G_ames` and `Help`.
    fn requester(&self) -> Window<'_, Self::Message>;

    /// The game that `Play` starts, or `None` to ghost it.
    fn setup(&self) -> Option<Setup<Self::Rules>>;

    fn update(&mut self, message: Self::Message, out: &mut Outbox<Self::Message>) -> Option<LobbyAction<Self::View>>;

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
    fn tick(&mut self, _out: &mut Outbox<Self::Message>) -> bool {
        false
    }

    /// What to fill in at the next start.
    fn remember(&self) -> Value;
}
