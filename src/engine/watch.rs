//! Polls a user's file for changes, and reloads it when it has been saved.

use std::path::{Path, PathBuf};

use super::{Job, Workers};
use crate::files::{Stamp, stamp};

/// The number of frames between two checks of the file.
const WATCH_FRAMES: u32 = 20;

/// A file's contents, with the stamp that the file had just before it was read.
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

/// Watches one file by polling its stamp on the disk thread.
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

    /// Advances by one frame, and returns the file's new contents if it has changed.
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
