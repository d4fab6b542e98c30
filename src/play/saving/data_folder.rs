//! The way of small files to the user's data folder.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};

use crate::engine::Workers;
use crate::files::{self, FileError};

const FOLDERS: [&str; 5] = ["", "autosave", "drafts", "games", "network"];

pub struct DataFolder {
    /// Without one, nothing is written.
    home: Option<PathBuf>,
    report: SyncSender<FileError>,
    failures: Receiver<FileError>,
}

impl DataFolder {
    pub fn new(home: Option<PathBuf>) -> DataFolder {
        let (report, failures) = mpsc::sync_channel(1);
        DataFolder { home, report, failures }
    }

    /// Has the disk thread `write` something there.
    pub fn write(&self, workers: &Workers, write: impl FnOnce(&Path) -> Result<(), FileError> + Send + 'static) {
        let (Some(home), report) = (self.home.clone(), self.report.clone()) else { return };
        workers.on_disk(move || {
            if let Err(error) = write(&home) {
                // A failure that has not been collected says enough.
                let _ = report.try_send(error);
            }
        });
    }

    /// Clears up after a program that was killed.
    pub fn sweep(&self, workers: &Workers) {
        self.write(workers, |home| {
            FOLDERS.into_iter().for_each(|folder| files::sweep(&home.join(folder)));
            Ok(())
        });
    }

    pub fn failure(&self) -> Option<FileError> {
        self.failures.try_recv().ok()
    }
}
