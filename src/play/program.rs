//! The program around the table: which of its parts is in view, and what their messages do.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::current::CurrentGame;
use super::documents::{self, Documents, Upshot};
use super::lobby::{Lobby, Setup};
use super::message::{Command, Message};
use super::options::{Opened, Options};
use super::replay::Replay;
use super::saving::{Autosaves, Failure, Keeper, PreferencesFile, Source};
use super::{help, status, windows};
use crate::engine::{Attention, Display, Outbox, Program, Request, Workers};
use crate::files::{self, FileError};
use crate::game::{Date, Game, Rules, derive_seed};
use crate::intuition::Window;

type Out<L> = Outbox<Message<L>>;

pub struct Play<L: Lobby> {
    pub lobby: L,
    /// Without one, the lobby is in view.
    current: Option<CurrentGame<L::View>>,
    /// The game that `New` has left, to which `Resume` goes back.
    adjourned: Option<CurrentGame<L::View>>,
    documents: Documents,
    preferences: PreferencesFile,
    display: Display,
    next_seed: u64,
    trouble: Trouble,
    /// The `--record` file, until a game takes it.
    record: Option<PathBuf>,
    opening: Option<Opening<L::Rules>>,
}

/// What the command line asks for, until the program has started.
struct Opening<R: Rules> {
    play: bool,
    opened: Option<(PathBuf, Opened<R>)>,
    note: Option<String>,
}

/// What could not be kept. The user is told once of each kind.
#[derive(Default)]
struct Trouble {
    has_warned_of_home: bool,
    record: Option<FileError>,
}

impl Trouble {
    /// The warning, unless one has been given.
    fn note(&mut self, failure: Failure) -> Option<String> {
        match failure {
            Failure::Home(error) if !self.has_warned_of_home => {
                self.has_warned_of_home = true;
                Some(format!("Games and preferences cannot be kept. You can play on, and save elsewhere.\n\n{error}"))
            }
            Failure::Record(error) if self.record.is_none() => {
                Some(format!("The record cannot be kept.\n\n{}", self.record.insert(error)))
            }
            Failure::Home(_) | Failure::Record(_) => None,
        }
    }
}

impl<L: Lobby> Play<L> {
    pub fn new(lobby: L, Options { home, preferences, seed, record, play, opened, note }: Options<L::Rules>) -> Self {
        Play {
            lobby,
            current: None,
            adjourned: None,
            preferences: PreferencesFile::new(preferences, home.as_deref(), L::Rules::NAME),
            documents: Documents::new(home),
            display: Display::default(),
            next_seed: seed,
            trouble: Trouble::default(),
            record,
            opening: Some(Opening { play, opened, note }),
        }
    }

    pub fn is_at_table(&self) -> bool {
        self.current.is_some()
    }

    /// Plays a game that is neither kept nor resumable.
    pub fn try_out(&mut self, setup: Setup<L::Rules>, workers: &Workers) {
        let game = self.new_game(setup);
        self.sit_down(CurrentGame::new(game, self.next_seed, None, workers));
    }

    fn new_game(&mut self, Setup { rules, entrants }: Setup<L::Rules>) -> Game<L::Rules> {
        let mut game = Game::new(Arc::new(rules), entrants, self.next_seed);
        self.next_seed = derive_seed(self.next_seed, 1);
        game.date = Some(if self.documents.home().is_some() { Date::now() } else { Date::today() });
        game
    }

    /// The first game to be played gets the `--record` file. Later ones must not replace it.
    fn begin(&mut self, game: Game<L::Rules>, source: Option<Source>, workers: &Workers) {
        let autosaves = self.documents.home().map(Autosaves::new);
        let keeper = Keeper::new(&game, autosaves.map(|autosaves| autosaves.slot(source)), self.record.take(), workers);
        self.adjourned = None;
        self.sit_down(CurrentGame::new(game, self.next_seed, Some(keeper), workers));
    }

    fn sit_down(&mut self, mut current: CurrentGame<L::View>) {
        current.resume(self.preferences.now.speed);
        self.current = Some(current);
    }

    fn leave_table(&mut self, out: &mut Out<L>) {
        match self.current.take() {
            Some(current) if current.is_trial() => {}
            Some(mut current) if current.game().outcome().is_none() => {
                current.adjourn();
                self.adjourned = Some(current);
            }
            Some(finished) => {
                drop(finished);
                out.within(Message::Document, |out| self.documents.seek_resumable::<L>(false, out));
            }
            None => {}
        }
    }

    fn play(&mut self, out: &mut Out<L>) {
        if let Some(setup) = self.lobby.setup() {
            let game = self.new_game(setup);
            self.begin(game, None, &out.workers);
            self.preferences.store(self.lobby.remember(), &out.workers);
        }
    }

    fn play_again(&mut self, workers: &Workers) {
        let Some(current) = self.current.take() else { return };
        let setup = Setup { rules: L::Rules::clone(current.game().rules()), entrants: current.game().entrants.clone() };
        if current.is_trial() {
            self.try_out(setup, workers);
        } else {
            let game = self.new_game(setup);
            self.begin(game, None, workers);
        }
    }

