//! Listens to a session, and has the disk thread keep its record.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};

use parking_lot::Mutex;

use super::DataFolder;
use super::autosave::Slot;
use super::backlog::{Backlog, Subject};
use super::record_file::RecordFile;
use crate::engine::Workers;
use crate::files::FileError;
use crate::game::record::{self, Progress};
use crate::game::session::Event;
use crate::game::{Game, Playable, derive_seed};

/// Only new turns are passed to the disk thread, so the last turn of a long game costs a frame no more than the first.
pub struct Autosaver {
    changes: Sender<Change>,
    writer: Arc<Mutex<Writer>>,
    record_failures: Receiver<FileError>,
    workers: Workers,
    /// How much the writer has been given. It has nothing to go on from after a jump.
    given: Option<Progress>,
    /// A game that is only looked at takes no autosave, where it would hide a real one from `Resume`.
    is_moved_in: bool,
    /// It has been kept as a finished game.
    is_finished: bool,
    /// The name and the text of the game that a record file held when it was opened, until that file is cut back.
    as_opened: Option<(String, String)>,
}

struct Change {
    /// Whether `lines` are all of the record before its last line, or only those that have been added.
    is_whole: bool,
    lines: String,
    tail: String,
    autosave: Autosave,
}

enum Autosave {
    NotYet,
    Unfinished,
    /// With its file's name.
    Finished(String),
}

/// The disk thread's side.
struct Writer {
    game: &'static str,
    changes: Receiver<Change>,
    /// The record without its last line.
    body: String,
    /// A write that has failed shares it, and so keeps it locked after the game has been left.
    slot: Option<Arc<Mutex<Slot>>>,
    /// No other game of this run has the same.
    number: u64,
    backlog: Arc<Backlog>,
    record: Option<RecordFile>,
    record_failures: SyncSender<FileError>,
}

impl Autosaver {
    pub fn new<R: Playable>(
        game: &Game<R>,
        slot: Option<Slot>,
        record: Option<PathBuf>,
        folder: &DataFolder,
        workers: &Workers,
    ) -> Autosaver {
        static GAMES: AtomicU64 = AtomicU64::new(0);
        let (changes, inbox) = mpsc::channel();
        let (report, record_failures) = mpsc::sync_channel(1);
        let writer = Writer {
            game: R::NAME,
            changes: inbox,
            body: String::new(),
            slot: slot.map(|slot| Arc::new(Mutex::new(slot))),
            number: GAMES.fetch_add(1, Ordering::Relaxed),
            backlog: folder.backlog.clone(),
            record: None,
            record_failures: report,
        };
        let writer = Arc::new(Mutex::new(writer));
        let as_opened =
            (record.is_some() && !game.turns().is_empty()).then(|| (lasting_name(game), record::write(game)));
        let workers = workers.clone();
        let autosaver = Autosaver {
            changes,
            writer,
            record_failures,
            workers,
            given: None,
            is_moved_in: false,
            is_finished: false,
            as_opened,
        };
        if let Some(path) = record {
            let game = game.clone();
            autosaver.on_disk(move |writer| match RecordFile::begin(path, &game, &record::write(&game)) {
                Ok(file) => writer.record = Some(file),
                Err(error) => writer.report(error),
            });
        }
        autosaver
    }

    fn on_disk(&self, work: impl FnOnce(&mut Writer) + Send + 'static) {
        let writer = self.writer.clone();
        self.workers.write(move || work(&mut writer.lock()));
    }

    /// For a game that is played here.
    pub fn hear<R: Playable>(&mut self, event: Event, game: &Game<R>) {
        match event {
            Event::Turn(_) => self.append(game),
            Event::Ended if game.ending().is_some() => self.append(game),
            Event::Ended | Event::Rolled => {}
            Event::Jumped => self.go_back(game),
            Event::Reseated(_) | Event::Aided => self.rewrite(game),
        }
    }

    /// The game has grown, or is worth resuming for another reason.
    pub fn append<R: Playable>(&mut self, game: &Game<R>) {
        self.is_moved_in = true;
        self.keep(game);
    }

    /// Anything about the game may have changed.
    fn rewrite<R: Playable>(&mut self, game: &Game<R>) {
        self.given = None;
        self.keep(game);
    }

