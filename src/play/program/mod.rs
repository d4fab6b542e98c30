//! The program around the table: which of its parts is in view, and what their messages do.

mod dialog_work;
mod network;
mod sitting_down;
mod teaching;

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use super::current::CurrentGame;
use super::dialogs::{self, Dialog};
use super::documents::{self, Action, Documents};
use super::habits::Habits;
use super::lobby::{Lobby, LobbyAction};
use super::message::{Command, Message};
use super::names::Names;
use super::options::{Opened, Options};
use super::replay::Replay;
use super::results::Results;
use super::saving::{Autosaver, Autosaves, DataFolder, People, PreferencesFile, Provenance};
use super::view::TableView;
use super::{help, online, status, table, windows};
use crate::audio::Cue;
use crate::engine::{Attention, Broken, Display, Loudness, Outbox, Prefs, Program, Request, Task, Workers};
use crate::files::{FileError, Stored};
use crate::game::{Name, Rules};
use crate::graphics::Mode;
use crate::intuition::{EasyRequest, Window};
use crate::net::{Address, Guest, Invitation, Key};

type Out<L> = Outbox<Message<L>>;

pub struct Play<L: Lobby> {
    pub lobby: L,
    /// Without one, the lobby is in view.
    current: Option<CurrentGame<L::View>>,
    /// The game that `New` has left, to which `Resume` goes back.
    adjourned: Option<CurrentGame<L::View>>,
    dialog: Option<Dialog<L::View>>,
    documents: Documents,
    people: People,
    results: Results,
    results_are_due: bool,
    prefs: Prefs,
    preferences: PreferencesFile,
    data_folder: DataFolder,
    display: Display,
    next_seed: u64,
    /// Why the `--record` file could not be kept.
    record_failure: Option<FileError>,
    /// The `--record` file, until a game takes it.
    record: Option<PathBuf>,
    startup: Option<Startup<L::Rules>>,
    listen: Address,
    /// A guest that has not been let in yet.
    calling: Option<(Guest<L::Rules>, Option<ResumedGame>)>,
    /// Who asks to take a move back.
    question: Option<String>,
    /// The invitation has opened by itself, and so closes by itself.
    was_awaiting: bool,
}

/// The autosave that a guest resumes, and that game's commitment to its dice.
type ResumedGame = (Provenance, Key);

/// What the command line asks for, until the program has started.
struct Startup<R: Rules> {
    play: bool,
    opened: Option<(PathBuf, Opened<R>)>,
    join: Option<(Invitation, Option<Name>)>,
    note: Option<String>,
}

impl<L: Lobby> Play<L> {
    pub fn new(
        lobby: L,
        Options { home, preferences, seed, record, play, opened, listen, join, note }: Options<L::Rules>,
    ) -> Self {
        Play {
            lobby,
            current: None,
            adjourned: None,
            dialog: None,
            people: People::default(),
            results: Results::new(home.as_deref()),
            results_are_due: false,
            prefs: Prefs::default(),
            preferences: PreferencesFile::new(preferences, L::Rules::NAME),
            data_folder: DataFolder::new(home.clone()),
            documents: Documents::new(home),
            display: Display::default(),
            next_seed: seed,
            record_failure: None,
            record,
            startup: Some(Startup { play, opened, join, note }),
            listen,
            calling: None,
            question: None,
            was_awaiting: false,
        }
    }

    pub fn is_at_table(&self) -> bool {
        self.current.is_some()
    }

    /// The rules of the game at the table, or else of the one that the lobby would start.
    fn rules_in_view(&self) -> Option<L::Rules> {
        match &self.current {
            Some(current) => Some(L::Rules::clone(current.game().rules())),
            None => self.lobby.setup().map(|setup| setup.rules),
        }
    }

    fn store_preferences(&mut self, workers: &Workers) {
        self.preferences.store(self.lobby.remember(), &self.data_folder, workers);
    }

    fn set_habits(&mut self, habits: Habits, workers: &Workers) {
        self.preferences.now.habits = habits;
        if let Some(current) = &mut self.current {
            current.table.habits = habits;
        }
        self.store_preferences(workers);
    }

