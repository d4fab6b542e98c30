//! The program around the table: which windows are open, and what their messages do.

mod dialogs;
mod documents;
mod help;
mod keeping;
mod message;
mod sitting;
mod status;
mod windows;

use std::path::PathBuf;
use std::sync::Arc;

pub use message::Effect;

use super::replay::Replay;
use super::review::Reviewing;
use super::table::Table;
use super::{Lobby, Options, Order, Preferences, Setup, Thinking};
use crate::files::FileError;
use crate::game::{Coach, Game, derive_seed};
use crate::intuition::EasyRequest;
use dialogs::Dialog;
use message::{Command, Message, MessageOf};
use sitting::Sitting;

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
                sitting.replay = Some(Replay::new(sitting.table.game(), 0));
            }
            Command::PlayOn => {
                let sitting = self.sitting.as_mut()?;
                sitting.table.rewind(sitting.replay.take()?.game().turns().len());
                sitting.review = None;
            }
            Command::CloseReplay => self.sitting.as_mut()?.replay = None,
            Command::Review => {
                let sitting = self.sitting.as_mut()?;
                sitting.review = Some(Reviewing::new(sitting.table.game(), L::Rules::REVIEWER?, self.thinking));
            }
            Command::Speed(speed) => {
                self.preferences.speed = speed;
                self.store_preferences();
            }
            Command::Fullscreen => self.fullscreen = self.fullscreen.map(|on| !on),
            Command::Help(page) => {
                let rules = match &self.sitting {
                    Some(sitting) => L::explain(Some(sitting.table.game().rules())),
                    None => L::explain(self.lobby.setup().map(|setup| setup.rules).as_ref()),
                };
                self.ask(help::request(page, &rules).map(Message::Command));
            }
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
}