    /// The same, and it may have lost turns, of which a record file that has only been opened may hold the only copy.
    pub fn go_back<R: Playable>(&mut self, game: &Game<R>) {
        if !self.is_moved_in
            && let Some((name, text)) = self.as_opened.take()
        {
            self.on_disk(move |writer| writer.keep_for_good(name, text));
        }
        self.rewrite(game);
    }

    fn keep<R: Playable>(&mut self, game: &Game<R>) {
        // Whoever is seated after the end is there for the rematch, and has no part in this result.
        if self.is_finished && game.outcome().is_some() {
            return;
        }
        self.is_finished = self.is_moved_in && game.outcome().is_some();
        let lines = match self.given {
            Some(given) => record::turn_lines(game, given),
            None => record::head(game) + &record::turn_lines(game, Progress::default()),
        };
        let autosave = match game.outcome() {
            _ if !self.is_moved_in => Autosave::NotYet,
            Some(_) => Autosave::Finished(lasting_name(game)),
            None => Autosave::Unfinished,
        };
        let change = Change { is_whole: self.given.is_none(), lines, tail: record::tail(game), autosave };
        self.given = Some(Progress::all_of(game));
        self.changes.send(change).expect("the writer lives as long as its autosaver");
        self.on_disk(Writer::catch_up);
    }

    /// Why the `--record` file could not be written, if that has happened since the last call.
    pub fn take_record_failure(&self) -> Option<FileError> {
        self.record_failures.try_recv().ok()
    }
}

/// The game, its date, and digits that stand for who played and how it went.
fn lasting_name<R: Playable>(game: &Game<R>) -> String {
    let mut course = game.rules().write_setup().concat() + &format!("{:?}", game.seed()) + &record::tail(game);
    course.extend(game.rules().seats().into_iter().map(|seat| game.entrants[seat].to_string()));
    course.extend(game.turns().iter().filter_map(|turn| turn.action).map(R::write_move));
    let digest = course
        .as_bytes()
        .chunks(8)
        .fold(0, |digest, bytes| derive_seed(digest, bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))));
    let date = game.date.map_or("undated".into(), |date| date.to_string().replace(' ', "-").replace(':', ""));
    format!("{}-{date}-{:010x}", R::NAME, digest >> 24)
}

impl Writer {
    /// Changes that came faster than the disk are written together, but no finished game is passed over.
    fn catch_up(&mut self) {
        let mut unwritten = None;
        while let Ok(Change { is_whole, lines, tail, autosave }) = self.changes.try_recv() {
            if is_whole {
                self.body.clear();
            }
            self.body += &lines;
            unwritten = match autosave {
                Autosave::Finished(_) => {
                    self.write(&tail, autosave);
                    None
                }
                Autosave::NotYet | Autosave::Unfinished => Some((tail, autosave)),
            };
        }
        if let Some((tail, autosave)) = unwritten {
            self.write(&tail, autosave);
        }
    }

    fn keep_for_good(&self, name: String, text: String) {
        if let Some(slot) = self.slot.clone() {
            self.backlog.write(None, move || slot.lock().keep_for_good(&name, &text));
        }
    }

    fn write(&mut self, tail: &str, autosave: Autosave) {
        self.body += tail;
        if let Some(slot) = self.slot.clone() {
            let (game, text, subject) = (self.game, self.body.clone(), Some(Subject::Autosave(self.number)));
            match autosave {
                Autosave::NotYet => {}
                Autosave::Unfinished => self.backlog.write(subject, move || slot.lock().keep_unfinished(game, &text)),
                Autosave::Finished(name) => {
                    // An undo may follow, whose autosave must not take the place of the result.
                    self.keep_for_good(name.clone(), text.clone());
                    self.backlog.write(subject, move || slot.lock().keep_finished(&name, &text));
                }
            }
        }
        if let Some(Err(error)) = self.record.as_mut().map(|file| file.update(&self.body)) {
            self.report(error);
        }
        self.body.truncate(self.body.len() - tail.len());
    }

    fn report(&self, failure: FileError) {
        // The failures that have not been collected say enough.
        let _ = self.record_failures.try_send(failure);
    }
}