    /// A step is heard at the new volume.
    fn set_sound(&mut self, sound: Loudness, out: &mut Out<L>) {
        self.prefs.sound = sound;
        out.use_prefs(self.prefs.clone());
        out.play(Cue::Step);
        self.data_folder.amend(&out.workers, move |home| Prefs::amend(&Prefs::path(home), |prefs| prefs.sound = sound));
    }

    fn command(&mut self, command: Command, out: &mut Out<L>) {
        match (command, &mut self.current) {
            (Command::Play, _) => self.play(out),
            (Command::Resume, _) => self.resume(out),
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
            (Command::Resign(seat), Some(current)) => {
                let text = format!("Does {} give up this game?", &Names::of::<L::View>(current.game())[seat]);
                out.ask(
                    EasyRequest::new("Resign", text)
                        .answer("_Resign", Message::Command(Command::Resigned(seat)))
                        .dismiss("_Play on"),
                );
            }
            (Command::Resigned(seat), Some(current)) => current.resign(seat),
            (Command::Resign(_) | Command::Resigned(_), None) => {}
            (Command::Exercise(number), _) => self.begin_exercise(number, out),
            (Command::Join, _) => self.open_join(),
            (Command::Invitation, _) => self.open_invitation(),
            (Command::Talk, _) => self.dialog = Some(Dialog::Talk(String::new())),
            (Command::Games, _) => self.open_games(&out.workers),
            (Command::Ladder, _) => self.open_ladder(&out.workers),
            (Command::Options, _) => self.dialog = Some(Dialog::Options),
            (Command::Habits(habits), _) => self.set_habits(habits, &out.workers),
            (Command::Sound(sound), _) => self.set_sound(sound, out),
            (Command::Fullscreen, _) => out.request(Request::Fullscreen(self.display.fullscreen != Some(true))),
            (Command::Help(0), Some(current)) if let Some(page) = current.table.selected_type() => {
                self.command(Command::Pieces(page), out);
            }
            (Command::Help(page), _) => {
                let rules = self.rules_in_view();
                let has_pieces = rules.is_some() && L::View::PIECE_HELP.is_some();
                out.ask(
                    help::request(page, &L::explain(rules.as_ref()), L::View::LEGEND, has_pieces).map(Message::Command),
                );
            }
            (Command::Pieces(page), _) => {
                self.dialog = self.rules_in_view().map(|rules| Dialog::Pieces(Box::new(rules), page));
            }
            (Command::About, _) => out.tell("About", L::ABOUT),
            (Command::Workbench, _) => out.show_workbench(),
            (Command::Close, _) => out.close(),
            (Command::Quit, _) => out.request(Request::Quit),
        }
    }

    fn handle_document(&mut self, message: documents::Message<L::Rules, L::Message>, out: &mut Out<L>) {
        let game = self.current.as_ref().map(CurrentGame::game);
        let game_goes_on = game.is_some_and(|game| game.outcome().is_none());
        match out.within(Message::Document, |out| self.documents.update::<L>(message, game, out)) {
            Some(Action::Play(game, source)) => {
                // An autosave is a game that goes on; any other record begins as a new game does.
                let is_resumed = source.as_ref().is_some_and(|source| self.is_autosave(&source.path));
                self.begin(*game, source, !is_resumed || self.preferences.now.confirm, &out.workers);
            }
            Some(Action::Online(game, source, tickets)) => self.resume_online(*game, source, tickets, out),
            Some(Action::Lobby(message)) => {
                if L::is_worth_showing(&message) {
                    if game_goes_on {
                        out.announce("Resume goes back to your game".into());
                    }
                    self.leave_table(out);
                }
                self.tell_lobby(message, out);
            }
            None => {}
        }
    }

    fn is_autosave(&self, path: &Path) -> bool {
        self.documents.home().is_some_and(|home| path.starts_with(Autosaves::new(home).unfinished()))
    }

    fn tell_lobby(&mut self, message: L::Message, out: &mut Out<L>) {
        match out.within(Message::Lobby, |out| self.lobby.update(message, out)) {
            Some(LobbyAction::File { title, drawer }) => {
                out.within(Message::Document, |out| self.documents.pick_to_load::<L>(title, drawer, out));
            }
            Some(LobbyAction::Player(seat)) => self.seek_people(seat, out),
            Some(LobbyAction::Lesson) => self.begin_exercise(0, out),
            None => {}
        }
    }

