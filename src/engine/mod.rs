//! The one loop: events and a 50 Hz tick go in, a frame comes out.
//!
//! The engine owns everything that games have in common: turns, confirmation, undo, hints, saving, replays and
//! preferences. A game brings its rules and players, a [`Lobby`] and a [`TableView`].

mod desk;
mod errand;
mod lineup;
mod lobby;
mod options;
mod pace;
mod panel;
mod replay;
mod review;
mod storage;
mod table;
mod tape;
mod view;
mod watch;

pub use errand::Thinking;
pub use lineup::Lineup;
pub use lobby::{Lobby, Order, Setup};
pub use options::{Opened, Options};
pub use panel::{BOARD_FRAME, PANEL};
pub use storage::{Preferences, check_record_file};
pub use tape::Played;
pub use view::{Click, Scene, TableView};
pub use watch::Watch;

use crate::files::FileError;
use crate::graphics::{Cell, Framebuffer, Point};
use crate::intuition::{Event, Screen};
use desk::{Desk, Effect};

pub const FRAMES_A_SECOND: u32 = 50;

/// A running program, as a host sees it.
pub struct Engine<L: Lobby> {
    screen: Screen,
    desk: Desk<L>,
    frame: Framebuffer,
    /// Something may have changed since `frame` was composed.
    stale: bool,
}

impl<L: Lobby> Engine<L> {
    pub fn new(lobby: L, options: Options<L::Rules>) -> Self {
        Engine { screen: Screen::default(), desk: Desk::new(lobby, options), frame: Framebuffer::new(), stale: true }
    }

    pub fn event(&mut self, event: Event) {
        self.stale = true;
        let messages = self.screen.handle(&self.desk.windows(), event);
        for message in messages {
            if let Some(Effect::TakePicture) = self.desk.update(message) {
                self.screen.paint(&self.desk.windows(), self.desk.title(), &mut self.frame);
                self.desk.save_picture(self.frame.to_png());
            }
        }
    }

    /// Lets a fiftieth of a second pass.
    pub fn tick(&mut self) {
        self.stale |= self.screen.tick(|| self.desk.windows());
        if !self.screen.is_locked() {
            self.stale |= self.desk.tick();
        }
    }

    /// Whether [`Engine::frame`] may differ from the last one.
    pub fn has_new_frame(&self) -> bool {
        self.stale
    }

    /// Frames are composed only on demand, so a script that takes no picture draws nothing.
    pub fn frame(&mut self) -> &Framebuffer {
        if std::mem::take(&mut self.stale) {
            let windows = self.desk.windows();
            self.screen.paint(&windows, self.desk.title(), &mut self.frame);
            self.screen.paint_pointer(&windows, &mut self.frame);
        }
        &self.frame
    }

    /// What a script's `status` prints.
    pub fn status(&self) -> serde_json::Value {
        self.desk.status()
    }

    pub fn locate_gadget(&mut self, name: &str) -> Option<Point> {
        self.screen.locate_gadget(&self.desk.windows(), name)
    }

    pub fn locate_field(&mut self, cell: Cell) -> Option<Point> {
        self.screen.locate_cell(&self.desk.windows(), cell)
    }

    pub fn has_quit(&self) -> bool {
        self.desk.has_quit
    }

    /// Whether the user wants the whole display; `None` until the host has said that it can give it.
    pub fn fullscreen(&mut self) -> &mut Option<bool> {
        &mut self.desk.fullscreen
    }

    /// Notes the host's scale for the next start.
    pub fn remember_scale(&mut self, scale: u8) {
        self.desk.preferences.scale = Some(scale);
    }

    /// Waits until the game so far is on disk, wherever it is being kept.
    pub fn flush(&self) {
        self.desk.flush();
    }

    /// Saves what is still to be saved. It fails if the record that was asked for could not be kept.
    pub fn finish(self) -> Result<(), FileError> {
        self.desk.finish()
    }
}
