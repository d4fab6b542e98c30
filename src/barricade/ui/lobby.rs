//! Barricade's lobby: the first screen, where the user sets up a game.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::choices::{Choices, Remembered};
use super::dialogs::{FilesDialog, RulesDialog};
use super::requester::{self, Message, Requester};
use super::shelf::{BoardList, Found};
use super::table::BarricadeView;
use super::{lesson, texts};
use crate::barricade::boards::{self, Origin};
use crate::barricade::rules::Barricade;
use crate::engine::{Outbox, Stamped};
use crate::files::{FileError, stamp};
use crate::game::{Entrant, Seat};
use crate::graphics::Rect;
use crate::intuition::{EasyRequest, FileRequest, Window};
use crate::play::{Lesson, Lineup, Lobby, LobbyAction, Setup, SetupFiles};

/// The setup from before the Malefiz button was pressed, which a second press restores.
struct Before {
    /// The user's own boards, if the Malefiz button replaced them with the built-in ones.
    shelf: Option<BoardList>,
    selected: usize,
    choices: Choices,
}

/// The state of the lobby: the available boards and the user's choices.
pub struct BarricadeLobby {
    before_malefiz: Option<Before>,
    /// Whether the user has asked for the editor, which `BarricadeProgram` owns and opens.
    wants_editor: bool,
    shelf: BoardList,
    choices: Choices,
    introduced: Option<Seat>,
    /// Whether the user chose the Boards file, in which case the preferences remember it.
    file_is_chosen: bool,
    /// An error message about the boards, to be shown as soon as the lobby is visible.
    complaint: Option<String>,
    /// Whether the boards came from a disk with several Boards files, and the user has yet to be asked which to use.
    must_choose: bool,
    /// The disk or archive that the boards were loaded from, kept until the Workbench has been notified.
    new_disk: Option<PathBuf>,
}

impl BarricadeLobby {
    /// Creates the lobby. If `found` has no playable board, the lobby says why and offers the built-in boards.
    pub fn new(found: Found, file_is_chosen: bool) -> Self {
        let shelf = BoardList::new(boards::built_in(), None, None);
        let choices = Choices::short_game(shelf.board().expect("the built-in boards can be played"));
        let mut lobby = BarricadeLobby {
            before_malefiz: None,
            wants_editor: false,
            shelf,
            choices,
            introduced: None,
            file_is_chosen,
            complaint: None,
            must_choose: false,
            new_disk: None,
        };
        let stamp = found.as_ref().ok().and_then(|collection| stamp(collection.origin.path()?));
        lobby.shelve(Stamped { contents: found, stamp });
        lobby.file_is_chosen &= lobby.origin().path().is_some();
        lobby.fill_in(None, None);
        lobby
    }

    /// Sets the selected board and the choices. `board` is an index into the collection's entries.
    pub fn fill_in(&mut self, board: Option<usize>, choices: Option<Choices>) {
        self.shelf.selected = board.unwrap_or(self.shelf.selected);
        if let Some(choices) = choices.or_else(|| self.shelf.board().map(Choices::short_game)) {
            self.choices = choices;
        }
    }

    pub fn origin(&self) -> &Origin {
        &self.shelf.collection.origin
    }

    pub fn selected(&self) -> usize {
        self.shelf.selected
    }

    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    /// Returns whether the user has asked for the editor since the last call.
    pub fn take_editor_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_editor)
    }

    /// Sets up the printed Malefiz game or, if that is already set up, restores the previous board, pawns and rules.
    fn toggle_printed_game(&mut self, out: &mut Outbox<Message>) {
        if let Some(Before { shelf, selected, choices }) = self.before_malefiz.take() {
            match shelf {
                Some(shelf) => self.shelf = shelf,
                None => self.shelf.selected = selected.min(self.shelf.collection.entries.len() - 1),
            }
            self.choices = Choices { lineup: self.choices.lineup.clone(), ..choices };
        } else {
            let (selected, choices) = (self.shelf.selected, self.choices.clone());
            self.before_malefiz = Some(Before { shelf: self.shelf.select_printed_board(), selected, choices });
            self.choices.set_printed_game();
            out.announce("Malefiz, narrowed to 16 columns".into());
        }
    }

    /// Switches to the Boards file that the editor has saved.
    pub fn take_over(&mut self, saved: Stamped<Found>) {
        self.file_is_chosen |= saved.contents.as_ref().is_ok_and(|collection| collection.origin != *self.origin());
        self.shelve(saved);
    }

    /// Makes the loaded boards the current ones, and stores any error message to show later.
    fn shelve(&mut self, Stamped { contents, stamp }: Stamped<Found>) {
        self.must_choose = contents.as_ref().is_ok_and(|collection| !collection.alternatives.is_empty());
        self.complaint = match contents {
            Ok(collection) => {
                self.before_malefiz = None;
                if let Origin::Archive(path) = &collection.origin {
                    self.new_disk = Some(path.clone());
                }
                self.shelf = BoardList::new(collection, stamp, Some(&self.shelf.entry().name));
                let cause = requester::worst_problem(self.shelf.entry()).unwrap_or_default();
                let is_playable = self.shelf.collection.boards().next().is_some();
                (!is_playable).then(|| format!("{}\n\nNo board in it can be played. {cause}", self.origin()))
            }
            Err(FileError { path, cause }) => Some(format!("{}\n\nNo boards were loaded: {cause}.", path.display())),
        };
    }

    fn complain(&mut self, out: &mut Outbox<Message>) {
        if std::mem::take(&mut self.must_choose) {
            let request = FileRequest::among("Which of its Boards files?", &self.shelf.collection.alternatives);
            out.pick_file(request, Message::Choose);
        } else if let Some(complaint) = self.complaint.take() {
            let request = EasyRequest::new("Boards", complaint).answer("_Built-in", Message::BuiltIn);
            out.ask(request.answer("_Load...", Message::PickFile).dismiss("_Cancel"));
        }
    }
}

