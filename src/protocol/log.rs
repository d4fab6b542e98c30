//! A log of one game's requests and replies, and of the players' standard error.

use std::fmt::Write;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use crate::files::printable;
use crate::game::Seat;

/// The maximum number of bytes of standard error that are logged for one game.
const MOST_ERRORS: usize = 1 << 20;
/// How long to wait for late output. Standard error has its own pipe, so it can lag behind the player's reply.
const LAG: Duration = Duration::from_millis(5);

#[derive(Default)]
struct Text {
    lines: String,
    errors: usize,
}

/// A handle to the log of the current game. All clones append to the same text.
#[derive(Clone, Default)]
pub struct Log {
    text: Arc<Mutex<Text>>,
    player: String,
}

impl Log {
    /// Returns a clone that labels its lines with the name `player`.
    pub fn of(&self, player: &str) -> Log {
        Log { text: self.text.clone(), player: player.into() }
    }

    pub fn begin_turn(&self, turn: usize, seat: Seat) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.text.lock().lines, "# turn {turn}, seat {seat}");
    }

    pub fn request(&self, line: &str) {
        self.write('>', line.as_bytes());
    }

    pub fn reply(&self, line: &[u8]) {
        self.write('<', line);
    }

    pub fn error(&self, line: &[u8]) {
        let before = {
            let errors = &mut self.text.lock().errors;
            std::mem::replace(errors, errors.saturating_add(line.len()))
        };
        if before + line.len() <= MOST_ERRORS {
            self.write('!', line);
        } else if before <= MOST_ERRORS {
            self.write('!', format!("(over {} MiB; the rest is not kept)", MOST_ERRORS >> 20).as_bytes());
        }
    }

    fn write(&self, sign: char, line: &[u8]) {
        let line = printable(&String::from_utf8_lossy(line.trim_ascii_end()).replace('\t', "    "));
        let _ = writeln!(self.text.lock().lines, "{sign} {}: {line}", self.player);
    }

    /// Returns the logged text, and clears the log for the next game.
    pub fn take(&self) -> String {
        thread::sleep(LAG);
        std::mem::take(&mut *self.text.lock()).lines
    }
}
