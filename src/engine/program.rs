//! The [`Program`] trait for whatever runs on a screen, and the effects that a program can ask of the engine.

use std::path::PathBuf;

use serde_json::{Map, Value};

use super::{Display, Engine, Prefs, Request, Workers};
use crate::audio::Cue;
use crate::graphics::Mode;
use crate::intuition::{EasyRequest, FileRequest, Window};

/// Whether the user is free to attend to a program's windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attention {
    Here,
    /// A menu or a requester is open, a window is being dragged, or input is waiting for the disk.
    Elsewhere,
}

/// The name of the program whose screen lies behind the others.
pub const WORKBENCH: &str = "Workbench";

/// A request to a program from outside it, such as a double click on an icon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    Show,
    Open(PathBuf),
    Edit,
    /// Tells the Workbench to show an icon for the disk that contains this path, because the disk is in use.
    Insert(PathBuf),
}

/// A prepared program: a callback that creates it and opens it in the engine.
pub struct Launch(pub(super) Box<dyn FnOnce(&mut Engine) + Send>);

impl Launch {
    pub fn new<P: Program>(make: impl FnOnce() -> P + Send + 'static) -> Launch {
        Launch(Box::new(|engine| engine.open(make())))
    }
}

/// An application that runs on its own screen. It describes its windows, and updates its state from their messages.
pub trait Program: 'static {
    type Message: Clone + Send + 'static;

    /// Returns the size and the palette of the program's screen.
    fn mode(&self) -> Mode {
        Mode::LORES
    }

    /// Returns the program's name, which must be unique among the running programs.
    fn name(&self) -> &'static str;

    /// Returns the title for the screen bar.
    fn title(&self) -> String {
        self.name().into()
    }

    /// Returns the open windows, in the order in which they were opened. There must be at least one.
    fn windows(&self) -> Vec<Window<'_, Self::Message>>;

    /// Starts the program. Called once, before any message, tick or task.
    fn start(&mut self, out: &mut Outbox<Self::Message>);

    fn update(&mut self, message: Self::Message, out: &mut Outbox<Self::Message>);

    /// Advances by one frame, and returns whether the picture changed.
    fn tick(&mut self, attention: Attention, out: &mut Outbox<Self::Message>) -> bool;

    /// Polls the program's network connections between frames, and returns whether the picture changed.
    fn wake(&mut self, _out: &mut Outbox<Self::Message>) -> bool {
        false
    }

    fn is_real_time(&self) -> bool {
        false
    }

    fn note_display(&mut self, _display: Display) {}

    fn note_prefs(&mut self, _prefs: &Prefs) {}

    fn run_task(&mut self, _task: Task, _out: &mut Outbox<Self::Message>) {}

    /// Returns the program's part of the output of a script's `status` command.
    fn status(&self) -> Map<String, Value>;

    /// Saves any unsaved state before the program ends.
    fn finish(&mut self, _workers: &Workers) {}
}

type Then<T, M> = Box<dyn FnOnce(T) -> M + Send>;

/// A side effect that a program has queued in its [`Outbox`].
pub(super) enum Effect<M> {
    Ask(EasyRequest<M>),
    Warn(String),
    Announce(String),
    PickFile(Box<FileRequest>, Then<PathBuf, M>),
    Picture(Then<Vec<u8>, M>),
    Disk(Then<(), M>),
    Engine(Command),
}

