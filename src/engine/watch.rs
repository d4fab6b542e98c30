//! Noticing that a user's file has been saved, and reading it again.

use std::path::{Path, PathBuf};

use super::{Job, Workers};
use crate::files::{Stamp, stamp};

/// Frames between two looks at the file.
const WATCH_FRAMES: u32 = 20;

/// What was read from a file, and the file's stamp from just before.
#[derive(Clone, Debug)]
pub struct Stamped<T> {
    pub contents: T,
    pub stamp: Option<Stamp>,
}

impl<T> Stamped<T> {
    pub fn read(path: &Path, read: fn(&Path) -> T) -> Stamped<T> {
        let stamp = stamp(path);
        Stamped { contents: read(path), stamp }
    }
}

pub struct Watch<T> {
    path: PathBuf,
    read: fn(&Path) -> T,
    stamp: Option<Stamp>,
    frames: u32,
    look: Option<Job<Option<Stamped<T>>>>,
}

impl<T: Send + 'static> Watch<T> {
    pub fn new(path: &Path, stamp: Option<Stamp>, read: fn(&Path) -> T) -> Self {
        Watch { path: path.into(), read, stamp, frames: 0, look: None }
    }

    /// Lets a frame pass, and returns what the file now holds if it has changed.
    pub fn tick(&mut self, workers: &Workers) -> Option<T> {
        self.frames = (self.frames + 1) % WATCH_FRAMES;
        if self.frames == 0 && self.look.is_none() {
            let (path, known, read) = (self.path.clone(), self.stamp, self.read);
            self.look = Some(workers.on_disk(move || (stamp(&path) != known).then(|| Stamped::read(&path, read))));
        }
        let Some(Ok(Some(fresh))) = Job::collect(&mut self.look) else { return None };
        self.stamp = fresh.stamp;
        Some(fresh.contents)
    }
}
