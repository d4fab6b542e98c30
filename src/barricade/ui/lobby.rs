//! Setting up a game of Barricade.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::editor::{self, Editor};
use super::shelf::Shelf;
use super::table::BarricadeView;
use super::{Choices, Remembered, requester, texts};
use crate::barricade::boards::{self, Collection, Draft};
use crate::barricade::rules::{Barricade, HouseRules};
use crate::engine::{Lobby, Order, Setup};
use crate::files::FileError;
use crate::game::{Entrant, Seat};
use crate::intuition::{EasyRequest, FileRequest, Purpose, Window};

#[derive(Clone, Debug)]
pub enum Message {
    Pawns(Seat, u8),
    Player(Seat, Entrant),
    Rule(HouseRules, bool),
    Board(usize),
    PickFile,
    Load(PathBuf),
    BuiltIn,
    PrintedGame,
    Edit,
    Editor(editor::Message),
    Recover(Box<Draft>),
    Forget(Box<Draft>),
}

pub struct BarricadeLobby {
    pub(super) shelf: Shelf,
    pub(super) choices: Choices,
    /// The seat that was last changed, whose player is introduced.
    pub(super) introduced: Option<Seat>,
    /// The user chose the Boards file, so the preferences remember it.
    pub(super) file_is_chosen: bool,
    /// The user's data folder; a script has none.
    pub(super) home: Option<PathBuf>,
    pub(super) editor: Option<Editor>,
    /// What to ask as soon as the lobby is in view.
    pending: Option<EasyRequest<Message>>,
}

impl BarricadeLobby {
    /// If `found` has no board to play, the lobby says why and offers the built-in boards.
    pub fn new(found: Result<Collection, FileError>, file_is_chosen: bool, home: Option<PathBuf>) -> Self {
        let shelf = Shelf::new(boards::built_in(), None);
        let choices = Choices::short_game(shelf.board().expect("the built-in boards can be played"));
        let mut lobby =
            BarricadeLobby { shelf, choices, introduced: None, file_is_chosen, home, editor: None, pending: None };
        lobby.pending = lobby.shelve(found).or_else(|| lobby.offer_draft());
        lobby.file_is_chosen &= lobby.shelf.collection.origin.path().is_some();
        lobby.choices = lobby.shelf.board().map_or(lobby.choices.clone(), Choices::short_game);
        lobby
    }

    /// Fills in the requester. `board` is an index into the collection's entries.
    pub fn fill_in(&mut self, board: Option<usize>, choices: Option<Choices>) {
        self.shelf.selected = board.unwrap_or(self.shelf.selected);
        if let Some(choices) = choices.or_else(|| self.shelf.board().map(Choices::short_game)) {
            self.choices = choices;
        }
    }

    /// Puts boards on the shelf, and returns what there is to say about them.
    pub(super) fn shelve(&mut self, found: Result<Collection, FileError>) -> Option<EasyRequest<Message>> {
        let text = match found {
            Ok(collection) => {
                self.shelf = Shelf::new(collection, Some(&self.shelf.entry().name));
                if self.shelf.collection.boards().next().is_some() {
                    return None;
                }
                let cause = requester::worst_problem(self.shelf.entry()).unwrap_or_default();
                format!("{}\n\nNo board in it can be played. {cause}", self.shelf.collection.origin)
            }
            Err(FileError { path, cause }) => format!("{}\n\nNo boards were loaded: {cause}.", path.display()),
        };
        let request = EasyRequest::new("Boards", text).answer("_Built-in", Message::BuiltIn);
        Some(request.answer("_Load...", Message::PickFile).dismiss("_Cancel"))
    }
}

impl Lobby for BarricadeLobby {
    type Rules = Barricade;
    type View = BarricadeView;
    type Message = Message;

    const TITLE: &'static str = "BarricadeWB";
    const ABOUT: &'static str = texts::ABOUT;

    fn explain(rules: Option<&Barricade>) -> String {
        texts::rules(rules.map(Barricade::house).unwrap_or_default())
    }

    fn requester(&self) -> Window<'_, Message> {
        requester::window(self)
    }

    fn workshop(&self) -> Option<Window<'_, Message>> {
        self.editor.as_ref().map(|editor| editor.window().map(Message::Editor))
    }

    fn setup(&self) -> Option<Setup<Barricade>> {
        self.choices.setup(self.shelf.board()?)
    }

    fn update(&mut self, message: Message) -> Option<Order<Self>> {
        match message {
            Message::Pawns(seat, count) => (self.choices.pawns[seat], self.introduced) = (count, Some(seat)),
            Message::Player(seat, entrant) => {
                (self.choices.lineup.entrants[seat], self.introduced) = (entrant, Some(seat));
            }
            Message::Rule(rule, on) => self.choices.house.set(rule, on),
            Message::Board(index) => self.shelf.selected = index,
            Message::PickFile => {
                let drawer = self.shelf.collection.origin.path().and_then(Path::parent);
                let request = FileRequest::new("Load a Boards file or archive", Purpose::Open, drawer, "");
                return Some(Order::PickFile(Box::new(request), Message::Load));
            }
            Message::Load(path) => {
                let found = boards::load(&path);
                self.file_is_chosen |= found.is_ok();
                return self.shelve(found).map(Order::Ask);
            }
            Message::BuiltIn => return self.shelve(Ok(boards::built_in())).map(Order::Ask),
            Message::PrintedGame => {
                self.shelf.select_printed_board();
                self.choices.set_printed_game();
            }
            Message::Edit => return self.open_editor().map(Order::Ask),
            Message::Editor(message) => return self.edit(message),
            Message::Recover(draft) => self.recover(*draft),
            Message::Forget(draft) => draft.discard(),
        }
        None
    }

    fn tick(&mut self) -> Option<Order<Self>> {
        self.pending.take().map(Order::Ask).or_else(|| self.shelf.watch().then_some(Order::Redraw))
    }

    fn remember(&self) -> Value {
        let chosen = self.file_is_chosen.then_some(&self.shelf.collection.origin);
        Remembered::write(chosen, &self.shelf.entry().name, &self.choices)
    }

    fn finish(&mut self) {
        self.close_editor();
    }
}
