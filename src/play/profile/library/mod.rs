//! The library manages the stored games by id. Every game is opened through it, so that each has one current state, one
//! lock and at most one result.
//!
//! An unfinished game has one autosave. Every ending is written to the archive, and the first ending is the one that
//! counts. Files are never migrated: a record in an earlier format derives its id from its contents, and is rewritten
//! only when the game is continued.

mod catalogue;
mod folders;
mod index;
mod slot;
mod summary;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

pub use catalogue::list;
pub use index::{Entry, Unreadable};
pub use slot::{Autosave, Slot, Snapshot};
#[cfg(test)]
pub use summary::Mark;
pub use summary::{Contender, End, Summary, Who};

use crate::engine::Topic;
use crate::files::{BadRecord, FileError, Lock, file_name, stamp, write_atomically};
use crate::game::{Aids, Game, Playable, record};
use crate::net::Ticket;
use slot::Key;

/// The topic under which failed writes to the data folder are reported.
pub static DATA_FOLDER: Topic = Topic {
    warning: "Games and preferences cannot be kept. You can play on: they will be written as soon as that is possible.",
    is_required: false,
};

/// The stored games of one data folder. Apart from `new`, `home` and [`Library::slot`], its methods block on I/O.
#[derive(Clone)]
pub struct Library<R> {
    home: PathBuf,
    /// The slots that this program holds. They are reused, so that the program is not shut out by its own locks.
    held: Arc<Mutex<HashMap<Key, Weak<Slot<R>>>>>,
}

/// A game that has been opened for play, with what the library knows about it.
#[derive(Clone)]
pub struct Checkout<R: Playable> {
    pub game: Game<R>,
    /// Keeps the game locked until its autosaver has started.
    pub slot: Option<Arc<Slot<R>>>,
    /// Whether the library's current state of the game was requested, rather than some other copy of it.
    pub is_current: bool,
    /// The stored game, if it continues `game` with further turns.
    pub ahead: Option<Game<R>>,
    /// Whether the game has ended before. If it has, that result stands.
    pub has_result: bool,
    /// The tickets for reconnecting to an unfinished network game.
    pub tickets: Result<Vec<Ticket>, FileError>,
}

impl<R: Playable> Checkout<R> {
    /// Creates a checkout for a game that has no stored state.
    pub fn unstored(mut game: Game<R>) -> Self {
        game.state_id();
        Checkout { game, slot: None, is_current: false, ahead: None, has_result: false, tickets: Ok(Vec::new()) }
    }
}

/// The error of opening a game that another program is playing.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("Another copy of the program is playing that game, so it is in use.")]
pub struct InUse;

/// The result of searching the autosaves for a game to resume.
#[derive(Clone)]
pub struct Resumable<R: Playable> {
    /// The latest unfinished game that no other program is playing.
    pub latest: Option<(PathBuf, Game<R>)>,
    /// Whether another program is playing a game that is more recent than `latest`.
    pub is_later_one_in_use: bool,
    /// A message about a more recent autosave that could not be read in full. Damage is repaired where possible.
    pub damage: Option<String>,
}

impl<R: Playable> Library<R> {
    pub fn new(home: PathBuf) -> Self {
        Library { home, held: Arc::default() }
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    /// Returns the slot of `game`. The slot is not locked, unless this program has already locked it.
    pub fn slot(&self, game: &Game<R>) -> Arc<Slot<R>> {
        let (key, mut held) = (Key::of(game), self.held.lock());
        held.retain(|_, slot| slot.strong_count() > 0);
        let slot = held.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| Arc::new(Slot::new(&self.home, key)));
        held.insert(key, Arc::downgrade(&slot));
        slot
    }

    fn lies_in(path: &Path, folder: &Path) -> bool {
        let parent = path.parent().map(|parent| Path::new(".").join(parent));
        parent.is_some_and(|parent| same_file::is_same_file(parent, folder).unwrap_or(false))
    }

    pub fn is_autosave(&self, path: &Path) -> bool {
        Self::lies_in(path, &folders::autosaves(&self.home))
    }

    /// Returns whether `path` is the autosave of a game that this or any other program is playing.
    pub fn is_running_autosave(&self, path: &Path) -> bool {
        self.is_autosave(path)
            && folders::read_game::<R>(path).is_ok_and(|game| Lock::is_held(&Key::of(&game).lock_path(&self.home)))
    }

    fn is_in_use_elsewhere(&self, game: &Game<R>) -> bool {
        let key = Key::of(game);
        let is_ours = self.held.lock().get(&key).is_some_and(|slot| slot.strong_count() > 0);
        !is_ours && Lock::is_held(&key.lock_path(&self.home))
    }

    fn has_result(&self, game: &Game<R>) -> bool {
        let id = game.id();
        let mut stored = index::entries::<R>(&self.home).into_iter().filter_map(|entry| entry.summary.ok());
        stored.any(|stored| stored.id.matches(id) && stored.end != End::Unfinished)
    }

