//! One game's storage in the library: its lock, its autosave and its archived endings.

use std::fs;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

use super::folders;
use crate::files::{FileError, Lock, names_to_try, read_limited, write_atomically, write_new};
use crate::game::{Game, GameId, Playable, Seat, digest, record};

/// Identifies a game's slot. It includes the seat because a host and a guest that share a data folder each keep a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub id: GameId,
    guest_seat: Option<Seat>,
}

impl Key {
    pub fn of<R: Playable>(game: &Game<R>) -> Key {
        Key { id: game.id(), guest_seat: game.guest_seat }
    }

    /// Returns whether `game` belongs in this slot. A format 2 record names no guest seat, so it fits any seat.
    fn fits<R: Playable>(self, game: &Game<R>) -> bool {
        self.id.matches(game.id()) && (game.guest_seat == self.guest_seat || game.stated_id.is_none())
    }

    pub fn lock_path(self, home: &Path) -> PathBuf {
        home.join("locks").join(format!("{}-{}", self.id, self.guest_seat.map_or(0, Seat::number)))
    }
}

/// The text of a game's record at one moment.
#[derive(Clone, Default)]
pub struct Snapshot {
    pub text: String,
    pub turns: usize,
    pub is_finished: bool,
    /// The file name for the archive, without an extension. It is the same whenever a game has gone the same way.
    name: String,
}

impl Snapshot {
    pub fn of<R: Playable>(game: &Game<R>) -> Snapshot {
        let (turns, is_finished) = (game.turns().len(), game.outcome().is_some());
        Snapshot { text: record::write(game), turns, is_finished, name: archive_name(game) }
    }
}

pub(super) fn archive_name<R: Playable>(game: &Game<R>) -> String {
    let date = game.date.map_or("undated".into(), |date| format!("{:.19}", date.to_string()));
    let course = digest(&format!("{}{}", game.id(), game.course()));
    format!("{}-{}-{:010x}", R::NAME, date.replace(' ', "-").replace(':', ""), course >> 24)
}

fn create_folder(folder: &Path) -> Result<(), FileError> {
    fs::create_dir_all(folder).map_err(|error| FileError::io(folder, &error))
}

fn remove(path: &Path) -> Result<(), FileError> {
    if path.exists() { fs::remove_file(path).map_err(|error| FileError::io(path, &error)) } else { Ok(()) }
}

/// This program's handle to one stored game. It keeps the game's lock until it is dropped. Its methods block on I/O.
pub struct Slot<R> {
    home: PathBuf,
    key: Key,
    lock: Mutex<Option<Lock>>,
    /// The game's latest record, if writing it has failed.
    unwritten: Mutex<Option<String>>,
    /// The number of this program's sessions with the game. `stored_session` is the last one that was saved.
    sessions: AtomicU64,
    stored_session: AtomicU64,
    rules: PhantomData<fn() -> R>,
}

impl<R: Playable> Slot<R> {
    pub(super) fn new(home: &Path, key: Key) -> Self {
        Slot {
            home: home.into(),
            key,
            lock: Mutex::default(),
            unwritten: Mutex::default(),
            sessions: 0.into(),
            stored_session: 0.into(),
            rules: PhantomData,
        }
    }

    /// Takes the game's lock, and returns `false` if another program has it.
    pub fn lock(&self) -> Result<bool, FileError> {
        let mut lock = self.lock.lock();
        if lock.is_none() {
            let path = self.key.lock_path(&self.home);
            create_folder(path.parent().expect("the locks have a folder"))?;
            *lock = Lock::claim_temporary(&path)?;
        }
        Ok(lock.is_some())
    }

    /// Returns the game's autosaves, longest first. Only an earlier release can have left more than one.
    fn autosaves(&self) -> Vec<(PathBuf, Game<R>)> {
        let read = |path: PathBuf| Some((folders::read_game(&path).ok().filter(|game| self.key.fits(game))?, path));
        let files = folders::autosave_files(&self.home, R::NAME);
        let mut found: Vec<_> = files.into_iter().filter_map(read).map(|(game, path)| (path, game)).collect();
        found.sort_by_key(|(_, game)| std::cmp::Reverse(game.turns().len()));
        found
    }

    /// Returns the game state whose write has failed, if there is one.
    pub(super) fn unwritten(&self) -> Option<Game<R>> {
        record::read(self.unwritten.lock().as_deref()?).ok().map(|reading| reading.game)
    }

