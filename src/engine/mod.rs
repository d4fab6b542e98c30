//! The core of the main loop. It takes events and a 50 Hz tick, and produces frames, sounds and platform requests.
//!
//! As on the Amiga, there is a stack of screens, with one [`Program`] on each. The engine has no clock, window or game
//! code of its own, and a slow disk never delays a frame.

mod io;
mod jobs;
mod prefs;
mod program;
mod stack;
mod stage;
mod status_line;
#[cfg(test)]
mod tests;
mod watch;
mod writer;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;

pub use io::{Display, Input, Output, Request};
pub use jobs::{Job, JobError, Timing, Workers};
pub use prefs::{Loudness, Pens, Prefs};
pub use program::{Attention, Launch, Outbox, Program, Task, WORKBENCH};
pub use watch::{Stamped, Watch};
pub use writer::{Stream, Topic};

use crate::audio::Sound;
use crate::files::FileError;
use crate::game::one_line;
use crate::graphics::{Point, Pointer, Raster, SCREEN};
use crate::intuition::{Event, Spot};
use program::Command;
use stack::Stack;
use stage::{AnyStage, Stage};

pub const FRAMES_A_SECOND: u32 = 50;
pub const FRAME: Duration = Duration::from_millis(1000 / FRAMES_A_SECOND as u64);

/// The most events that can be queued while input waits for the disk. Later ones are dropped.
const BACKLOG: usize = 1024;

const FRAMES_BETWEEN_RETRIES: u32 = 2 * FRAMES_A_SECOND;

const LONGEST_PASTE: usize = 512;

const DISK_PANIC: &str = "An internal error interrupted reading or writing a file. Save your game, to be safe.";

/// Runs the programs: it passes input to the active one, carries out what they ask for, and composes their screens.
pub struct Engine {
    stack: Stack,
    workers: Workers,
    backlog: VecDeque<Event>,
    /// The disk job that is preparing a program to start, and that program's first task.
    launching: Option<(Option<Job<Launch>>, Task)>,
    pointer: Option<Point>,
    display: Display,
    prefs: Prefs,
    output: Output,
    frame: Raster,
    /// Whether anything may have changed since `frame` was composed.
    is_stale: bool,
    frames_since_retry: u32,
}

impl Engine {
    pub fn new(program: impl Program, timing: Timing) -> Engine {
        Engine::with_prefs(program, timing, Prefs::default())
    }

    pub fn with_prefs(program: impl Program, timing: Timing, prefs: Prefs) -> Engine {
        let mut engine = Engine {
            stack: Stack::default(),
            workers: Workers::new(timing),
            backlog: VecDeque::new(),
            launching: None,
            pointer: None,
            display: Display::default(),
            prefs,
            output: Output::default(),
            frame: Raster::default(),
            is_stale: true,
            frames_since_retry: 0,
        };
        engine.open(program);
        engine
    }

    /// Starts a program on a screen of its own, in front of the others.
    pub fn open(&mut self, program: impl Program) {
        self.stack.open(Box::new(Stage::open(program, &self.workers, self.display, &self.prefs)));
        self.is_stale = true;
    }

    /// Brings the named program's screen to the front, if the program is running.
    pub fn show(&mut self, name: &str) {
        if let Some(index) = self.stack.find(name) {
            self.stack.show(index);
            self.is_stale = true;
        }
    }

    pub fn prefs(&self) -> &Prefs {
        &self.prefs
    }

    fn stages(&mut self) -> impl Iterator<Item = &mut Box<dyn AnyStage>> {
        self.stack.slots.iter_mut().map(|slot| &mut slot.stage)
    }

    pub fn feed(&mut self, input: Input) {
        match input {
            Input::Event(event) => self.queue(event),
            Input::Tick => {
                self.is_stale |= self.stages().fold(false, |changed, stage| stage.tick() | changed);
                self.retry_writes_if_due();
            }
            Input::Wake => self.is_stale |= self.stages().fold(false, |changed, stage| stage.wake() | changed),
            Input::Display(display) => {
                (self.display, self.is_stale) = (display, true);
                self.stages().for_each(|stage| stage.note_display(display));
            }
        }
        self.show_disk_warnings();
        self.run_commands();
        while self.launching.is_none()
            && !self.stack.active().stage.is_busy()
            && let Some(event) = self.backlog.pop_front()
        {
            self.stack.event(event);
            self.is_stale = true;
            self.run_commands();
        }
    }

    fn retry_writes_if_due(&mut self) {
        self.frames_since_retry = (self.frames_since_retry + 1) % FRAMES_BETWEEN_RETRIES;
        if self.frames_since_retry == 0 && self.workers.writer.has_failed() {
            self.workers.retry_writes();
        }
    }

    fn show_disk_warnings(&mut self) {
        let panic = self.workers.take_panic().then(|| DISK_PANIC.into());
        for warning in self.workers.writer.take_warnings().into_iter().chain(panic) {
            self.stack.active().stage.warn(warning);
            self.is_stale = true;
        }
    }

    /// Types the start of `text`, reduced to one line, into the string gadget that has the keyboard focus.
    pub fn paste(&mut self, text: &str) {
        let line = one_line(&text.chars().take(LONGEST_PASTE).collect::<String>());
        line.chars().for_each(|letter| self.feed(Input::Event(Event::Pasted(letter))));
    }

