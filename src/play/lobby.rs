//! The [`Lobby`] trait, which each game implements for its setup requester.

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

/// The callbacks with which a lobby reads its setup files, such as boards or rulesets. `M` is the lobby's message type.
pub struct SetupFiles<M> {
    /// Returns whether a file is a setup file. Runs on the disk thread.
    pub recognises: fn(&Path) -> bool,
    /// Reads a setup file. Runs on the disk thread.
    pub load: fn(PathBuf) -> M,
    /// Returns whether the result of `load` is usable. If it is, the program leaves the current game to show the lobby.
    pub is_worth_showing: fn(&M) -> bool,
    /// Whether `load` also accepts a whole disk or archive, and searches it for the setup file.
    pub searches_volumes: bool,
}

/// A request from a lobby to the program that contains it.
pub enum LobbyAction<V: TableView> {
    /// Asks the user to pick a file for [`SetupFiles::load`]. If the file is a record, it is opened as a game instead.
    File {
        title: &'static str,
        drawer: Option<PathBuf>,
    },
    /// Opens the dialog that chooses this seat's player.
    Player(Seat),
    Lesson,
    /// Opens one of the lobby's own dialogs.
    Dialog(Box<dyn AnyDialog<V>>),
}

/// A game's setup requester, which the program shows when it starts.
pub trait Lobby: Sized + 'static {
    type Rules: Playable;
    type View: TableView<Rules = Self::Rules>;
    type Message: Clone + Send + Sync;

    /// The program's name, for the screen bar.
    const TITLE: &'static str;
    const ABOUT: &'static str;
    /// The program's desktop icon, as a PNG file.
    const ICON: &'static [u8];
    const PALETTE: Palette = Palette::STANDARD;
    const FILES: Option<SetupFiles<Self::Message>> = None;
    /// Where the program puts the button that shows progress on the ladder. The button needs 72 x 30 pixels.
    const LADDER_PLACE: Option<Rect> = None;
    const LESSON: Option<fn() -> Lesson<Self::Rules>> = None;

    /// Returns the Help requester's page on `rules`, in at most 23 lines of 31 characters. `rules` is `None` while the
    /// lobby's setup cannot be played.
    fn explain(rules: Option<&Self::Rules>) -> String;

    /// Returns the lobby's window. The program adds the Project and Settings menus, the close gadget, and in the bottom
    /// 16 rows the buttons `_Play`, `Res_ume`, `_Host…`, `_Join…`, `G_ames` and `Help`.
    fn requester(&self) -> Window<'_, Self::Message>;

    /// Returns the setup that the Play button starts, or `None` to disable the button.
    fn setup(&self) -> Option<Setup<Self::Rules>>;

    fn update(&mut self, message: Self::Message, out: &mut Outbox<Self::Message>) -> Option<LobbyAction<Self::View>>;

    fn lineup(&self) -> &Lineup;

    fn seat(&mut self, seat: Seat, entrant: Entrant);

    /// Sets up a game between only these two entrants, with no handicap.
    fn set_duel(&mut self, entrants: [Entrant; 2]);

    /// Returns a path inside the disk or archive that the lobby has loaded from since the last call, if any.
    fn take_new_disk(&mut self) -> Option<PathBuf> {
        None
    }

    /// Sets up the game that the lesson recommends at its end.
    fn set_first_game(&mut self) {}

    /// Advances one frame while the lobby is visible. Returns whether a redraw is needed.
    fn tick(&mut self, _out: &mut Outbox<Self::Message>) -> bool {
        false
    }

    /// Returns the lobby's state, to be stored in the preferences and restored at the next start.
    fn remember(&self) -> Value;
}