    /// Follows up whatever has happened at the table, elsewhere or on the disk, and says whether the picture may have changed.
    fn follow_up(&mut self, out: &mut Out<L>) -> bool {
        self.mark_exercise(&out.workers);
        if let Some(disk) = self.lobby.take_new_disk() {
            out.insert_disk(disk);
        }
        // A move goes out at once, and what comes back is seen at once.
        let mut has_ended = self.current.as_mut().is_some_and(CurrentGame::pass_on_events);
        let has_news = self.poll_network(out);
        if let Some(current) = &mut self.current {
            has_ended |= current.pass_on_events();
            self.results_are_due |= has_ended && !current.is_trial();
            // A guest's last move is in its record only when the host has played it.
            if self.results_are_due && current.online.as_ref().is_none_or(|online| online.game().outcome().is_some()) {
                self.results_are_due = false;
                self.results.note_finished(current.game(), &out.workers);
            }
            current.table.cues.drain(..).for_each(|cue| out.play(cue));
            current.table.take_remark().into_iter().for_each(|remark| out.announce(remark));
            out.within(Message::Table, |out| current.table.ask_about_computer(&current.session, out));
            if !current.is_trial() && self.preferences.now.confirm != current.table.confirm {
                self.preferences.now.confirm = current.table.confirm;
                self.store_preferences(&out.workers);
            }
        }
        for warning in self.collect_failures() {
            out.warn(warning);
        }
        let ledger = match self.results.collect() {
            None => return has_news,
            Some(Ok(ledger)) => ledger,
            Some(Err(Broken)) => {
                self.dialog.take_if(|dialog| dialog.fills_screen());
                out.warn(
                    "A fault in the program has stopped it from listing the games. They are all still kept.".into(),
                );
                return true;
            }
        };
        match (&mut self.dialog, &mut self.current) {
            (Some(dialog), _) if dialog.fills_screen() => dialog.show(ledger, &out.workers),
            (_, Some(current)) => current.table.show_results(&ledger, &current.session),
            (_, None) => {}
        }
        true
    }

    /// The warnings for what could not be written: one for each outage of the data folder, and one for the record file.
    fn collect_failures(&mut self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(error) = self.data_folder.take_outage() {
            let advice = "You can play on: they will be written as soon as that is possible.";
            warnings.push(format!("Games and preferences cannot be kept. {advice}\n\n{error}"));
        }
        let games = [&self.current, &self.adjourned].into_iter().flatten();
        let failure = games.filter_map(|game| game.autosaver.as_ref()).find_map(Autosaver::take_record_failure);
        if let (Some(error), None) = (failure, &self.record_failure) {
            warnings.push(format!("The record cannot be kept.\n\n{error}"));
            self.record_failure = Some(error);
        }
        warnings
    }
}

impl<L: Lobby> Program for Play<L> {
    type Message = Message<L>;

    fn mode(&self) -> Mode {
        Mode { palette: L::PALETTE, ..Mode::LORES }
    }