fn load(path: PathBuf) -> Message {
    Message::Loaded(Stamped::read(&path, boards::load))
}

impl Lobby for BarricadeLobby {
    type Rules = Barricade;
    type View = BarricadeView;
    type Message = Message;

    const TITLE: &'static str = "BarricadeWB";
    const ABOUT: &'static str = texts::ABOUT;
    const ICON: &'static [u8] = include_bytes!("../../../gfx/icon.png");
    const FILES: Option<SetupFiles<Message>> = Some(SetupFiles {
        recognises: |path| boards::load(path).is_ok(),
        load,
        is_worth_showing: |loaded| matches!(loaded, Message::Loaded(Stamped { contents: Ok(_), .. })),
        searches_volumes: true,
    });

    const LADDER_PLACE: Option<Rect> = Some(requester::LADDER);
    const LESSON: Option<fn() -> Lesson<Barricade>> = Some(lesson::lesson);

    fn explain(rules: Option<&Barricade>) -> String {
        texts::rules(rules.map(Barricade::house).unwrap_or_default())
    }

    fn requester(&self) -> Window<'_, Message> {
        let (introduced, is_printed_game) = (self.introduced, self.before_malefiz.is_some());
        requester::window(Requester { shelf: &self.shelf, choices: &self.choices, introduced, is_printed_game })
    }

    fn setup(&self) -> Option<Setup<Barricade>> {
        self.choices.setup(self.shelf.board()?)
    }

    fn update(&mut self, message: Message, out: &mut Outbox<Message>) -> Option<LobbyAction<BarricadeView>> {
        match message {
            Message::Pawns(seat, count) => (self.choices.pawns[seat], self.introduced) = (count, Some(seat)),
            Message::Player(seat, entrant) => self.seat(seat, entrant),
            Message::PickPlayer(seat) => return Some(LobbyAction::Player(seat)),
            Message::Rule(rule, on) => self.choices.house.set(rule, on),
            Message::Board(index) => self.shelf.selected = index,
            Message::PickFile => {
                let drawer = self.origin().path().and_then(Path::parent).map(PathBuf::from);
                return Some(LobbyAction::File { title: "Load a Boards file or a disk", drawer });
            }
            Message::Choose(path) => out.wait_for(|| load(path)),
            Message::Loaded(found) => {
                self.file_is_chosen |= found.contents.is_ok();
                self.shelve(found);
            }
            Message::BuiltIn => self.shelve(Stamped { contents: Ok(boards::built_in()), stamp: None }),
            Message::PrintedGame => self.toggle_printed_game(out),
            Message::ShowRules => return Some(LobbyAction::Dialog(Box::new(RulesDialog(self.choices.house)))),
            Message::ShowFiles => {
                let has_own_boards = *self.origin() != Origin::BuiltIn;
                return Some(LobbyAction::Dialog(Box::new(FilesDialog { has_own_boards })));
            }
            Message::Lesson => return Some(LobbyAction::Lesson),
            Message::Edit => self.wants_editor = true,
            Message::Edited(saved, index) => {
                if let Some(saved) = saved {
                    self.take_over(saved);
                }
                self.shelf.selected = index.min(self.shelf.collection.entries.len() - 1);
            }
        }
        self.complain(out);
        None
    }

    fn lineup(&self) -> &Lineup {
        &self.choices.lineup
    }

    fn seat(&mut self, seat: Seat, entrant: Entrant) {
        self.choices.lineup.set(seat, entrant);
        self.introduced = Some(seat);
    }

    fn set_duel(&mut self, entrants: [Entrant; 2]) {
        if let Some(board) = self.shelf.board() {
            self.choices.set_duel(board, entrants);
        }
    }

    fn take_new_disk(&mut self) -> Option<PathBuf> {
        self.new_disk.take()
    }

    fn tick(&mut self, out: &mut Outbox<Message>) -> bool {
        self.complain(out);
        self.shelf.watch(&out.workers)
    }

    fn remember(&self) -> Value {
        // Remember the user's own Boards file, even while the Malefiz button has replaced it.
        let (shelf, choices) = match &self.before_malefiz {
            Some(Before { shelf: Some(shelf), choices, .. }) => (shelf, choices),
            _ => (&self.shelf, &self.choices),
        };
        Remembered::write(self.file_is_chosen.then_some(&shelf.collection.origin), &shelf.entry().name, choices)
    }
}
