//! The queue for all automatic writes, such as autosaves. A failed write is retried until it succeeds.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::Mutex;

use crate::files::FileError;

/// A kind of file whose write failures share one warning. The warning is not repeated until all its writes succeed.
#[derive(Debug, PartialEq, Eq)]
pub struct Topic {
    /// The warning to show when writes start to fail.
    pub warning: &'static str,
    /// Whether a write that is still failing at exit makes the program's exit status an error.
    pub is_required: bool,
}

/// A series of writes in which each supersedes the earlier ones, such as the successive states of one autosave.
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
    /// The error of the last attempt.
    error: Option<FileError>,
}

/// The queue of writes that have not succeeded yet.
#[derive(Default)]
pub(super) struct Writer {
    /// Writes that the disk thread has not tried yet. This lock is never held during disk access.
    fresh: Mutex<Vec<Write>>,
    /// Writes that have failed, oldest first.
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

    /// Tries every pending write in order. Call this on the disk thread. A failure adds a warning only if its topic has
    /// no failed write already.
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

    /// Returns whether `stream` has no failed write. Blocks while `write_all` is running.
    pub fn is_written(&self, stream: Stream) -> bool {
        self.failed.lock().iter().all(|write| write.stream != stream)
    }

    /// Returns the error of the oldest required write that is still failing. Blocks while `write_all` is running.
    pub fn required_failure(&self) -> Option<FileError> {
        self.failed.lock().iter().find(|write| write.stream.topic.is_required)?.error.clone()
    }

    /// Returns a warning for each topic whose writes have started to fail since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock())
    }
}