    /// Locks the game that was read from `source`, and compares it with what is stored.
    pub fn check_out(&self, game: Game<R>, source: &Path) -> Result<Checkout<R>, InUse> {
        let mut checkout = Checkout::unstored(game);
        let slot = self.slot(&checkout.game);
        // Any number of programs can open a finished game, or any game on a disk that does not support locks.
        if checkout.game.outcome().is_none() {
            if slot.lock() == Ok(false) {
                return Err(InUse);
            }
            self.reconcile(&mut checkout, &slot, self.is_autosave(source));
        }
        Ok(Checkout { slot: Some(slot), ..checkout })
    }

    /// Reconciles the opened game with its stored state. Opening an earlier record of a game counts as an undo, since
    /// the player already knows the next rolls.
    fn reconcile(&self, checkout: &mut Checkout<R>, slot: &Slot<R>, is_autosave: bool) {
        let game = &mut checkout.game;
        checkout.has_result = self.has_result(game) || slot.unwritten().is_some_and(|game| game.outcome().is_some());
        if !checkout.has_result {
            checkout.tickets = Ticket::find(&self.home, game);
        }
        let has_tickets = checkout.tickets.as_ref().is_ok_and(|tickets| !tickets.is_empty());
        checkout.is_current = is_autosave || has_tickets;
        match slot.current() {
            Some(current) if has_tickets || is_autosave && slot.unwritten().is_some() => *game = current,
            Some(current) if game.continues(&current) => game.aids |= current.aids,
            Some(current) => {
                game.aids |= current.aids | Aids::UNDO;
                checkout.ahead = current.continues(game).then_some(current);
            }
            None => {}
        }
        game.state_id();
        if checkout.has_result {
            game.aids |= Aids::UNDO;
        }
    }

    /// Finds the game to resume by searching the autosaves, most recently written first.
    pub fn resumable(&self) -> Resumable<R> {
        let mut paths = folders::autosave_files(&self.home, R::NAME);
        paths.sort_by_cached_key(|path| std::cmp::Reverse((stamp(path), path.clone())));
        let (mut damage, mut in_use) = (None, Vec::new());
        let mut latest = paths.iter().find_map(|path| {
            let game = read_or_mend::<R>(path, &mut damage).filter(|game| game.outcome().is_none())?;
            if self.is_in_use_elsewhere(&game) {
                in_use.push(game.id());
                return None;
            }
            // Skip the autosave of a game that has a result but no undo: it is a leftover from an earlier release.
            (game.aids.contains(Aids::UNDO) || !self.has_result(&game)).then(|| (path.clone(), game))
        });
        if let Some((_, game)) = &latest {
            in_use.retain(|&id| id != game.id());
            latest = self.hosts_copy(game, &paths).or(latest);
        }
        Resumable { latest, is_later_one_in_use: !in_use.is_empty(), damage }
    }

    /// Finds the host's autosave of a guest's game. If both share a data folder, the host must be resumed first, or the
    /// guest has nothing to connect to.
    fn hosts_copy(&self, guests_copy: &Game<R>, autosaves: &[PathBuf]) -> Option<(PathBuf, Game<R>)> {
        guests_copy.guest_seat?;
        let mut games = autosaves.iter().filter_map(|path| Some((path.clone(), folders::read_game::<R>(path).ok()?)));
        games.find(|(_, game)| {
            game.id() == guests_copy.id() && game.guest_seat.is_none() && !self.is_in_use_elsewhere(game)
        })
    }
}

/// Reads the valid part of an autosave, repairing the file if needed. Describes any problem in `damage`.
fn read_or_mend<R: Playable>(path: &Path, damage: &mut Option<String>) -> Option<Game<R>> {
    match folders::read_game(path) {
        Ok(game) => Some(game),
        Err(BadRecord::Damaged { problem, good_part }) => {
            *damage = Some(mend(path, &problem.message, good_part.as_deref()));
            good_part.map(|game| *game)
        }
        Err(BadRecord::Newer(_)) => {
            let name = file_name(path);
            damage.get_or_insert(format!("The latest game, {name}, is from a newer release, and was not changed."));
            None
        }
        Err(BadRecord::Unreadable(_)) => None,
    }
}

/// Backs up a damaged autosave and replaces it with its valid part, if any. Returns a message for the user.
fn mend<R: Playable>(path: &Path, cause: &str, good_part: Option<&Game<R>>) -> String {
    let aside = (1..).map(|nth| path.with_extension(format!("damaged-{nth}"))).find(|aside| !aside.exists());
    let aside = aside.expect("some number is free");
    let set_aside = match good_part {
        Some(game) => fs::copy(path, &aside).is_ok() && write_atomically(path, record::write(game).as_bytes()).is_ok(),
        None => fs::rename(path, &aside).is_ok(),
    };
    let kept = if set_aside { format!(" It is kept as {}.", file_name(&aside)) } else { String::new() };
    let good = good_part.map(|game| format!("\n\nIts first {} turns are good.", game.turns().len()));
    format!("The autosave {} is damaged: {cause}.{kept}{}", file_name(path), good.unwrap_or_default())
}
