//! The one loop: events and a 50 Hz tick go in; frames, sounds and requests to the host come out.
//!
//! As on the Amiga there is a stack of screens, with one [`Program`] on each. The engine has no clock, no window and no
//! game, and it never waits for a disk.

mod io;
mod jobs;
mod prefs;
mod program;
mod stage;
#[cfg(test)]
mod tests;
mod watch;

use std::collections::VecDeque;

use serde_json::Value;

pub use io::{Display, Input, Output, Request};
pub use jobs::{Broken, Job, Timing, Workers};
pub use prefs::{Loudness, Prefs};
pub use program::{Attention, Outbox, Program};
pub use watch::{Stamped, Watch};

use crate::audio::Sound;
use crate::files::FileError;
use crate::graphics::{Framebuffer, Mode, Point, SCREEN};
use crate::intuition::{Event, Spot};
use program::Order;
use stage::{AnyStage, Stage};

pub const FRAMES_A_SECOND: u32 = 50;

/// So many events wait while a disk is slow. Later ones are dropped, as by a full keyboard buffer.
const BACKLOG: usize = 1024;

pub struct Engine {
    /// Back to front. The front screen has the mouse and the keys; all of them get the ticks.
    stages: Vec<Box<dyn AnyStage>>,
    workers: Workers,
    backlog: VecDeque<Event>,
    pointer: Option<Point>,
    display: Display,
    prefs: Prefs,
    output: Output,
    frame: Framebuffer,
    /// Something may have changed since `frame` was composed.
    is_stale: bool,
}

impl Engine {
    pub fn new(program: impl Program, timing: Timing) -> Engine {
        let mut engine = Engine {
            stages: Vec::new(),
            workers: Workers::new(timing),
            backlog: VecDeque::new(),
            pointer: None,
            display: Display::default(),
            prefs: Prefs::default(),
            output: Output::default(),
            frame: Framebuffer::new(Mode::LORES),
            is_stale: true,
        };
        engine.open(program);
        engine
    }

    /// Starts a program on a screen of its own, in front of the others.
    pub fn open(&mut self, mut program: impl Program) {
        program.note_display(self.display);
        program.note_prefs(self.prefs);
        self.stages.push(Box::new(Stage::open(program, &self.workers)));
        self.is_stale = true;
    }

    fn front(&mut self) -> &mut dyn AnyStage {
        &mut **self.stages.last_mut().expect("there is always a screen")
    }

    pub fn feed(&mut self, input: Input) {
        match input {
            Input::Event(event) => self.queue(event),
            Input::Tick => self.stages.iter_mut().for_each(|stage| self.is_stale |= stage.tick()),
            Input::Display(display) => {
                (self.display, self.is_stale) = (display, true);
                self.stages.iter_mut().for_each(|stage| stage.note_display(display));
            }
            Input::Prefs(prefs) => self.use_prefs(prefs),
        }
        self.obey_orders();
        while !self.front().is_busy()
            && let Some(event) = self.backlog.pop_front()
        {
            self.front().event(event);
            self.is_stale = true;
            self.obey_orders();
        }
    }

    fn use_prefs(&mut self, prefs: Prefs) {
        (self.prefs, self.is_stale) = (prefs, true);
        self.stages.iter_mut().for_each(|stage| stage.note_prefs(prefs));
    }

    fn obey_orders(&mut self) {
        let orders: Vec<Order> = self.stages.iter_mut().flat_map(|stage| stage.take_orders()).collect();
        for order in orders {
            match (order, self.prefs.sound.linear()) {
                (Order::Play(_), 0) => {}
                (Order::Play(cue), volume) => self.output.sounds.push(Sound { cue, volume }),
                (Order::Use(prefs), _) => self.use_prefs(prefs),
                (Order::Host(request), _) => self.output.requests.push(request),
            }
        }
    }

    /// The pointer follows the mouse at once, even if the event must wait.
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
        self.obey_orders();
        Output { has_new_frame: self.is_stale, ..std::mem::take(&mut self.output) }
    }

    /// Frames are composed only on demand, so a script that takes no picture draws nothing.
    pub fn frame(&mut self) -> &Framebuffer {
        if let (true, Some(front)) = (self.is_stale, self.stages.last_mut()) {
            let pointer = front.paint(&mut self.frame);
            if let Some(at) = self.pointer {
                pointer.paint(&mut self.frame.canvas(), at);
            }
            self.is_stale = false;
        }
        &self.frame
    }

    /// What a script's `status` prints. Whoever reads it may look at a record next, so it waits for the disk.
    pub fn status(&mut self) -> Value {
        self.workers.flush();
        self.front().status().into()
    }

    /// Where a script is to click for something on the front screen.
    pub fn locate(&mut self, spot: Spot<'_>) -> Option<Point> {
        self.front().locate(spot)
    }

    /// Ends every program. It fails if one of them could not keep what it was asked to.
    pub fn finish(mut self) -> Result<(), FileError> {
        let results: Vec<_> = self.stages.iter_mut().map(|stage| stage.finish()).collect();
        self.stages.clear();
        self.workers.flush();
        results.into_iter().collect()
    }
}
