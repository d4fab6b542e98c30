//! Keeps a game's record on disk from another thread, so that no frame waits for the disk.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use crate::files::FileError;
use crate::game::{Game, Notation, record};

enum Note {
    /// The record's lines are replaced or added to, and it gets a new last line.
    Text { replace: bool, lines: String, tail: String },
    /// Dropped when everything before it has been written.
    Flush(Sender<()>),
}

/// Only new turns are passed to the thread, so the last turn of a long game costs a frame no more than the first.
pub struct Scribe {
    notes: Sender<Note>,
    failures: Receiver<FileError>,
    /// The game's rewrites and turns when it was last seen.
    seen: Option<(u32, usize)>,
}

impl Scribe {
    /// `write` is given the whole record each time.
    pub fn new(mut write: impl FnMut(&str) -> Result<(), FileError> + Send + 'static) -> Scribe {
        let (notes, inbox) = mpsc::channel();
        let (report, failures) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let mut body = String::new();
            while let Ok(first) = inbox.recv() {
                // Turns that came faster than the disk are written together.
                let (mut ending, mut waiting) = (None, Vec::new());
                for note in [first].into_iter().chain(inbox.try_iter()) {
                    match note {
                        Note::Text { replace, lines, tail } => {
                            body.replace_range(if replace { 0 } else { body.len() }.., &lines);
                            ending = Some(tail);
                        }
                        Note::Flush(waiter) => waiting.push(waiter),
                    }
                }
                let Some(tail) = ending else { continue };
                body.push_str(&tail);
                if let Err(failure) = write(&body) {
                    // One failure that has not been collected says enough.
                    let _ = report.try_send(failure);
                }
                body.truncate(body.len() - tail.len());
            }
        });
        Scribe { notes, failures, seen: None }
    }

    /// Writes the game if it has changed. `rewrites` must change whenever the game does other than by growing.
    pub fn follow<R: Notation>(&mut self, game: &Game<R>, rewrites: u32) {
        let now = (rewrites, game.turns().len());
        let (replace, lines) = match self.seen.replace(now) {
            Some(seen) if seen == now => return,
            Some((same, written)) if same == rewrites => (false, record::turn_lines(game, written)),
            _ => (true, record::head(game) + &record::turn_lines(game, 0)),
        };
        self.send(Note::Text { replace, lines, tail: record::tail(game) });
    }

    pub fn take_failure(&self) -> Option<FileError> {
        self.failures.try_recv().ok()
    }

    /// Waits for the disk.
    pub fn flush(&self) {
        let (waiter, done) = mpsc::channel();
        self.send(Note::Flush(waiter));
        let _ = done.recv();
    }

    fn send(&self, note: Note) {
        // The thread outlives this sender, so sending cannot fail.
        let _ = self.notes.send(note);
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        self.flush();
    }
}