/// An effect that reaches beyond the program's own screen, and so is carried out by the engine.
pub(super) enum Command {
    Play(Cue),
    CallAttention(&'static str, Option<Cue>),
    Use(Prefs),
    Platform(Request),
    /// Reorders the screens, as a click on this screen's depth gadget does.
    Swap,
    Show(&'static str),
    Insert(PathBuf),
    Start {
        name: &'static str,
        prepare: Box<dyn FnOnce() -> Launch + Send>,
        task: Task,
    },
    Close,
}

/// Collects the effects that a program, or a part of one, requests. They are applied after its method returns.
pub struct Outbox<M> {
    pub workers: Workers,
    pub(super) effects: Vec<Effect<M>>,
}

impl<M: Clone + 'static> Outbox<M> {
    pub(super) fn new(workers: &Workers) -> Self {
        Outbox { workers: workers.clone(), effects: Vec::new() }
    }

    /// Opens a requester in front of the program's windows and other requesters.
    pub fn ask(&mut self, request: EasyRequest<M>) {
        self.effects.push(Effect::Ask(request));
    }

    pub fn tell(&mut self, title: &str, text: impl Into<String>) {
        self.ask(EasyRequest::notice(title, text));
    }

    /// Shows a warning once any open requesters have closed. Unlike other requesters, it does not pause the game.
    pub fn warn(&mut self, text: String) {
        self.effects.push(Effect::Warn(text));
    }

    /// Shows a status line in the screen bar for a few seconds.
    pub fn announce(&mut self, line: String) {
        self.effects.push(Effect::Announce(line));
    }

    pub fn pick_file(&mut self, request: FileRequest, then: impl FnOnce(PathBuf) -> M + Send + 'static) {
        self.effects.push(Effect::PickFile(Box::new(request), Box::new(then)));
    }

    /// Takes a screenshot, and passes it to `then` as the bytes of a PNG file.
    pub fn take_picture(&mut self, then: impl FnOnce(Vec<u8>) -> M + Send + 'static) {
        self.effects.push(Effect::Picture(Box::new(then)));
    }

    /// Runs `work` on the disk thread. Frames continue meanwhile, but user input is queued until its message arrives.
    pub fn wait_for(&mut self, work: impl FnOnce() -> M + Send + 'static) {
        self.effects.push(Effect::Disk(Box::new(|()| work())));
    }

    pub fn request(&mut self, request: Request) {
        self.effects.push(Effect::Engine(Command::Platform(request)));
    }

    /// Alerts the user with `words` in the window's title and an optional sound, if the window lacks the focus.
    pub fn call_attention(&mut self, words: &'static str, cue: Option<Cue>) {
        self.effects.push(Effect::Engine(Command::CallAttention(words, cue)));
    }

    pub fn play(&mut self, cue: Cue) {
        self.effects.push(Effect::Engine(Command::Play(cue)));
    }

    /// Applies `prefs` to every program. Saving them is up to the caller.
    pub fn use_prefs(&mut self, prefs: Prefs) {
        self.effects.push(Effect::Engine(Command::Use(prefs)));
    }

    pub fn show_workbench(&mut self) {
        self.effects.push(Effect::Engine(Command::Show(WORKBENCH)));
    }

    /// Gives the disk or archive that contains `path` an icon on the Workbench.
    pub fn insert_disk(&mut self, path: PathBuf) {
        self.effects.push(Effect::Engine(Command::Insert(path)));
    }

    pub fn swap_screens(&mut self) {
        self.effects.push(Effect::Engine(Command::Swap));
    }

    /// Brings the named program to the front and gives it `task`. If it is not running, `prepare` first runs on the
    /// disk thread to launch it.
    pub fn start(&mut self, name: &'static str, task: Task, prepare: impl FnOnce() -> Launch + Send + 'static) {
        self.effects.push(Effect::Engine(Command::Start { name, prepare: Box::new(prepare), task }));
    }

    /// Ends this program. The whole application quits unless the program was started from an icon or at least two
    /// others are running.
    pub fn close(&mut self) {
        self.effects.push(Effect::Engine(Command::Close));
    }

    /// Runs `part` with an outbox for its own message type, and adds its effects to this one, converted with `wrap`.
    pub fn within<N: Clone + 'static, T>(&mut self, wrap: fn(N) -> M, part: impl FnOnce(&mut Outbox<N>) -> T) -> T {
        let mut inner = Outbox::new(&self.workers);
        let result = part(&mut inner);
        self.effects.extend(inner.effects.into_iter().map(|effect| match effect {
            Effect::Ask(request) => Effect::Ask(request.map(wrap)),
            Effect::Warn(text) => Effect::Warn(text),
            Effect::Announce(line) => Effect::Announce(line),
            Effect::PickFile(request, then) => Effect::PickFile(request, Box::new(move |path| wrap(then(path)))),
            Effect::Picture(then) => Effect::Picture(Box::new(move |png| wrap(then(png)))),
            Effect::Disk(work) => Effect::Disk(Box::new(move |()| wrap(work(())))),
            Effect::Engine(command) => Effect::Engine(command),
        }));
        result
    }
}
