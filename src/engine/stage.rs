//! One screen with its program, and the requesters that are open over the program's windows.

use std::collections::VecDeque;
use std::path::PathBuf;

use serde_json::{Map, Value};

use super::program::{Command, Effect};
use super::status_line::StatusLine;
use super::{Attention, Display, Job, Outbox, Prefs, Program, Request, Task, Workers};
use crate::graphics::{Framebuffer, Mode, Point, Pointer, Raster};
use crate::intuition::{EasyRequest, Event, FileAction, FileMessage, FileRequest, Screen, Spot, Window};

/// The type-erased interface of a [`Stage`], which lets the stack hold screens with different programs.
pub(super) trait AnyStage {
    fn name(&self) -> &'static str;

    fn mode(&self) -> Mode;

    fn event(&mut self, event: Event);

    /// Cancels the current interaction, because another screen has become active.
    fn leave(&mut self);

    fn is_locked(&self) -> bool;

    /// Returns whether the screen can be dragged by `point`, which is in the screen's own coordinates.
    fn has_handle_at(&self, point: Point) -> bool;

    fn run_task(&mut self, task: Task);

    fn warn(&mut self, text: String);

    /// Advances by one frame, and returns whether the picture changed.
    fn tick(&mut self) -> bool;

    fn wake(&mut self) -> bool;

    fn is_real_time(&self) -> bool;

    /// Returns whether the stage is waiting for the disk, during which it takes no input.
    fn is_busy(&self) -> bool;

    /// Draws everything but the pointer, and returns the pointer's shape.
    fn paint(&mut self, frame: &mut Framebuffer) -> Pointer;

    fn locate(&mut self, spot: Spot<'_>) -> Option<Point>;

    fn status(&self) -> Map<String, Value>;

    fn note_display(&mut self, display: Display);

    fn note_prefs(&mut self, prefs: &Prefs);

    fn next_command(&mut self) -> Option<Command>;

    fn finish(&mut self);
}

#[derive(Clone)]
enum Message<M> {
    Program(M),
    /// The user's answer to an EasyRequest.
    Answer(Option<M>),
    File(FileMessage),
}

enum Requester<M> {
    Question(EasyRequest<M>),
    Warning(EasyRequest<M>),
    Files(Box<FileRequest>, Box<dyn FnOnce(PathBuf) -> M + Send>),
}

/// The owners of a screen's windows: the program and its requesters.
struct Cast<P: Program> {
    program: P,
    /// A stack of requesters. Only the last one is shown.
    requesters: Vec<Requester<P::Message>>,
}

impl<P: Program> Cast<P> {
    fn windows(&self) -> Vec<Window<'_, Message<P::Message>>> {
        let own = self.program.windows().into_iter().map(|window| window.map(Message::Program));
        let requester = self.requesters.last().map(|requester| match requester {
            Requester::Question(request) | Requester::Warning(request) => request.window().map(Message::Answer),
            Requester::Files(request, _) => request.window().map(Message::File),
        });
        own.chain(requester).collect()
    }
}

/// A running program with its screen. It turns events into the program's messages and applies the program's effects.
pub struct Stage<P: Program> {
    screen: Screen,
    cast: Cast<P>,
    workers: Workers,
    /// The pending disk jobs, each of which yields a message, in the order in which they will finish.
    awaited: VecDeque<Option<Job<Message<P::Message>>>>,
    status_line: Option<StatusLine>,
    commands: VecDeque<Command>,
}

impl<P: Program> Stage<P> {
    pub fn open(program: P, workers: &Workers, display: Display, prefs: &Prefs) -> Self {
        let mut stage = Stage {
            screen: Screen::new(program.mode().bounds()),
            cast: Cast { program, requesters: Vec::new() },
            workers: workers.clone(),
            awaited: VecDeque::new(),
            status_line: None,
            commands: VecDeque::new(),
        };
        stage.note_display(display);
        stage.note_prefs(prefs);
        stage.run(P::start);
        stage.poll_pending();
        stage
    }

    /// Runs `act` on the program and applies its effects. Returns the result, and whether there were any effects.
    fn run<T>(&mut self, act: impl FnOnce(&mut P, &mut Outbox<P::Message>) -> T) -> (T, bool) {
        let mut out = Outbox::new(&self.workers);
        let result = act(&mut self.cast.program, &mut out);
        let has_effects = !out.effects.is_empty();
        out.effects.into_iter().for_each(|effect| self.apply(effect));
        (result, has_effects)
    }

    fn apply(&mut self, effect: Effect<P::Message>) {
        let requesters = &mut self.cast.requesters;
        match effect {
            Effect::Ask(request) => requesters.push(Requester::Question(request)),
            Effect::Warn(text) => requesters.insert(0, Requester::Warning(EasyRequest::notice("Warning", text))),
            Effect::Announce(line) => self.status_line = Some(StatusLine::new(line, self.cast.program.mode().width)),
            Effect::PickFile(request, then) => {
                requesters.push(Requester::Files(request, then));
                self.handle(Message::File(FileMessage::Open));
            }
            Effect::Picture(then) => {
                let mut frame = Framebuffer::new(self.cast.program.mode());
                self.paint(&mut frame);
                self.handle(Message::Program(then(Raster::of(&frame).to_png())));
            }
            Effect::Disk(work) => self.wait_for(|| Message::Program(work(()))),
            Effect::Engine(command) => self.commands.push_back(command),
        }
    }

    fn wait_for(&mut self, work: impl FnOnce() -> Message<P::Message> + Send + 'static) {
        self.awaited.push_back(Some(self.workers.on_disk(work)));
    }

