//! Every game that has been moved in has a file of its own: a numbered slot while it is unfinished, and a place among
//! the finished games afterwards. Nothing is ever replaced by another game.
//!
//! A running program locks its slot, so two copies never share one.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::files::{
    BadRecord, FileError, Lock, Stamp, file_name, names_to_try, read_record, stamp, write_atomically, write_new,
};
use crate::game::{Game, Playable, Rules, record};

/// The file that a game was read from, as it then was.
#[derive(Clone, Debug)]
pub struct Provenance {
    pub path: PathBuf,
    stamp: Option<Stamp>,
}

impl Provenance {
    pub fn of(path: PathBuf) -> Provenance {
        Provenance { stamp: stamp(&path), path }
    }
}

#[derive(Clone)]
pub struct Resumable<R: Rules> {
    /// The latest unfinished game that no running program is playing.
    pub latest: Option<(Provenance, Game<R>)>,
    /// What was wrong with an autosave on the way to it, and has been put right as far as it could be.
    pub damage: Option<String>,
}

#[derive(Clone)]
pub struct Autosaves {
    home: PathBuf,
}

impl Autosaves {
    pub fn new(home: &Path) -> Autosaves {
        Autosaves { home: home.into() }
    }

    pub fn unfinished(&self) -> PathBuf {
        self.home.join("autosave")
    }

    pub fn finished(&self) -> PathBuf {
        self.home.join("games")
    }

    fn slots(&self, game: &str) -> Vec<PathBuf> {
        let is_slot = |path: &PathBuf| {
            let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
            name.strip_prefix(game).is_some_and(|rest| rest.starts_with('-') && rest.ends_with(".txt"))
        };
        fs::read_dir(self.unfinished())
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .filter(is_slot)
            .collect()
    }

    pub fn resumable<R: Playable>(&self) -> Resumable<R> {
        let mut sources: Vec<Provenance> = self.slots(R::NAME).into_iter().map(Provenance::of).collect();
        sources.sort_by(|a, b| (b.stamp, &b.path).cmp(&(a.stamp, &a.path)));
        let mut damage = None;
        for Provenance { path, .. } in sources {
            // A slot that cannot even be locked is on a read-only disk, where it can still be read.
            let claim = Lock::claim(&path);
            if let Ok(None) = claim {
                continue;
            }
            let game = match read_record::<R>(&path) {
                Ok(reading) => Some(reading.game),
                Err(BadRecord::Damaged { problem, good_part }) => {
                    damage = Some(mend(&path, &problem.message, good_part.as_deref()));
                    good_part.map(|game| *game)
                }
                Err(BadRecord::Newer(_)) => {
                    let name = file_name(&path);
                    damage.get_or_insert(format!(
                        "The latest game, {name}, is from a newer release, and is left for that."
                    ));
                    None
                }
                Err(BadRecord::Unreadable(_)) => None,
            };
            if let Some(game) = game.filter(|game| game.outcome().is_none()) {
                return Resumable { latest: Some((Provenance::of(path), game)), damage };
            }
        }
        Resumable { latest: None, damage }
    }

    /// A place for one game. If the game came from a slot, it goes back there. If it `is_shared` with other programs,
    /// they may keep it in this folder too.
    pub fn slot(self, source: Option<Provenance>, is_shared: bool) -> Slot {
        Slot { autosaves: self, is_new: source.is_none() && !is_shared, source, claimed: None, kept: HashSet::new() }
    }
}

/// Sets a damaged autosave aside, puts its good part in its place, and says so.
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

/// Where one game is kept. It takes a file when it first writes.
pub struct Slot {
    autosaves: Autosaves,
    source: Option<Provenance>,
    claimed: Option<(PathBuf, Lock)>,
    /// Nobody else has had the game, so a finished game that looks the same is another.
    is_new: bool,
    /// The names under which it has been kept for good.
    kept: HashSet<String>,
}

impl Slot {
    pub fn keep_unfinished(&mut self, game: &str, text: &str) -> Result<(), FileError> {
        self.return_to_source();
        let (path, _) = match &self.claimed {
            Some(claimed) => claimed,
            None => self.claimed.insert(self.claim_free(game)?),
        };
        write_atomically(path, text.as_bytes())
    }

    /// Puts a game where nothing changes it. `name` is the same whenever the same game has gone the same way.
    pub fn keep_for_good(&mut self, name: &str, text: &str) -> Result<(), FileError> {
        if self.kept.contains(name) {
            return Ok(());
        }
        let folder = self.autosaves.finished();
        fs::create_dir_all(&folder).map_err(|error| FileError::io(&folder, &error))?;
        for path in names_to_try(&folder, name, "txt") {
            if write_new(&path, text.as_bytes())? || !self.is_new {
                break;
            }
        }
        self.kept.insert(name.into());
        Ok(())
    }

    pub fn keep_finished(&mut self, name: &str, text: &str) -> Result<(), FileError> {
        self.keep_for_good(name, text)?;
        self.return_to_source();
        match self.claimed.take() {
            Some((path, _lock)) if path.exists() => {
                fs::remove_file(&path).map_err(|error| FileError::io(&path, &error))
            }
            _ => Ok(()),
        }
    }

    /// Takes the slot that the game came from, unless another program has it or has played on in it.
    fn return_to_source(&mut self) {
        if let Some(source) = self.source.take()
            && let Some(folder) = source.path.parent()
            && same_file::is_same_file(folder, self.autosaves.unfinished()).unwrap_or(false)
            && source.path.extension().is_some_and(|extension| extension == "txt")
            && let Ok(Some(lock)) = Lock::claim(&source.path)
            && stamp(&source.path) == source.stamp
        {
            self.claimed = Some((source.path, lock));
        }
    }

    fn claim_free(&self, game: &str) -> Result<(PathBuf, Lock), FileError> {
        let folder = self.autosaves.unfinished();
        fs::create_dir_all(&folder).map_err(|error| FileError::io(&folder, &error))?;
        let taken: HashSet<PathBuf> = self.autosaves.slots(game).into_iter().collect();
        let slots = (1_u32..).map(|number| folder.join(format!("{game}-{number:02}.txt")));
        Lock::claim_new(slots.filter(|path| !taken.contains(path)))
    }
}