    fn name(&self) -> &'static str {
        L::TITLE
    }

    fn windows(&self) -> Vec<Window<'_, Message<L>>> {
        let can_resume = self.adjourned.is_some() || self.documents.has_resumable();
        let (habits, sound) = (self.preferences.now.habits, self.prefs.sound);
        let settings = windows::Settings { habits, sound, fullscreen: self.display.fullscreen };
        let online = self.current.as_ref().and_then(|current| current.online.as_ref());
        let dialog =
            self.dialog.as_ref().and_then(|dialog| Some(dialog.window(habits, sound, online)?.map(Message::Dialog)));
        let mut open: Vec<_> = match (&self.current, dialog) {
            (_, Some(dialog)) if self.dialog.as_ref().is_some_and(Dialog::fills_screen) => {
                vec![windows::with_menus(dialog, self.is_at_table(), settings)]
            }
            (Some(current), dialog) => windows::at_table(current, settings).into_iter().chain(dialog).collect(),
            (None, dialog) => {
                [windows::in_lobby(&self.lobby, can_resume, settings)].into_iter().chain(dialog).collect()
            }
        };
        let vote =
            |name| online::windows::voting(name).map(|message| Message::Dialog(dialogs::Message::Network(message)));
        // Letters that are being typed must not answer it.
        if !matches!(self.dialog, Some(Dialog::Talk(_) | Dialog::Picker(_))) {
            open.extend(self.question.as_deref().map(vote));
        }
        open
    }

    fn start(&mut self, out: &mut Out<L>) {
        let Some(Startup { play, opened, join, note }) = self.startup.take() else { return };
        self.data_folder.sweep(&out.workers);
        match opened {
            Some((path, opened)) => {
                self.handle_document(documents::Message::Read(Provenance::of(path), Box::new(opened)), out);
            }
            None if let Some((invitation, name)) = join => self.join(invitation, name),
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
        let may_change_setup = matches!(message, Message::Lobby(_) | Message::Dialog(_) | Message::Document(_));
        let setup = may_change_setup.then(|| self.lobby.remember());
        match (message, &mut self.current) {
            (Message::Command(command), _) => self.command(command, out),
            (Message::Lobby(message), _) => self.tell_lobby(message, out),
            (Message::Document(message), _) => self.handle_document(message, out),
            (Message::Dialog(message), _) => self.tell_dialog(message, out),
            (Message::Table(table::Message::Pick(seat)), _) => self.seek_people(seat, out),
            (Message::Table(table::Message::ToggleList), _) => {
                let habits = self.preferences.now.habits;
                self.set_habits(Habits { move_list: !habits.move_list, ..habits }, &out.workers);
            }
            (Message::Table(table::Message::ViewTurn(turns)), Some(current)) => {
                current.replay = Some(Replay::new(turns));
            }
            (Message::Table(message), Some(_)) => {
                if let (Some(message), Some(current)) = (self.divert(message, out), &mut self.current) {
                    current.table.update(message, &mut current.session);
                }
            }
            (Message::Replay(message), Some(CurrentGame { replay: Some(replay), session, .. })) => {
                replay.update(message, session);
            }
            (Message::Review(message), Some(current)) => current.update_review(message),
            (Message::Table(_) | Message::Replay(_) | Message::Review(_), _) => {}
        }
        // A program may be ended without notice, as when its display goes.
        if setup.is_some_and(|before| before != self.lobby.remember()) {
            self.store_preferences(&out.workers);
        }
        self.follow_up(out);
    }

    fn tick(&mut self, attention: Attention, out: &mut Out<L>) -> bool {
        self.data_folder.tick(&out.workers);
        if self.preferences.has_new_scale() {
            self.store_preferences(&out.workers);
        }
        let attention = if self.dialog.is_some() { Attention::Elsewhere } else { attention };
        let changed = match &mut self.current {
            Some(current) => current.tick(attention),
            None => attention == Attention::Here && out.within(Message::Lobby, |out| self.lobby.tick(out)),
        };
        changed | self.dialog.as_mut().is_some_and(Dialog::tick) | self.follow_up(out)
    }

    fn wake(&mut self, out: &mut Out<L>) -> bool {
        self.is_online() && self.follow_up(out)
    }

    fn is_online(&self) -> bool {
        self.calling.is_some() || self.current.as_ref().is_some_and(|current| current.online.is_some())
    }

    fn note_display(&mut self, display: Display) {
        self.display = display;
        self.preferences.now.scale = display.scale.or(self.preferences.now.scale);
    }

    fn note_prefs(&mut self, prefs: &Prefs) {
        self.prefs = prefs.clone();
    }

    fn run_task(&mut self, task: Task, out: &mut Out<L>) {
        match task {
            Task::Open(path) if self.is_autosave(&path) => {
                self.handle_document(documents::Message::OpenUnlessHeld(path), out);
            }
            Task::Open(path) if L::SEARCHES_VOLUMES => self.handle_document(documents::Message::Load(path), out),
            Task::Open(path) => self.handle_document(documents::Message::Open(path), out),
            Task::Edit => self.leave_table(out),
            Task::Show | Task::Insert(_) => {}
        }
    }

    fn status(&self) -> Map<String, Value> {
        status::of(self.current.as_ref())
    }

    fn finish(&mut self, workers: &Workers) -> Result<(), FileError> {
        self.store_preferences(workers);
        self.data_folder.retry(workers);
        workers.flush();
        self.collect_failures();
        self.record_failure.take().map_or(Ok(()), Err)
    }
}
