//! Keeps a game's autosave and its `--record` file up to date, by queueing writes on the disk thread.

use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;

use super::library::{Autosave, DATA_FOLDER, Slot, Snapshot};
use super::record_file::RecordFile;
use crate::engine::{Stream, Topic, Workers};
use crate::game::record::{self, Progress};
use crate::game::session::Event;
use crate::game::{Game, Playable};

static RECORD: Topic = Topic { warning: "Cannot save the record.", is_required: true };

/// Saves one game whenever it changes. A turn only appends its own lines to the cached text, so saving takes no more
/// frame time late in a long game than at its start.
pub struct Autosaver<R: Playable> {
    latest: Arc<Mutex<Snapshot>>,
    /// How much of the game the cached text covers, and the byte offset of the text's last line.
    written: Option<(Progress, usize)>,
    /// The game's slot in the library, or `None` without a data folder.
    slot: Option<Arc<Slot<R>>>,
    autosave: Option<(Stream, Arc<Mutex<Autosave<R>>>)>,
    record: Option<(Stream, Arc<Mutex<RecordFile<R>>>)>,
    /// Whether the game has been played on since it was opened. A game that is only viewed gets no autosave, as that
    /// would hide the real latest game from Resume.
    has_been_played: bool,
    /// Whether the game has been stored as finished.
    is_finished: bool,
    /// The game as the `--record` file held it when it was opened. That file may be the only copy, so this snapshot is
    /// archived before an undo overwrites it.
    as_opened: Option<Snapshot>,
    workers: Workers,
}

/// Locks an unfinished game. Viewing a finished game must not block another program that undoes and plays on.
fn lock_if_unfinished<R: Playable>(game: &Game<R>, slot: Option<Arc<Slot<R>>>, workers: &Workers) {
    if let Some(slot) = slot.filter(|_| game.outcome().is_none()) {
        // If locking fails here, the first write retries it and reports the error.
        workers.write(move || drop(slot.lock()));
    }
}

impl<R: Playable> Autosaver<R> {
    pub fn new(game: &Game<R>, slot: Option<Arc<Slot<R>>>, record: Option<PathBuf>, workers: &Workers) -> Self {
        lock_if_unfinished(game, slot.clone(), workers);
        let autosave = slot.clone().map(|slot| Arc::new(Mutex::new(Autosave::new(slot, game.clone()))));
        let record = record.map(|path| (Stream::new(&RECORD), Arc::new(Mutex::new(RecordFile::new(path, game)))));
        if let Some((stream, file)) = record.clone() {
            workers.store(stream, move || file.lock().begin());
        }
        Autosaver {
            latest: Arc::default(),
            written: None,
            slot,
            autosave: autosave.map(|autosave| (Stream::new(&DATA_FOLDER), autosave)),
            as_opened: (record.is_some() && !game.turns().is_empty()).then(|| Snapshot::of(game)),
            record,
            has_been_played: false,
            is_finished: false,
            workers: workers.clone(),
        }
    }

    /// Saves the changes that an event from a local session has made.
    pub fn handle_event(&mut self, event: Event, game: &Game<R>) {
        match event {
            Event::Turn(_) => self.save_growth(game),
            Event::Ended if game.ending().is_some() => self.save_growth(game),
            Event::Ended | Event::Rolled => {}
            Event::Jumped | Event::Reseated(_) | Event::Aided => self.save_whole(game),
        }
    }

    /// Saves a game that has only gained turns since the last save, and marks it as played so that it gets an autosave.
    pub fn save_growth(&mut self, game: &Game<R>) {
        self.has_been_played = true;
        self.save(game);
    }

    /// Saves a game in which anything may have changed, by regenerating the whole record.
    pub fn save_whole(&mut self, game: &Game<R>) {
        let has_gone_back = |opened: &mut Snapshot| game.turns().len() < opened.turns || opened.is_finished;
        if !self.has_been_played
            && game.outcome().is_none()
            && let Some(opened) = self.as_opened.take_if(has_gone_back)
        {
            self.archive(opened);
        }
        lock_if_unfinished(game, self.slot.clone(), &self.workers);
        self.written = None;
        self.save(game);
    }

    fn save(&mut self, game: &Game<R>) {
        let is_over = game.outcome().is_some();
        // Do not save a finished game again: players seated after the end are there for the rematch, not this result.
        if self.is_finished && is_over {
            return;
        }
        self.is_finished = self.has_been_played && is_over;
        self.update_text(game);
        if let Some((stream, file)) = self.record.clone() {
            let latest = self.latest.clone();
            self.workers.store(stream, move || {
                let text = latest.lock().text.clone();
                file.lock().update(&text)
            });
        }
        if let (Some((stream, autosave)), true) = (self.autosave.clone(), self.has_been_played) {
            let latest = self.latest.clone();
            self.workers.store(stream, move || {
                let snapshot = latest.lock().clone();
                autosave.lock().write(snapshot)
            });
        }
        // Archive the ending separately, or an undo could replace the queued write before it reaches the disk.
        if self.is_finished {
            let ending = self.latest.lock().clone();
            self.archive(ending);
        }
    }

    fn update_text(&mut self, game: &Game<R>) {
        let mut latest = self.latest.lock();
        match self.written {
            Some((progress, tail)) if game.outcome().is_none() => {
                latest.text.truncate(tail);
                latest.text += &record::turn_lines(game, progress);
                latest.text += &record::tail(game);
                latest.turns = game.turns().len();
            }
            _ => *latest = Snapshot::of(game),
        }
        self.written = Some((Progress::all_of(game), latest.text.len() - record::tail(game).len()));
    }

    fn archive(&self, snapshot: Snapshot) {
        if let Some(slot) = self.slot.clone() {
            self.workers.store(Stream::new(&DATA_FOLDER), move || slot.archive(&snapshot));
        }
    }
}
