//! The program around the table: which windows are open, and what their messages do.

mod dialogs;
mod documents;
mod help;
mod keeping;
mod windows;

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::pace::Speed;
use super::replay::{self, Replay};
use super::review::{self, Reviewing};
use super::storage::Scribe;
use super::table::{self, Table};
use super::{Lobby, Order, Preferences, Setup, TableView, Thinking};
use crate::files::{BadRecord, FileError};
use crate::game::{Game, Outcome, Protocol, Roll, Rules, derive_seed};
use crate::intuition::{EasyRequest, FileMessage};
use dialogs::Dialog;

/// How a program is started.
pub struct Options<R: Rules> {
    /// The user's data folder. Without one, no preferences or autosaves are read or written.
    pub home: Option<PathBuf>,
    pub preferences: Preferences,
    pub thinking: Thinking,
    /// The first game's seed, from which those of later games derive.
    pub seed: u64,
    /// Where to keep the record of the first game.
    pub record: Option<PathBuf>,
    /// Presses `Play`.
    pub play: bool,
    /// A record to open, and where it came from.
    pub opened: Option<(PathBuf, Result<Game<R>, BadRecord<R>>)>,
    /// Something to tell the user first.
    pub note: Option<String>,
}

/// A script's: the same on every run, and nothing of the user's is touched.
impl<R: Rules> Default for Options<R> {
    fn default() -> Self {
        Options {
            home: None,
            preferences: Preferences::default(),
            thinking: Thinking::Inline,
            seed: 1,
            record: None,
            play: false,
            opened: None,
            note: None,
        }
    }
}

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

type MessageOf<L> = Message<<L as Lobby>::Message, <<L as Lobby>::View as TableView>::Message>;

/// What only the screen can do.
pub enum Effect {
    TakePicture,
}

/// A table, and whoever keeps its game on disk.
struct Sitting<V: TableView> {
    table: Table<V>,
    /// A lobby's try-out, which is not kept.
    is_trial: bool,
    autosave: Option<Scribe>,
    record: Option<Scribe>,
    /// The viewer and the review take the table's place, the viewer before the review.
    replay: Option<Replay<V>>,
    review: Option<Reviewing<V>>,
}

pub struct Desk<L: Lobby> {
    pub has_quit: bool,
    pub fullscreen: Option<bool>,
    pub preferences: Preferences,
    lobby: L,
    /// The game being played. Without one, the lobby is in view.
    sitting: Option<Sitting<L::View>>,
    /// What `Resume` goes back to.
    resumable: Option<Sitting<L::View>>,
    /// Only the last is open; the others wait behind it.
    dialogs: Vec<Dialog<L>>,
    /// A line for the screen bar, and the frames for which it stays.
    bulletin: Option<(String, u32)>,
    thinking: Thinking,
    next_seed: u64,
    home: Option<PathBuf>,
    /// The preferences as they are on disk.
    stored: Preferences,
    has_warned_of_home: bool,
    /// The `--record` file, until a game takes it.
    record: Option<PathBuf>,
    record_failure: Option<FileError>,
    /// The record that was last opened or saved.
    document: Option<PathBuf>,
}

impl<L: Lobby> Desk<L> {
    pub fn new(lobby: L, options: Options<L::Rules>) -> Self {
        let mut desk = Desk {
            has_quit: false,
            fullscreen: None,
            stored: options.preferences.clone(),
            preferences: options.preferences,
            lobby,
            sitting: None,
            resumable: None,
            dialogs: Vec::new(),
            bulletin: None,
            thinking: options.thinking,
            next_seed: options.seed,
            home: options.home,
            has_warned_of_home: false,
            record: options.record,
            record_failure: None,
            document: None,
        };
        match options.opened {
            Some((path, record)) => desk.open(path, record),
            None if options.play => desk.play(),
            None => {}
        }
        if desk.sitting.is_none() {
            desk.find_resumable();
            desk.tick();
        }
        if let Some(note) = options.note {
            desk.ask(EasyRequest::notice(L::TITLE, note));
        }
        desk.keep();
        desk
    }

    pub fn update(&mut self, message: MessageOf<L>) -> Option<Effect> {
        let effect = self.dispatch(message);
        self.keep();
        effect
    }

    fn dispatch(&mut self, message: MessageOf<L>) -> Option<Effect> {
        match message {
            Message::Command(command) => return self.command(command),
            Message::Lobby(message) => {
                let order = self.lobby.update(message)?;
                self.obey(order);
            }
            Message::Table(message) => self.sitting.as_mut()?.table.update(message),
            Message::Replay(message) => self.sitting.as_mut()?.replay.as_mut()?.update(message),
            Message::Review(message) => self.sitting.as_mut()?.update_review(message),
            Message::File(message) => return self.update_file_request(message),
            Message::Answer(answer) => {
                self.dialogs.pop();
                return self.dispatch(*answer?);
            }
        }
        None
    }

