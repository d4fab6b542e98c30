//! The way of every file to the user's data folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::backlog::{Backlog, Subject};
use crate::engine::{FRAMES_A_SECOND, Workers};
use crate::files::{self, FileError};

const FOLDERS: [&str; 5] = ["", "autosave", "drafts", "games", "network"];
const FRAMES_BETWEEN_RETRIES: u32 = 2 * FRAMES_A_SECOND;

/// Has the disk thread write there, and try again whatever has failed.
pub struct DataFolder {
    /// Without one, nothing is written.
    home: Option<PathBuf>,
    pub(super) backlog: Arc<Backlog>,
    outages: Receiver<FileError>,
    frames: u32,
}

impl DataFolder {
    pub fn new(home: Option<PathBuf>) -> DataFolder {
        let (backlog, outages) = Backlog::new();
        DataFolder { home, backlog: Arc::new(backlog), outages, frames: 0 }
    }

    /// Replaces or removes a whole `file` in the folder. Only the latest such write matters.
    pub fn replace(
        &self,
        file: PathBuf,
        workers: &Workers,
        write: impl Fn(&Path) -> Result<(), FileError> + Send + 'static,
    ) {
        if self.home.is_some() {
            let (backlog, subject) = (self.backlog.clone(), Subject::File(file.clone()));
            workers.on_disk(move || backlog.write(Some(subject), move || write(&file)));
        }
    }

    /// Changes a part of a file. `write` is given the folder.
    pub fn amend(&self, workers: &Workers, write: impl Fn(&Path) -> Result<(), FileError> + Send + 'static) {
        if let Some(home) = self.home.clone() {
            let backlog = self.backlog.clone();
            workers.on_disk(move || backlog.write(None, move || write(&home)));
        }
    }

    pub fn home(&self) -> Option<&Path> {
        self.home.as_deref()
    }

    /// Clears up after a program that was killed.
    pub fn sweep(&self, workers: &Workers) {
        if let Some(home) = self.home.clone() {
            workers.on_disk(move || FOLDERS.into_iter().for_each(|folder| files::sweep(&home.join(folder))));
        }
    }

    pub fn tick(&mut self, workers: &Workers) {
        self.frames = (self.frames + 1) % FRAMES_BETWEEN_RETRIES;
        if self.frames == 0 && !self.backlog.is_empty() {
            self.retry(workers);
        }
    }

    pub fn retry(&self, workers: &Workers) {
        let backlog = self.backlog.clone();
        workers.write(move || backlog.retry());
    }

    /// The error with which a new outage has begun.
    pub fn take_outage(&self) -> Option<FileError> {
        self.outages.try_recv().ok()
    }
}