    fn command(&mut self, command: Command, out: &mut Out<L>) {
        match (command, &mut self.current) {
            (Command::Play, _) => self.play(out),
            (Command::Resume, _) => match self.adjourned.take() {
                Some(current) => self.sit_down(current),
                None => self.deal_with(documents::Message::Resume, out),
            },
            (Command::New, _) => self.leave_table(out),
            (Command::Again, _) => self.play_again(&out.workers),
            (Command::Open, _) => out.within(Message::Document, |out| self.documents.pick_to_open::<L>(out)),
            (Command::Save, _) => out.within(Message::Document, |out| self.documents.pick_to_save::<L>(out)),
            (Command::Picture, _) => out.take_picture(|png| Message::Document(documents::Message::Picture(png))),
            (Command::Replay, Some(current)) => current.replay = Some(Replay::new(0)),
            (Command::PlayOn, Some(current)) => current.play_on(),
            (Command::CloseReplay, Some(current)) => current.replay = None,
            (Command::Review, Some(current)) => current.open_review(&out.workers),
            (Command::Replay | Command::PlayOn | Command::CloseReplay | Command::Review, None) => {}
            (Command::Speed(speed), current) => {
                self.preferences.now.speed = speed;
                if let Some(current) = current {
                    current.table.speed = speed;
                }
                self.preferences.store(self.lobby.remember(), &out.workers);
            }
            (Command::Fullscreen, _) => out.request(Request::Fullscreen(self.display.fullscreen != Some(true))),
            (Command::Help(page), current) => {
                let rules = match current {
                    Some(current) => L::explain(Some(current.game().rules())),
                    None => L::explain(self.lobby.setup().map(|setup| setup.rules).as_ref()),
                };
                out.ask(help::request(page, &rules).map(Message::Command));
            }
            (Command::About, _) => out.tell("About", L::ABOUT),
            (Command::Quit, _) => out.request(Request::Quit),
        }
    }

    fn deal_with(&mut self, message: documents::Message<L::Rules, L::Message>, out: &mut Out<L>) {
        let game = self.current.as_ref().map(CurrentGame::game);
        match out.within(Message::Document, |out| self.documents.update::<L>(message, game, out)) {
            Some(Upshot::Play(game, source)) => self.begin(*game, source, &out.workers),
            Some(Upshot::Lobby(message)) => {
                self.leave_table(out);
                self.tell_lobby(message, out);
            }
            None => {}
        }
    }

    fn tell_lobby(&mut self, message: L::Message, out: &mut Out<L>) {
        if let Some(wanted) = out.within(Message::Lobby, |out| self.lobby.update(message, out)) {
            out.within(Message::Document, |out| self.documents.pick_to_load::<L>(wanted, out));
        }
    }

    /// Follows up whatever has happened at the table or on the disk.
    fn follow_up(&mut self, out: &mut Out<L>) {
        if let Some(current) = &mut self.current {
            current.pass_on_events();
            out.within(Message::Table, |out| current.table.offer_stand_in(&current.sitting, out));
        }
        for warning in self.collect_failures() {
            out.warn(warning);
        }
    }

    fn collect_failures(&mut self) -> Vec<String> {
        let games = [&self.current, &self.adjourned].into_iter().flatten();
        let failures = games.filter_map(|game| game.keeper.as_ref()).flat_map(Keeper::failures);
        failures.chain(self.preferences.failure()).filter_map(|failure| self.trouble.note(failure)).collect()
    }
}

impl<L: Lobby> Program for Play<L> {
    type Message = Message<L>;

    fn title(&self) -> &str {
        L::TITLE
    }

    fn windows(&self) -> Vec<Window<'_, Message<L>>> {
        let can_resume = self.adjourned.is_some() || self.documents.has_resumable();
        let settings = windows::Settings { speed: self.preferences.now.speed, fullscreen: self.display.fullscreen };
        match &self.current {
            Some(current) => windows::at_table(current, settings),
            None => vec![windows::in_lobby(&self.lobby, can_resume, settings)],
        }
    }

    fn start(&mut self, out: &mut Out<L>) {
        let Some(Opening { play, opened, note }) = self.opening.take() else { return };
        if let Some(home) = self.documents.home().map(PathBuf::from) {
            out.workers.write(move || files::sweep_data_folder(&home));
        }
        match opened {
            Some((path, opened)) => self.deal_with(documents::Message::Read(Source::of(path), Box::new(opened)), out),
            None if play => self.play(out),
            None => {}
        }
        if self.current.is_none() {
            out.within(Message::Document, |out| self.documents.seek_resumable::<L>(false, out));
            out.within(Message::Lobby, |out| self.lobby.tick(out));
        }
        if let Some(note) = note {
            out.tell(L::TITLE, note);
        }
        self.follow_up(out);
    }

    fn update(&mut self, message: Message<L>, out: &mut Out<L>) {
        match (message, &mut self.current) {
            (Message::Command(command), _) => self.command(command, out),
            (Message::Lobby(message), _) => self.tell_lobby(message, out),
            (Message::Document(message), _) => self.deal_with(message, out),
            (Message::Table(message), Some(current)) => current.table.update(message, &mut current.sitting),
            (Message::Replay(message), Some(CurrentGame { replay: Some(replay), sitting, .. })) => {
                replay.update(message, sitting);
            }
            (Message::Review(message), Some(current)) => current.update_review(message),
            (Message::Table(_) | Message::Replay(_) | Message::Review(_), _) => {}
        }
        self.follow_up(out);
    }

    fn tick(&mut self, attention: Attention, out: &mut Out<L>) -> bool {
        let changed = match &mut self.current {
            Some(current) => current.tick(attention),
            None => attention == Attention::Here && out.within(Message::Lobby, |out| self.lobby.tick(out)),
        };
        self.follow_up(out);
        changed
    }

    fn note_display(&mut self, display: Display) {
        self.display = display;
        self.preferences.now.scale = display.scale.or(self.preferences.now.scale);
    }

    fn status(&self) -> Map<String, Value> {
        status::of(self.current.as_ref())
    }

    fn finish(&mut self, workers: &Workers) -> Result<(), FileError> {
        self.preferences.store(self.lobby.remember(), workers);
        workers.flush();
        self.collect_failures();
        self.trouble.record.take().map_or(Ok(()), Err)
    }
}