    fn command(&mut self, command: Command) -> Option<Effect> {
        match command {
            Command::Play => self.play(),
            Command::Resume => {
                let sitting = self.resumable.take()?;
                self.sit_down(sitting);
            }
            Command::New => self.leave_table(),
            Command::Again => {
                let Sitting { table, is_trial, .. } = self.sitting.take()?;
                let game = Game::new(table.game().rules().clone(), table.game().entrants.clone(), self.draw_seed());
                self.begin(&game, is_trial);
            }
            Command::Open => self.pick_record_to_open(),
            Command::OpenGoodPart(path) => self.open_good_part(&path),
            Command::Save => self.pick_record_to_save(),
            Command::Picture => return Some(Effect::TakePicture),
            Command::Replace(path, bytes) => self.write(path, &bytes),
            Command::Replay => {
                let sitting = self.sitting.as_mut()?;
                sitting.replay = Some(Replay::new(sitting.table.game(), None));
            }
            Command::PlayOn => {
                let sitting = self.sitting.as_mut()?;
                sitting.table.rewind(sitting.replay.take()?.game().turns().len());
                sitting.review = None;
            }
            Command::CloseReplay => self.sitting.as_mut()?.replay = None,
            Command::Review => {
                let sitting = self.sitting.as_mut()?;
                sitting.review = Some(Reviewing::new(sitting.table.game(), L::View::REVIEWER?, self.thinking));
            }
            Command::Speed(speed) => {
                self.preferences.speed = speed;
                self.store_preferences();
            }
            Command::Fullscreen => self.fullscreen = self.fullscreen.map(|on| !on),
            Command::Help(page) => self.ask(help::request::<L>(page).map(Message::Command)),
            Command::About => self.ask(EasyRequest::notice("About", L::ABOUT)),
            Command::Quit => self.has_quit = true,
        }
        None
    }

    fn obey(&mut self, order: Order<L>) {
        match order {
            Order::Ask(request) => self.ask(request.map(Message::Lobby)),
            Order::PickFile(request, then) => self.pick_file(*request, dialogs::FileUse::Lobby(then)),
            Order::Try(setup) => self.start(*setup, true),
            Order::Redraw => {}
            Order::Quit => self.has_quit = true,
        }
    }

    /// Lets a frame pass, and says whether the picture changed.
    pub fn tick(&mut self) -> bool {
        let mut changed = self
            .bulletin
            .take_if(|(_, frames)| {
                *frames -= 1;
                *frames == 0
            })
            .is_some();
        if !self.dialogs.iter().any(Dialog::pauses) {
            changed |= match &mut self.sitting {
                Some(sitting) => sitting.tick(self.preferences.speed),
                None => self.lobby.tick().map(|order| self.obey(order)).is_some(),
            };
        }
        changed | self.keep()
    }

    fn draw_seed(&mut self) -> u64 {
        let following = derive_seed(self.next_seed, 1);
        std::mem::replace(&mut self.next_seed, following)
    }

    fn play(&mut self) {
        if let Some(setup) = self.lobby.setup() {
            self.start(setup, false);
            self.store_preferences();
        }
    }

    fn start(&mut self, Setup { rules, entrants }: Setup<L::Rules>, is_trial: bool) {
        let game = Game::new(Arc::new(rules), entrants, self.draw_seed());
        self.begin(&game, is_trial);
    }

    fn begin(&mut self, game: &Game<L::Rules>, is_trial: bool) {
        let autosave = self.autosaves().filter(|_| !is_trial).map(|autosaves| autosaves.scribe());
        self.sit_down(Sitting { is_trial, ..Sitting::new(Table::new(game, self.thinking), autosave) });
    }

    fn sit_down(&mut self, mut sitting: Sitting<L::View>) {
        if !sitting.is_trial {
            self.resumable = None;
            self.attach_record(&mut sitting);
        }
        sitting.table.speed = self.preferences.speed;
        sitting.table.begin_turn();
        self.sitting = Some(sitting);
    }

    fn leave_table(&mut self) {
        let Some(mut sitting) = self.sitting.take().filter(|sitting| !sitting.is_trial) else { return };
        if sitting.table.game().outcome().is_none() {
            sitting.table.set_aside();
            self.resumable = Some(Sitting { replay: None, review: None, ..sitting });
        } else {
            drop(sitting);
            self.find_resumable();
        }
    }

    pub fn status(&self) -> Value {
        let table = self.sitting.as_ref().map(|sitting| &sitting.table);
        let replay = self.sitting.as_ref().and_then(|sitting| sitting.replay.as_ref());
        let game = replay.map(Replay::game).or(table.map(Table::game));
        let unfinished = game.filter(|game| game.outcome().is_none());
        let moves =
            unfinished.and_then(|game| game.rules().write_request(game.position(), game.roll()).remove("moves"));
        json!({
            "screen": self.main_window().id(),
            "turn": game.map_or(0, |game| game.turns().len()),
            "seat": unfinished.map(|game| game.to_move().number()),
            "die": unfinished.and_then(|game| game.roll().die()).map(|die| die.pips()),
            "moves": moves.unwrap_or_else(|| json!([])),
            "waiting_for": table.filter(|_| replay.is_none()).and_then(Table::waiting_for),
            "confirm": table.is_none_or(Table::confirms),
            "winner": game.and_then(Game::outcome).and_then(Outcome::winner).map(|seat| seat.number()),
            "over": game.and_then(Game::outcome).is_some(),
            "says": table.filter(|_| replay.is_none()).map(Table::says),
            "windows": self.windows().iter().map(|window| window.id()).collect::<Vec<_>>(),
            "request": self.dialogs.last().and_then(Dialog::text),
        })
    }
}

impl<V: TableView> Sitting<V> {
    fn new(table: Table<V>, autosave: Option<Scribe>) -> Self {
        Sitting { table, is_trial: false, autosave, record: None, replay: None, review: None }
    }

    fn tick(&mut self, speed: Speed) -> bool {
        self.table.speed = speed;
        match (&mut self.replay, &mut self.review) {
            (Some(replay), _) => replay.tick(speed),
            (None, Some(review)) => review.tick(),
            (None, None) => self.table.tick(),
        }
    }

    fn update_review(&mut self, message: review::Message) {
        let Some(review) = &mut self.review else { return };
        match message {
            review::Message::Select(index) => review.select(index),
            review::Message::Show => self.replay = review.selected().map(|m| Replay::new(self.table.game(), Some(m))),
            review::Message::Close => self.review = None,
        }
    }
}
