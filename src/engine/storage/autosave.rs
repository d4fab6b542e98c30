//! Autosaves live in numbered slots. A running program locks its slot, so two copies never share one, and the system
//! frees the lock however the program ends.

use std::fs::{self, File, TryLockError};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use super::{Occupant, Scribe};
use crate::files::{FileError, write_atomically};
use crate::game::{Game, Playable};

/// With every slot in use, a new game takes that of the oldest finished game, or failing that of the oldest.
const SLOTS: u32 = 20;

struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
    /// `None` if a running program has it.
    fn claim(path: &Path) -> Result<Option<Slot>, FileError> {
        let lock_path = path.with_extension("lock");
        let lock = File::options().append(true).create(true).open(&lock_path).map_err(|e| FileError::io(path, &e))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Slot { path: path.into(), _lock: lock })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(FileError::io(&lock_path, &error)),
        }
    }
}

/// One game's autosaves.
pub struct Autosaves<R> {
    folder: PathBuf,
    game: PhantomData<fn() -> R>,
}

impl<R: Playable> Autosaves<R> {
    pub fn new(home: &Path) -> Self {
        Autosaves { folder: home.join("autosave"), game: PhantomData }
    }

    /// The latest unfinished game that no running program is playing, and a scribe for its slot.
    pub fn resumable(&self) -> Option<(Game<R>, Scribe)> {
        self.oldest_first().into_iter().rev().filter(|path| path.exists()).find_map(|path| {
            // A slot that cannot even be locked is on a read-only disk, where it can still be read.
            let slot = Slot::claim(&path).map_or(Some(None), |slot| slot.map(Some))?;
            let Occupant::Game(game) = Occupant::<R>::of(&path) else { return None };
            game.outcome().is_none().then(|| (game.without_commands(), self.scribe_for(slot)))
        })
    }

    /// A scribe that takes a slot when it first writes.
    pub fn scribe(&self) -> Scribe {
        self.scribe_for(None)
    }

    fn scribe_for(&self, mut slot: Option<Slot>) -> Scribe {
        let autosaves = Autosaves::<R> { folder: self.folder.clone(), game: PhantomData };
        Scribe::new(move |record| {
            let slot = match &slot {
                Some(slot) => slot,
                None => slot.insert(autosaves.spare_slot()?),
            };
            write_atomically(&slot.path, record.as_bytes())
        })
    }

    fn oldest_first(&self) -> Vec<PathBuf> {
        let mut paths: Vec<_> =
            (1..=SLOTS).map(|slot| self.folder.join(format!("{}-{slot:02}.txt", R::NAME))).collect();
        paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|data| data.modified()).ok());
        paths
    }

    fn spare_slot(&self) -> Result<Slot, FileError> {
        fs::create_dir_all(&self.folder).map_err(|error| FileError::io(&self.folder, &error))?;
        let worth = |path: &Path| match Occupant::<R>::of(path) {
            Occupant::Nothing => Some(0),
            Occupant::Game(game) => Some(if game.outcome().is_some() { 1 } else { 2 }),
            // It may be a newer release's.
            Occupant::Other(_) => None,
        };
        let mut spare: Vec<_> =
            self.oldest_first().into_iter().filter_map(|path| Some((worth(&path)?, path))).collect();
        spare.sort_by_key(|(worth, _)| *worth);
        let claimed = spare.iter().find_map(|(_, path)| Slot::claim(path).transpose());
        claimed.unwrap_or_else(|| Err(FileError::new(&self.folder, "every autosave slot is in use")))
    }
}
