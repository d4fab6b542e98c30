//! The one writer of everything that is stored without being asked for. It tries a failed write again until it succeeds.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::Mutex;

use crate::files::FileError;

/// A kind of file whose outages are reported together.
#[derive(Debug, PartialEq, Eq)]
pub struct Topic {
    /// What the user is told when an outage begins.
    pub warning: &'static str,
    /// Whether the program's exit status tells of a write that has never succeeded.
    pub is_required: bool,
}

/// A series of writes in which each makes the earlier ones needless, such as the states of one autosave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream {
    number: u64,
    topic: &'static Topic,
}

impl Stream {
    pub fn new(topic: &'static Topic) -> Stream {
        static STREAMS: AtomicU64 = AtomicU64::new(0);
        Stream { number: STREAMS.fetch_add(1, Ordering::Relaxed), topic }
    }
}

type Attempt = Box<dyn FnMut() -> Result<(), FileError> + Send>;

struct Write {
    stream: Stream,
    attempt: Attempt,
    /// Why the last attempt failed.
    error: Option<FileError>,
}

/// The writes that have not succeeded yet.
#[derive(Default)]
pub(super) struct Writer {
    /// Writes that the disk thread has not seen yet. This lock is never held while the disk works.
    fresh: Mutex<Vec<Write>>,
    /// Writes that have failed, the oldest first.
    failed: Mutex<Vec<Write>>,
    has_failed: AtomicBool,
    warnings: Mutex<Vec<String>>,
}

fn push_replacing(writes: &mut Vec<Write>, write: Write) {
    writes.retain(|earlier| earlier.stream != write.stream);
    writes.push(write);
}

impl Writer {
    pub fn queue(&self, stream: Stream, attempt: Attempt) {
        push_replacing(&mut self.fresh.lock(), Write { stream, attempt, error: None });
    }

    /// Tries every write in order, on the disk thread. An outage lasts until its topic has no failed write left.
    pub fn write_all(&self) {
        let mut failed = self.failed.lock();
        let mut reported: Vec<&Topic> = failed.iter().map(|write| write.stream.topic).collect();
        let fresh = std::mem::take(&mut *self.fresh.lock());
        for write in fresh {
            push_replacing(&mut failed, write);
        }
        failed.retain_mut(|write| {
            write.error = (write.attempt)().err();
            let (Some(error), topic) = (&write.error, write.stream.topic) else { return false };
            if !reported.contains(&topic) {
                reported.push(topic);
                self.warnings.lock().push(format!("{}\n\n{error}", topic.warning));
            }
            true
        });
        self.has_failed.store(!failed.is_empty(), Ordering::Relaxed);
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    /// Whether the latest write of `stream` has succeeded. It waits while the disk is working.
    pub fn is_written(&self, stream: Stream) -> bool {
        self.failed.lock().iter().all(|write| write.stream != stream)
    }

    /// Why a required write has not succeeded. It waits while the disk is working.
    pub fn required_failure(&self) -> Option<FileError> {
        self.failed.lock().iter().find(|write| write.stream.topic.is_required)?.error.clone()
    }

    /// A warning for each outage that has begun since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock())
    }
}
