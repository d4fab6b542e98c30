//! [`Play`], the top-level program for a game. It routes messages to the lobby, the dialogs and the game in progress.

mod help;
mod menus;
mod opening;
mod saving;
mod scene;
mod startup;

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

pub use startup::{Opened, Startup};

use super::command::Command;
use super::dialogs::pieces::PiecesDialog;
use super::dialogs::player::PlayerDialog;
use super::dialogs::{self, DialogStack, Opener, Opening, Step};
use super::lineup::Setup;
use super::lobby::{Lobby, LobbyAction};
use super::look::TableView;
use super::message::Message;
use super::modes::Context;
use super::playing::{Playing, idle_status};
use super::profile::{Profile, Seed};
use crate::engine::{Attention, Display, Outbox, Prefs, Program, Request, Task, Workers};
use crate::files::file_name;
use crate::game::{Entrant, Name, Seat};
use crate::graphics::Mode;
use crate::intuition::{FileRequest, Purpose, Window};
use scene::Scenes;

/// The top-level message type of [`Play`]. `M` is the lobby's message type.
#[derive(Clone)]
pub enum AppMessage<V: TableView, M> {
    Lobby(M),
    Shared(Message<V>),
    Opening(opening::Message<V::Rules, M>),
    /// The user has picked a record to open.
    OpenPicked(PathBuf),
    /// The user has picked a file to save the game to.
    SavePicked(PathBuf),
    /// A screenshot has been taken. Holds the PNG data.
    Screenshot(Vec<u8>),
    Saving(saving::Message),
}

type MessageOf<L> = AppMessage<<L as Lobby>::View, <L as Lobby>::Message>;
type Out<L> = Outbox<MessageOf<L>>;

/// The program for one game, whose lobby is `L`.
pub struct Play<L: Lobby> {
    pub lobby: L,
    scenes: Scenes<L::View>,
    dialogs: DialogStack<L::View>,
    profile: Profile<L::Rules>,
    display: Display,
    /// Whether the library had a resumable game at the last check.
    has_resumable: bool,
    /// The record that the user last opened or saved.
    last_file: Option<PathBuf>,
    /// The startup options, until `start` consumes them.
    startup: Option<Startup<L::Rules>>,
}

impl<L: Lobby> Play<L> {
    pub fn new(lobby: L, startup: Startup<L::Rules>) -> Self {
        let seed = Seed { value: startup.seed, is_known: startup.is_seed_known };
        Play {
            lobby,
            scenes: Scenes::new(startup.listen.clone()),
            dialogs: DialogStack::new(),
            profile: Profile::new(startup.home.clone(), startup.preferences.clone(), seed, startup.record.clone()),
            display: Display::default(),
            has_resumable: false,
            last_file: startup.opened.as_ref().map(|(path, _)| path.clone()),
            startup: Some(startup),
        }
    }

    pub fn is_at_table(&self) -> bool {
        self.scenes.playing().is_some()
    }

    /// Returns whether the program will open a record when it starts. The library has yet to check that record out.
    pub fn will_open_a_game(&self) -> bool {
        matches!(self.startup, Some(Startup { opened: Some((_, Ok(_))), .. }))
    }

    /// Starts a trial game, which is not autosaved and cannot be resumed.
    pub fn try_out(&mut self, setup: Setup<L::Rules>, out: &mut Out<L>) {
        self.with_scenes(out, |scenes, cx| scenes.try_out(setup, cx));
    }

