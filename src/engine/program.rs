//! What runs on a screen, and what it may ask of the engine.

use std::path::PathBuf;

use serde_json::{Map, Value};

use super::{Display, Engine, Prefs, Request, Workers};
use crate::audio::Cue;
use crate::graphics::Mode;
use crate::intuition::{EasyRequest, FileRequest, Window};

/// Whether the user can see to what a program shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attention {
    Here,
    /// A menu or a requester is open, a window is being dragged, or the user waits for a disk.
    Elsewhere,
}

/// The name of the program whose screen lies behind the others.
pub const WORKBENCH: &str = "Workbench";

/// What a program is asked to do from outside, as by a double click on an icon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    Show,
    Open(PathBuf),
    Edit,
    /// For the Workbench: the disk that this path leads into is in use, and gets an icon.
    Insert(PathBuf),
}

/// A program that is ready to start.
pub struct Launch(pub(super) Box<dyn FnOnce(&mut Engine) + Send>);

impl Launch {
    pub fn new<P: Program>(make: impl FnOnce() -> P + Send + 'static) -> Launch {
        Launch(Box::new(|engine| engine.open(make())))
    }
}

pub trait Program: 'static {
    type Message: Clone + Send + 'static;

    /// The size and the palette of its screen.
    fn mode(&self) -> Mode {
        Mode::LORES
    }

    /// No two that run have the same.
    fn name(&self) -> &'static str;

    /// For the screen bar.
    fn title(&self) -> String {
        self.name().into()
    }

    /// In the order of their opening. There is at least one.
    fn windows(&self) -> Vec<Window<'_, Self::Message>>;

    /// Called once, before anything else happens to it.
    fn start(&mut self, out: &mut Outbox<Self::Message>);

    fn update(&mut self, message: Self::Message, out: &mut Outbox<Self::Message>);

    /// Lets a frame pass, and says whether the picture changed.
    fn tick(&mut self, attention: Attention, out: &mut Outbox<Self::Message>) -> bool;

    /// Sees to its network between two frames, and says whether the picture changed.
    fn wake(&mut self, _out: &mut Outbox<Self::Message>) -> bool {
        false
    }

    fn is_real_time(&self) -> bool {
        false
    }

    fn note_display(&mut self, _display: Display) {}

    fn note_prefs(&mut self, _prefs: &Prefs) {}

    fn run_task(&mut self, _task: Task, _out: &mut Outbox<Self::Message>) {}

    /// Its part of a script's `status`.
    fn status(&self) -> Map<String, Value>;

    /// Stores what is still to be stored, before the program ends.
    fn finish(&mut self, _workers: &Workers) {}
}

type Then<T, M> = Box<dyn FnOnce(T) -> M + Send>;

pub(super) enum Effect<M> {
    Ask(EasyRequest<M>),
    Warn(String),
    Announce(String),
    PickFile(Box<FileRequest>, Then<PathBuf, M>),
    Picture(Then<Vec<u8>, M>),
    Disk(Then<(), M>),
    Engine(Command),
}

/// What reaches beyond a program's own screen.
pub(super) enum Command {
    Play(Cue),
    CallAttention(&'static str, Option<Cue>),
    Use(Prefs),
    Platform(Request),
    /// What the screen's depth gadget does.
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

/// What a program, or a part of one, wants done when it has dealt with a message.
pub struct Outbox<M> {
    pub workers: Workers,
    pub(super) effects: Vec<Effect<M>>,
}

impl<M: Clone + 'static> Outbox<M> {
    pub(super) fn new(workers: &Workers) -> Self {
        Outbox { workers: workers.clone(), effects: Vec::new() }
    }

    /// Opens a requester over everything else.
    pub fn ask(&mut self, request: EasyRequest<M>) {
        self.effects.push(Effect::Ask(request));
    }

    pub fn tell(&mut self, title: &str, text: impl Into<String>) {
        self.ask(EasyRequest::notice(title, text));
    }

    /// A warning waits behind whatever the user is in the middle of, and play goes on behind it.
    pub fn warn(&mut self, text: String) {
        self.effects.push(Effect::Warn(text));
    }

    /// Shows a line in the screen bar for a while.
    pub fn announce(&mut self, line: String) {
        self.effects.push(Effect::Announce(line));
    }

    pub fn pick_file(&mut self, request: FileRequest, then: impl FnOnce(PathBuf) -> M + Send + 'static) {
        self.effects.push(Effect::PickFile(Box::new(request), Box::new(then)));
    }

    /// `then` is given the screen as a PNG file.
    pub fn take_picture(&mut self, then: impl FnOnce(Vec<u8>) -> M + Send + 'static) {
        self.effects.push(Effect::Picture(Box::new(then)));
    }

    /// Does `work` on the disk thread. Frames go on meanwhile, but the user's input waits for the message.
    pub fn wait_for(&mut self, work: impl FnOnce() -> M + Send + 'static) {
        self.effects.push(Effect::Disk(Box::new(|()| work())));
    }

    pub fn request(&mut self, request: Request) {
        self.effects.push(Effect::Engine(Command::Platform(request)));
    }

    /// Calls the user back to a window that has no focus, with these words and this sound.
    pub fn call_attention(&mut self, words: &'static str, cue: Option<Cue>) {
        self.effects.push(Effect::Engine(Command::CallAttention(words, cue)));
    }

    pub fn play(&mut self, cue: Cue) {
        self.effects.push(Effect::Engine(Command::Play(cue)));
    }

    /// Every program is told of them. Saving them is for the one that asks.
    pub fn use_prefs(&mut self, prefs: Prefs) {
        self.effects.push(Effect::Engine(Command::Use(prefs)));
    }

    pub fn show_workbench(&mut self) {
        self.effects.push(Effect::Engine(Command::Show(WORKBENCH)));
    }

    /// The disk or archive that `path` leads into gets an icon on the Workbench.
    pub fn insert_disk(&mut self, path: PathBuf) {
        self.effects.push(Effect::Engine(Command::Insert(path)));
    }

    pub fn swap_screens(&mut self) {
        self.effects.push(Effect::Engine(Command::Swap));
    }

    /// Brings the program of that name to the front. If it is not running, the disk thread is to `prepare` it.
    pub fn start(&mut self, name: &'static str, task: Task, prepare: impl FnOnce() -> Launch + Send + 'static) {
        self.effects.push(Effect::Engine(Command::Start { name, prepare: Box::new(prepare), task }));
    }

    /// Ends this program, and with it all others unless there is a Workbench to go back to.
    pub fn close(&mut self) {
        self.effects.push(Effect::Engine(Command::Close));
    }

    /// Lets a part with messages of its own make effects.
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