    /// Returns the game's latest state, or `None` if the game is over or has no autosave.
    pub(super) fn current(&self) -> Option<Game<R>> {
        let is_open = |game: &Game<R>| game.outcome().is_none();
        match self.unwritten() {
            Some(game) => Some(game).filter(is_open),
            None => self.autosaves().into_iter().map(|(_, game)| game).find(is_open),
        }
    }

    /// Writes a record to the archive, unless it is already there.
    pub fn archive(&self, snapshot: &Snapshot) -> Result<(), FileError> {
        let folder = folders::archive(&self.home);
        let path = folder.join(format!("{}.txt", snapshot.name));
        if !path.exists() {
            create_folder(&folder)?;
            write_new(&path, snapshot.text.as_bytes())?;
        }
        Ok(())
    }

    /// Archives an autosave. It is copied, not moved, so that Resume still finds the game if the disk is too full for
    /// the next write.
    fn copy_to_archive(&self, path: &Path, game: &Game<R>) -> Result<(), FileError> {
        let (folder, bytes) = (folders::archive(&self.home), read_limited(path, record::SIZE_LIMIT)?);
        create_folder(&folder)?;
        for name in names_to_try(&folder, &archive_name(game), "txt") {
            if read_limited(&name, record::SIZE_LIMIT).is_ok_and(|kept| kept == bytes) || write_new(&name, &bytes)? {
                break;
            }
        }
        Ok(())
    }
}

/// Writes a game's autosave for the duration of one session.
pub struct Autosave<R: Playable> {
    slot: Arc<Slot<R>>,
    session: u64,
    /// The game as it was at the start of the session. Cleared by the first successful write.
    as_opened: Option<Game<R>>,
    path: Option<PathBuf>,
}

impl<R: Playable> Autosave<R> {
    pub fn new(slot: Arc<Slot<R>>, as_opened: Game<R>) -> Self {
        Autosave {
            session: slot.sessions.fetch_add(1, Ordering::Relaxed),
            slot,
            as_opened: Some(as_opened),
            path: None,
        }
    }

    /// Stores the game's latest state. If the process is killed at any point, the old or the new state remains on disk.
    pub fn write(&mut self, snapshot: Snapshot) -> Result<(), FileError> {
        // After a disk failure, an earlier session's write may be retried last. Archive it instead of overwriting.
        if self.session < self.slot.stored_session.load(Ordering::Relaxed) {
            return self.slot.archive(&snapshot);
        }
        let result = self.try_to_write(&snapshot);
        *self.slot.unwritten.lock() = result.is_err().then_some(snapshot.text);
        result
    }

    fn try_to_write(&mut self, snapshot: &Snapshot) -> Result<(), FileError> {
        if !self.slot.lock()? {
            return Err(FileError::new(&self.slot.home, "another copy of the program is playing this game"));
        }
        let superseded = self.take_over_stored(snapshot)?;
        match &self.path {
            Some(path) => write_atomically(path, snapshot.text.as_bytes())?,
            None if snapshot.is_finished => {}
            None => self.path = Some(self.create(&snapshot.text)?),
        }
        if snapshot.is_finished {
            self.slot.archive(snapshot)?;
            self.path.as_deref().map_or(Ok(()), remove)?;
            self.path = None;
        }
        self.as_opened = None;
        self.slot.stored_session.store(self.session, Ordering::Relaxed);
        superseded.iter().try_for_each(|path| remove(path))
    }

    /// Adopts one of the game's existing autosaves as this session's file, and returns the paths of the others. Any
    /// autosave that is finished, or holds turns that this session lacks, is first copied to the archive.
    fn take_over_stored(&mut self, snapshot: &Snapshot) -> Result<Vec<PathBuf>, FileError> {
        let Some(as_opened) = &self.as_opened else { return Ok(Vec::new()) };
        let latest = record::read::<R>(&snapshot.text).ok().map(|reading| reading.game);
        let autosaves = self.slot.autosaves();
        for (path, stored) in &autosaves {
            let is_contained = latest.iter().chain([as_opened]).any(|game| game.continues(stored));
            if !is_contained || stored.outcome().is_some() {
                self.slot.copy_to_archive(path, stored)?;
            }
        }
        let mut paths = autosaves.into_iter().map(|(path, _)| path);
        self.path = paths.next();
        Ok(paths.collect())
    }

    fn create(&self, text: &str) -> Result<PathBuf, FileError> {
        let folder = folders::autosaves(&self.slot.home);
        create_folder(&folder)?;
        for number in 1_u32.. {
            let path = folder.join(format!("{}-{number:02}.txt", R::NAME));
            if !path.exists() && write_new(&path, text.as_bytes())? {
                return Ok(path);
            }
        }
        unreachable!("some number is free")
    }
}
