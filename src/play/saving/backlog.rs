//! Writes to the data folder that have failed, and are tried again until they succeed.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};

use parking_lot::Mutex;

use crate::files::FileError;

/// What a write is about. A later write of the same subject takes the place of one that has failed.
#[derive(PartialEq, Eq)]
pub enum Subject {
    /// The whole contents of a file.
    File(PathBuf),
    /// The autosave of the game with this number.
    Autosave(u64),
}

struct Write {
    /// Without one, no later write makes up for it.
    subject: Option<Subject>,
    attempt: Box<dyn FnMut() -> Result<(), FileError> + Send>,
}

/// Everything but [`Backlog::is_empty`] waits for the disk, and so belongs on the disk thread.
pub struct Backlog {
    failed: Mutex<Vec<Write>>,
    has_failed: AtomicBool,
    outages: SyncSender<FileError>,
}

impl Backlog {
    /// The receiver gets the first error of each outage. An outage lasts until everything has been written.
    pub fn new() -> (Backlog, Receiver<FileError>) {
        let (outages, receiver) = mpsc::sync_channel(1);
        (Backlog { failed: Mutex::default(), has_failed: AtomicBool::new(false), outages }, receiver)
    }

    pub fn is_empty(&self) -> bool {
        !self.has_failed.load(Ordering::Relaxed)
    }

    /// Tries all that has failed so far, and then this.
    pub fn write(&self, subject: Option<Subject>, attempt: impl FnMut() -> Result<(), FileError> + Send + 'static) {
        let mut failed = self.failed.lock();
        failed.retain(|earlier| subject.is_none() || earlier.subject != subject);
        failed.push(Write { subject, attempt: Box::new(attempt) });
        drop(failed);
        self.retry();
    }

    pub fn retry(&self) {
        let mut first_error = None;
        self.failed.lock().retain_mut(|write| {
            let Err(error) = (write.attempt)() else { return false };
            first_error.get_or_insert(error);
            true
        });
        let was_out = self.has_failed.swap(first_error.is_some(), Ordering::Relaxed);
        if let (Some(error), false) = (first_error, was_out) {
            // An outage that has not been collected says enough.
            let _ = self.outages.try_send(error);
        }
    }
}