    /// Opens a file that has been dropped on the window, as a double click on the Workbench would.
    pub fn open_file(&mut self, path: PathBuf) {
        if self.stack.find(WORKBENCH).is_some() {
            self.show(WORKBENCH);
            self.stack.active().stage.run_task(Task::Open(path));
        }
    }

    /// Returns whether any program's input would have to wait for the disk.
    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.launching.is_some() || self.stack.slots.iter().any(|slot| slot.stage.is_busy())
    }

    /// Returns whether a program is the host or a guest of a network game, which must run in real time.
    pub fn is_real_time(&self) -> bool {
        self.stack.slots.iter().any(|slot| slot.stage.is_real_time())
    }

    fn run_commands(&mut self) {
        loop {
            self.collect_launch();
            // Wait for the launch to finish, because the next command may also start a program, possibly the same one.
            if self.launching.is_some() {
                return;
            }
            let next = self.stages().enumerate().find_map(|(index, stage)| Some((index, stage.next_command()?)));
            let Some((index, command)) = next else { return };
            self.handle(index, command);
        }
    }

    /// Carries out a command from the screen at `index` in the stack.
    fn handle(&mut self, index: usize, command: Command) {
        match command {
            Command::Play(cue) => {
                let volume = self.prefs.sound.linear();
                self.output.sounds.extend((volume > 0).then_some(Sound { cue, volume }));
                return;
            }
            Command::CallAttention(words, cue) if self.display.lacks_focus => {
                self.output.requests.push(Request::Attention(words));
                cue.into_iter().for_each(|cue| self.handle(index, Command::Play(cue)));
            }
            Command::CallAttention(..) => return,
            Command::Use(prefs) => {
                self.stages().for_each(|stage| stage.note_prefs(&prefs));
                self.prefs = prefs;
            }
            Command::Platform(request) => self.output.requests.push(request),
            Command::Swap => self.stack.swap(index),
            Command::Show(name) => self.show(name),
            Command::Insert(path) => {
                if let Some(workbench) = self.stack.find(WORKBENCH) {
                    self.stack.slots[workbench].stage.run_task(Task::Insert(path));
                }
            }
            Command::Start { name, task, .. } if self.stack.find(name).is_some() => {
                self.show(name);
                self.hand_over(task);
            }
            Command::Start { prepare, task, .. } => {
                self.launching = Some((Some(self.workers.on_disk(prepare)), task));
            }
            Command::Close => self.close(index),
        }
        self.is_stale = true;
    }

    fn collect_launch(&mut self) {
        let Some((job, task)) = &mut self.launching else { return };
        let Some(result) = Job::collect(job) else { return };
        let task = task.clone();
        self.launching = None;
        if let Ok(Launch(open)) = result {
            open(self);
            self.hand_over(task);
        }
    }

    fn hand_over(&mut self, task: Task) {
        let slot = self.stack.active();
        slot.is_from_icon = true;
        slot.stage.run_task(task);
    }

    /// Closes the program at `index`, or quits if it was not started from an icon and at most one other is running.
    fn close(&mut self, index: usize) {
        if self.stack.slots[index].is_from_icon || self.stack.slots.len() > 2 {
            self.stack.close(index).finish();
            self.show(WORKBENCH);
        } else {
            self.output.requests.push(Request::Quit);
        }
    }

    /// Queues an event, merging consecutive moves. The drawn pointer follows at once, even if the event must wait.
    fn queue(&mut self, event: Event) {
        match event {
            Event::Move(point) => self.pointer = SCREEN.contains(point).then_some(point),
            Event::Leave => self.pointer = None,
            _ => {}
        }
        self.is_stale = true;
        let has_room = self.backlog.len() < BACKLOG;
        match (self.backlog.back_mut(), event) {
            (Some(earlier @ Event::Move(_)), Event::Move(_)) => *earlier = event,
            _ if has_room => self.backlog.push_back(event),
            _ => {}
        }
    }

    pub fn output(&mut self) -> Output {
        self.run_commands();
        Output { has_new_frame: self.is_stale, ..std::mem::take(&mut self.output) }
    }

    /// Returns the current frame. It is composed on demand, so a script that takes no screenshot draws nothing.
    pub fn frame(&mut self) -> &Raster {
        if std::mem::take(&mut self.is_stale) {
            let pointer = self.stack.compose(&mut self.frame);
            let pointer = if self.launching.is_some() { Pointer::Busy } else { pointer };
            if let Some(at) = self.pointer {
                pointer.paint(&mut self.frame, at, self.prefs.visible_pointer());
            }
        }
        &self.frame
    }

    /// Returns the JSON for a script's `status`. Waits for the disk first, as the caller may read a record next.
    pub fn status(&mut self) -> Value {
        self.workers.flush();
        self.show_disk_warnings();
        self.stack.active().stage.status().into()
    }

    /// Returns the position at which a script must click to hit `spot`.
    pub fn locate(&mut self, spot: Spot<'_>) -> Option<Point> {
        self.is_stale = true;
        self.stack.locate(spot)
    }

    /// Ends every program and waits for the disk. Fails if a file that the user asked for could not be written.
    pub fn finish(mut self) -> Result<(), FileError> {
        self.stages().for_each(|stage| stage.finish());
        self.stack.slots.clear();
        self.workers.retry_writes();
        self.workers.flush();
        self.workers.writer.required_failure().map_or(Ok(()), Err)
    }
}