    fn handle(&mut self, message: Message<P::Message>) {
        let for_program = match message {
            Message::Program(message) => Some(message),
            Message::Answer(answer) => {
                self.cast.requesters.pop();
                answer
            }
            Message::File(message) => self.update_file_request(message),
        };
        if let Some(message) = for_program {
            self.run(|program, out| program.update(message, out));
        }
    }

    fn update_file_request(&mut self, message: FileMessage) -> Option<P::Message> {
        // The file requester may not be on top: a question may have opened during the disk lookup.
        let index = self.cast.requesters.iter().rposition(|requester| matches!(requester, Requester::Files(..)))?;
        let Requester::Files(request, _) = &mut self.cast.requesters[index] else { return None };
        let path = match request.update(message) {
            FileAction::StillOpen => return None,
            FileAction::Look(look) => {
                self.wait_for(|| Message::File(look()));
                return None;
            }
            FileAction::Chosen(path) => Some(path),
            FileAction::Cancelled => None,
        };
        match (self.cast.requesters.remove(index), path) {
            (Requester::Files(_, then), Some(path)) => Some(then(path)),
            _ => None,
        }
    }

    /// Handles finished disk jobs and then queued menu picks. Returns whether there were any.
    fn poll_pending(&mut self) -> bool {
        let mut has_handled = false;
        loop {
            let message = match self.awaited.front_mut().map(Job::collect) {
                Some(None) => return has_handled,
                Some(Some(result)) => {
                    self.awaited.pop_front();
                    result.ok()
                }
                None if self.screen.has_picks() => self.screen.next_pick(&self.cast.windows()),
                None => return has_handled,
            };
            has_handled = true;
            if let Some(message) = message {
                self.handle(message);
            }
        }
    }
}

impl<P: Program> AnyStage for Stage<P> {
    fn name(&self) -> &'static str {
        self.cast.program.name()
    }

    fn mode(&self) -> Mode {
        self.cast.program.mode()
    }

    fn event(&mut self, event: Event) {
        let message = self.screen.handle(&self.cast.windows(), event);
        if let Some(message) = message {
            self.handle(message);
        }
        if self.screen.take_swap() {
            self.commands.push_back(Command::Swap);
        }
        if self.screen.take_paste() {
            self.commands.push_back(Command::Platform(Request::Paste));
        }
        self.poll_pending();
    }

    fn leave(&mut self) {
        self.screen.leave();
    }

    fn is_locked(&self) -> bool {
        self.screen.is_locked()
    }

    fn has_handle_at(&self, point: Point) -> bool {
        self.screen.has_handle_at(point)
    }

    fn run_task(&mut self, task: Task) {
        self.run(|program, out| program.run_task(task, out));
        self.poll_pending();
    }

    fn warn(&mut self, text: String) {
        self.apply(Effect::Warn(text));
    }

    fn tick(&mut self) -> bool {
        let mut changed = self.screen.tick(|| self.cast.windows());
        if let Some(status_line) = &mut self.status_line {
            changed |= status_line.tick();
            if status_line.is_over() {
                self.status_line = None;
            }
        }
        let is_asking = self.cast.requesters.iter().any(|requester| !matches!(requester, Requester::Warning(_)));
        let is_held_up = is_asking || self.screen.is_locked() || self.is_busy();
        let attention = if is_held_up { Attention::Elsewhere } else { Attention::Here };
        let (has_moved, has_effects) = self.run(|program, out| program.tick(attention, out));
        changed | has_moved | has_effects | self.poll_pending()
    }

    fn wake(&mut self) -> bool {
        let (has_changed, has_effects) = self.run(P::wake);
        has_changed | has_effects | self.poll_pending()
    }

    fn is_real_time(&self) -> bool {
        self.cast.program.is_real_time()
    }

    fn is_busy(&self) -> bool {
        !self.awaited.is_empty()
    }

    fn paint(&mut self, frame: &mut Framebuffer) -> Pointer {
        let title = self.status_line.as_ref().map_or_else(|| self.cast.program.title(), StatusLine::in_view);
        let windows = self.cast.windows();
        frame.set_mode(self.cast.program.mode());
        self.screen.paint(&windows, &title, frame);
        if self.is_busy() { Pointer::Busy } else { self.screen.pointer(&windows) }
    }

    fn locate(&mut self, spot: Spot<'_>) -> Option<Point> {
        self.screen.locate(&self.cast.windows(), spot)
    }

    fn status(&self) -> Map<String, Value> {
        let windows: Vec<&str> = self.cast.windows().iter().map(Window::id).collect();
        let request = match self.cast.requesters.last() {
            Some(Requester::Question(request) | Requester::Warning(request)) => Some(request.text()),
            Some(Requester::Files(..)) | None => None,
        };
        let mut status = Map::from_iter([("screen".into(), windows[0].into())]);
        status.extend(self.cast.program.status());
        status.extend([("windows".into(), windows.into()), ("request".into(), request.into())]);
        status.insert("bar".into(), self.status_line.as_ref().map(|status_line| status_line.line.as_str()).into());
        status
    }

    fn note_display(&mut self, display: Display) {
        self.cast.program.note_display(display);
    }

    fn note_prefs(&mut self, prefs: &Prefs) {
        self.screen.set_look(prefs.look);
        self.cast.program.note_prefs(prefs);
    }

    fn next_command(&mut self) -> Option<Command> {
        self.commands.pop_front()
    }

    fn finish(&mut self) {
        // Finish the pending disk jobs. One may start another, as a save can take several steps.
        while self.is_busy() {
            self.workers.flush();
            self.poll_pending();
        }
        self.cast.program.finish(&self.workers);
    }
}