    fn with_scenes<T>(
        &mut self,
        out: &mut Out<L>,
        act: impl FnOnce(&mut Scenes<L::View>, &mut Context<'_, L::View>) -> T,
    ) -> T {
        let Play { scenes, profile, dialogs, .. } = self;
        out.within(AppMessage::Shared, |out| act(scenes, &mut Context { profile, dialogs, out }))
    }

    fn with_game(&mut self, out: &mut Out<L>, act: impl FnOnce(&mut Playing<L::View>, &mut Context<'_, L::View>)) {
        self.with_scenes(out, |scenes, cx| {
            if let Some(playing) = scenes.playing_mut() {
                act(playing, cx);
            }
        });
    }

    fn with_dialogs<T>(
        &mut self,
        out: &mut Out<L>,
        act: impl FnOnce(&mut DialogStack<L::View>, &mut dialogs::Context<'_, L::View>) -> T,
    ) -> T {
        let Play { profile, dialogs, .. } = self;
        out.within(|never| match never {}, |out| act(dialogs, &mut dialogs::Context { profile, out }))
    }

    /// Returns the setup of the game in progress, or else of the game that the lobby would start.
    fn setup_in_view(&self) -> Option<Setup<L::Rules>> {
        let Some(game) = self.scenes.playing().map(Playing::game) else { return self.lobby.setup() };
        Some(Setup { rules: L::Rules::clone(game.rules()), entrants: game.entrants.clone() })
    }

    fn open_dialog(&mut self, opener: Opener<L::View>, workers: &Workers) {
        let setup = self.setup_in_view();
        let entrants = setup.as_ref().map_or(self.lobby.lineup().entrants(), |setup| &setup.entrants);
        let rules = setup.as_ref().map(|setup| &setup.rules);
        self.dialogs.push(opener(&Opening { profile: &self.profile, rules, entrants, workers }));
    }

    fn handle_dialog_request(&mut self, request: Option<dialogs::Request<L::View>>, out: &mut Out<L>) {
        match request {
            Some(dialogs::Request::Run(command)) => self.run(command, out),
            Some(dialogs::Request::Open(opener)) => self.open_dialog(opener, &out.workers),
            Some(dialogs::Request::PickFile(request, then)) => {
                out.pick_file(*request, move |path| AppMessage::Shared(Message::Dialog(then(path))));
            }
            None => {}
        }
    }

    fn run(&mut self, command: Command, out: &mut Out<L>) {
        match command {
            Command::Play => self.play(self.lobby.setup(), out),
            Command::Host => self.play(self.lobby.setup().map(Setup::with_guest), out),
            Command::PlayDuel(entrants) => {
                self.leave(out);
                self.lobby.set_duel(entrants);
                self.run(Command::Play, out);
            }
            Command::Resume if self.scenes.has_suspended() => self.with_scenes(out, Scenes::resume_suspended),
            Command::Resume => self.open(opening::Message::Seek { has_asked: true }, out),
            Command::Join(invitation, name) => self.with_scenes(out, |scenes, cx| scenes.join(invitation, name, cx)),
            Command::Leave => self.leave(out),
            Command::PrepareFirstGame => self.lobby.set_first_game(),
            Command::Seat(seat, entrant) => self.lobby.seat(seat, entrant),
            Command::Unseat(name) => self.unseat(&name),
            Command::Lobby(message) => {
                if let Some(message) = message.get() {
                    self.update_lobby(message, out);
                }
            }
            Command::Game(action) => self.with_game(out, |playing, cx| playing.perform(action, cx)),
            Command::Open => {
                let mut request = self.file_request("Open a saved game", Purpose::Open, "");
                if let Some(files) = L::FILES.filter(|files| files.searches_volumes) {
                    request = request.taking_volumes(files.recognises);
                }
                out.pick_file(request, AppMessage::OpenPicked);
            }
            Command::OpenRecord(path) => self.open(opening::Message::Open(path), out),
            Command::Save => {
                let name = self.last_file.as_deref().map(file_name).unwrap_or_default();
                out.pick_file(self.file_request("Save the game", Purpose::Save, &name), AppMessage::SavePicked);
            }
            Command::Screenshot => out.take_picture(AppMessage::Screenshot),
            Command::Prefer(preferences) => self.profile.file.preferences = preferences,
            Command::Sound(sound) => self.profile.set_sound(sound, out),
            Command::Fullscreen => out.request(Request::Fullscreen(self.display.fullscreen != Some(true))),
            Command::Help(0) if let Some(page) = self.scenes.playing().and_then(Playing::selected_type) => {
                self.run(Command::Pieces(page), out);
            }
            Command::Help(page) => {
                let rules = self.setup_in_view().map(|setup| setup.rules);
                let has_pieces = rules.is_some() && L::View::PIECE_HELP.is_some();
                let request = help::request(page, &L::explain(rules.as_ref()), L::View::LEGEND, has_pieces);
                out.ask(request.map(|command| AppMessage::Shared(command.into())));
            }
            Command::Pieces(page) => {
                if let (Some(help), Some(Setup { rules, .. })) = (L::View::PIECE_HELP, self.setup_in_view()) {
                    self.dialogs.push(Box::new(PiecesDialog::<L::View> { help, rules, page }));
                }
            }
            Command::About => out.tell("About", L::ABOUT),
            Command::Workbench => out.show_workbench(),
            Command::Close => out.close(),
            Command::Quit => out.request(Request::Quit),
        }
    }

    fn play(&mut self, setup: Option<Setup<L::Rules>>, out: &mut Out<L>) {
        if let Some(setup) = setup {
            self.profile.remember_setup(self.lobby.remember());
            self.with_scenes(out, |scenes, cx| scenes.play(setup, cx));
        }
    }

    fn leave(&mut self, out: &mut Out<L>) {
        let was_at_table = self.is_at_table();
        self.with_scenes(out, Scenes::leave);
        if was_at_table {
            self.refresh_lobby(out);
        }
    }

    /// Starts the reads that update the lobby's Resume and Ladder buttons.
    fn refresh_lobby(&mut self, out: &mut Out<L>) {
        if !self.scenes.has_suspended() {
            self.open(opening::Message::Seek { has_asked: false }, out);
        }
        if L::LADDER_PLACE.is_some() {
            self.profile.refresh_standings(&out.workers);
        }
    }

    fn store_preferences(&mut self, workers: &Workers) {
        self.profile.remember_setup(self.lobby.remember());
        self.profile.store_changes(workers);
    }

    fn unseat(&mut self, name: &Name) {
        for seat in Seat::ALL {
            if self.lobby.lineup().entrants()[seat].name.as_ref().is_some_and(|seated| seated.is_like(name)) {
                self.lobby.seat(seat, Entrant::HUMAN);
            }
        }
    }

    fn file_request(&self, title: &'static str, purpose: Purpose, file: &str) -> FileRequest {
        let drawer = self.last_file.as_deref().and_then(Path::parent);
        FileRequest::new(title, purpose, drawer, file).with_place("Game data", self.profile.home())
    }

    fn open(&mut self, message: opening::MessageOf<L>, out: &mut Out<L>) {
        match out.within(AppMessage::Opening, |out| opening::update::<L>(message, self.profile.library.as_ref(), out)) {
            Some(opening::Outcome::Play(checkout)) => self.with_scenes(out, |scenes, cx| scenes.open(*checkout, cx)),
            Some(opening::Outcome::Load(message)) => {
                if L::FILES.is_some_and(|files| (files.is_worth_showing)(&message)) {
                    if self.scenes.playing().is_some_and(|playing| playing.game().outcome().is_none()) {
                        out.announce("Resume goes back to your game".into());
                    }
                    self.leave(out);
                }
                self.update_lobby(message, out);
            }
            Some(opening::Outcome::CanResume(can_resume)) => self.has_resumable = can_resume,
            None => {}
        }
    }

    fn update_lobby(&mut self, message: L::Message, out: &mut Out<L>) {
        match out.within(AppMessage::Lobby, |out| self.lobby.update(message, out)) {
            Some(LobbyAction::File { title, drawer }) => {
                let mut request = FileRequest::new(title, Purpose::Open, drawer.as_deref(), "");
                if L::FILES.is_some_and(|files| files.searches_volumes) {
                    request = request.taking_volumes(|_| true);
                }
                let request = request.with_place("Game data", self.profile.home());
                out.pick_file(request, |path| AppMessage::Opening(opening::Message::Load(path)));
            }
            Some(LobbyAction::Player(seat)) => {
                let holder = self.lobby.lineup().entrants()[seat].clone();
                let on_choice = |seat, entrant| Step::Finish(Command::Seat(seat, entrant));
                let dialog = PlayerDialog::<L::View>::new(seat, holder, true, on_choice, &self.profile, &out.workers);
                self.dialogs.push(Box::new(dialog));
            }
            Some(LobbyAction::Lesson) if let Some(lesson) = L::LESSON => {
                self.with_scenes(out, |scenes, cx| scenes.learn(lesson(), cx));
            }
            Some(LobbyAction::Dialog(dialog)) => self.dialogs.push(dialog),
            Some(LobbyAction::Lesson) | None => {}
        }
    }

    /// Polls the lobby, the current scene, the dialogs and the profile. Returns whether a redraw is needed.
    fn poll(&mut self, out: &mut Out<L>) -> bool {
        if let Some(disk) = self.lobby.take_new_disk() {
            out.insert_disk(disk);
        }
        let (has_scene_changed, command) = self.with_scenes(out, Scenes::poll);
        if let Some(command) = command {
            self.run(command, out);
        }
        let (has_dialog_changed, request) = self.with_dialogs(out, DialogStack::poll);
        self.handle_dialog_request(request, out);
        // Store changes at once, as the process may end without warning, for example if it loses its display.
        if self.profile.has_changes() {
            self.store_preferences(&out.workers);
        }
        has_scene_changed | has_dialog_changed | self.profile.poll_standings()
    }
}

impl<L: Lobby> Program for Play<L> {
    type Message = MessageOf<L>;

    fn mode(&self) -> Mode {
        Mode { palette: L::PALETTE, ..Mode::LORES }
    }

    fn name(&self) -> &'static str {
        L::TITLE
    }

    fn windows(&self) -> Vec<Window<'_, MessageOf<L>>> {
        let mut windows = Vec::new();
        match self.scenes.playing() {
            _ if self.dialogs.fills_screen() => {}
            Some(playing) => {
                let (view, requester) = playing.windows();
                windows.extend([view].into_iter().chain(requester).map(|window| window.map(AppMessage::Shared)));
            }
            None => {
                let (can_play, can_resume) =
                    (self.lobby.setup().is_some(), self.scenes.has_suspended() || self.has_resumable);
                let person = self.profile.standing_of_first(self.lobby.lineup().entrants());
                let ladder = L::LADDER_PLACE.map(|place| menus::ladder_button(place, person).map(AppMessage::Shared));
                let requester = self.lobby.requester().map(AppMessage::Lobby).gadgets(ladder);
                windows.push(menus::with_lobby_buttons(requester, can_play, can_resume, AppMessage::Shared));
            }
        }
        let dialogs = self.dialogs.windows(&self.profile);
        windows.extend(dialogs.map(|window| window.map(|message| AppMessage::Shared(Message::Dialog(message)))));
        let main = windows
            .remove(0)
            .first_menu(menus::project(self.is_at_table()).map(AppMessage::Shared))
            .menu(menus::settings(&self.profile, self.display.fullscreen).map(AppMessage::Shared));
        windows.insert(0, main);
        windows
    }

    fn start(&mut self, out: &mut Out<L>) {
        let opens_a_game = self.will_open_a_game();
        let Some(Startup { play, opened, join, note, .. }) = self.startup.take() else { return };
        self.profile.sweep(&out.workers);
        match opened {
            Some((path, opened)) => self.open(opening::Message::Read(path, Box::new(opened)), out),
            None if let Some((invitation, name)) = join => self.run(Command::Join(invitation, name), out),
            None if play => self.run(Command::Play, out),
            None => {}
        }
        if !opens_a_game && !self.is_at_table() {
            self.refresh_lobby(out);
            out.within(AppMessage::Lobby, |out| self.lobby.tick(out));
        }
        if let Some(note) = note {
            out.tell(L::TITLE, note);
        }
        self.poll(out);
    }

    fn update(&mut self, message: MessageOf<L>, out: &mut Out<L>) {
        let setup = (!matches!(message, AppMessage::Shared(Message::View(_)))).then(|| self.lobby.remember());
        match message {
            AppMessage::Lobby(message) => self.update_lobby(message, out),
            AppMessage::Shared(Message::Command(command)) => self.run(command, out),
            AppMessage::Shared(Message::Open(opener)) => self.open_dialog(opener, &out.workers),
            AppMessage::Shared(Message::Dialog(message)) => {
                let request = self.with_dialogs(out, |dialogs, cx| dialogs.update(&message, cx));
                self.handle_dialog_request(request, out);
            }
            AppMessage::Shared(Message::Mode(message)) => {
                self.with_game(out, |playing, cx| playing.update_mode(&message, cx));
            }
            AppMessage::Shared(Message::View(message)) => {
                self.with_game(out, |playing, cx| playing.update_view(message, cx));
            }
            AppMessage::Opening(message) => self.open(message, out),
            AppMessage::OpenPicked(path) => {
                self.last_file = Some(path.clone());
                self.open(opening::Message::Open(path), out);
            }
            AppMessage::SavePicked(path) => {
                if let Some(game) = self.scenes.playing().map(|playing| playing.game().clone()) {
                    self.last_file = Some(path.clone());
                    let library = self.profile.library.clone();
                    out.wait_for(move || AppMessage::Saving(saving::save_record(path, &game, library.as_ref())));
                }
            }
            AppMessage::Screenshot(png) => {
                let request = self.file_request("Save a screenshot", Purpose::Save, "");
                out.pick_file(request, |path| AppMessage::Saving(saving::Message::SavePicture(path, png)));
            }
            AppMessage::Saving(message) => out.within(AppMessage::Saving, |out| saving::update(message, out)),
        }
        if setup.is_some_and(|before| before != self.lobby.remember()) {
            self.profile.remember_setup(self.lobby.remember());
        }
        self.poll(out);
    }

    fn tick(&mut self, attention: Attention, out: &mut Out<L>) -> bool {
        let attention = if self.dialogs.is_empty() { attention } else { Attention::Elsewhere };
        let has_changed = match self.scenes.playing_mut() {
            Some(playing) => playing.tick(attention),
            None => attention == Attention::Here && out.within(AppMessage::Lobby, |out| self.lobby.tick(out)),
        };
        has_changed | self.poll(out)
    }

    fn wake(&mut self, out: &mut Out<L>) -> bool {
        self.is_real_time() && self.poll(out)
    }

    fn is_real_time(&self) -> bool {
        self.scenes.is_real_time()
    }

    fn note_display(&mut self, display: Display) {
        self.display = display;
        self.profile.file.scale = display.scale.or(self.profile.file.scale);
    }

    fn note_prefs(&mut self, prefs: &Prefs) {
        self.profile.prefs = prefs.clone();
    }

    fn run_task(&mut self, task: Task, out: &mut Out<L>) {
        match task {
            Task::Open(path) if L::FILES.is_some_and(|files| files.searches_volumes) => {
                self.open(opening::Message::Load(path), out);
            }
            Task::Open(path) => self.open(opening::Message::Open(path), out),
            Task::Edit => self.leave(out),
            Task::Show | Task::Insert(_) => {}
        }
    }

    fn status(&self) -> Map<String, Value> {
        self.scenes.playing().map_or_else(idle_status, Playing::status)
    }

    fn finish(&mut self, workers: &Workers) {
        self.store_preferences(workers);
    }
}
