//! Background jobs for work that must not delay a frame: the opponents' thinking and all disk access.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, OnceLock};
use std::thread;

use super::writer::{Stream, Writer};
use crate::files::FileError;

/// Whether jobs run in the background or finish before the call that starts them returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    /// Results arrive whenever they are ready. This is used in a window.
    Background,
    /// Results are ready at once, so that a script takes the same number of frames on every run.
    #[default]
    Inline,
}

type Chore = Box<dyn FnOnce() + Send>;

/// Starts jobs. Disk jobs run on a single thread in the order given, so that none can overtake another.
#[derive(Clone, Default)]
pub struct Workers {
    timing: Timing,
    /// The disk thread's queue. The thread starts with the first job, and ends after the last clone is dropped.
    disk: Arc<OnceLock<Sender<Chore>>>,
    disk_has_panicked: Arc<AtomicBool>,
    pub(super) writer: Arc<Writer>,
}

/// A handle to a job's pending result. Dropping it cancels the job, so a stale result is never delivered.
pub struct Job<T> {
    result: Receiver<Result<T, JobError>>,
    withdrawn: Arc<AtomicBool>,
}

/// The error of a job that has panicked.
#[derive(Debug, PartialEq, Eq)]
pub struct JobError;

impl Workers {
    pub fn new(timing: Timing) -> Workers {
        Workers { timing, ..Workers::default() }
    }

    /// Starts a computation, on its own thread unless the timing is inline. `work` should stop once its flag is set.
    pub fn think<T: Send + 'static>(&self, work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> Job<T> {
        let (job, chore) = Job::new(work);
        match self.timing {
            Timing::Background => drop(thread::spawn(chore)),
            Timing::Inline => chore(),
        }
        job
    }

    pub fn on_disk<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let has_panicked = self.disk_has_panicked.clone();
        let (job, chore) =
            Job::new(move |_| catch_panic(work, &has_panicked).unwrap_or_else(|panic| resume_unwind(panic)));
        self.write(chore);
        if self.timing == Timing::Inline {
            self.flush();
        }
        job
    }

    /// Runs `attempt` on the disk thread, with retries until it succeeds or a later write of `stream` replaces it.
    pub fn store(&self, stream: Stream, attempt: impl FnMut() -> Result<(), FileError> + Send + 'static) {
        self.writer.queue(stream, Box::new(attempt));
        self.retry_writes();
    }

    pub(super) fn retry_writes(&self) {
        let writer = self.writer.clone();
        self.write(move || writer.write_all());
    }

    /// Returns whether the latest write of `stream` has succeeded. Call this on the disk thread.
    pub fn is_stored(&self, stream: Stream) -> bool {
        self.writer.is_written(stream)
    }

    /// Queues disk work that has no result. This does not wait for it, even with inline timing.
    pub fn write(&self, chore: impl FnOnce() + Send + 'static) {
        let disk = self.disk.get_or_init(|| {
            let (sender, chores) = mpsc::channel::<Chore>();
            let has_panicked = self.disk_has_panicked.clone();
            // Catch panics, so that one failed job does not stop everything else from being saved.
            thread::spawn(move || chores.into_iter().for_each(|chore| drop(catch_panic(chore, &has_panicked))));
            sender
        });
        disk.send(Box::new(chore)).expect("the disk thread outlives its senders");
    }

    /// Returns whether any work on the disk thread has panicked since the last call.
    pub(super) fn take_panic(&self) -> bool {
        self.disk_has_panicked.swap(false, Ordering::Relaxed)
    }

    /// Waits until the disk thread has finished all the work queued so far.
    pub fn flush(&self) {
        if self.disk.get().is_some() {
            let (waiter, done) = mpsc::channel::<()>();
            self.write(move || drop(waiter));
            let _ = done.recv();
        }
    }
}

fn catch_panic<T>(work: impl FnOnce() -> T, has_panicked: &AtomicBool) -> thread::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).inspect_err(|_| has_panicked.store(true, Ordering::Relaxed))
}

impl<T: Send + 'static> Job<T> {
    fn new(work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> (Job<T>, impl FnOnce() + Send + 'static) {
        let (sender, result) = mpsc::channel();
        let withdrawn = Arc::new(AtomicBool::new(false));
        let flag = withdrawn.clone();
        // Sending fails only if the `Job` has been dropped.
        let chore = move || drop(sender.send(catch_unwind(AssertUnwindSafe(|| work(&flag))).map_err(|_| JobError)));
        (Job { result, withdrawn }, chore)
    }
}

impl<T> Job<T> {
    /// Returns the result of the job in `slot` and empties the slot, or returns `None` if there is no result yet.
    pub fn collect(slot: &mut Option<Job<T>>) -> Option<Result<T, JobError>> {
        let result = match slot.as_ref()?.result.try_recv() {
            Ok(result) => result,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err(JobError),
        };
        *slot = None;
        Some(result)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.withdrawn.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_panics_says_so_and_the_disk_works_on() {
        let workers = Workers::default();
        assert_eq!(Job::<()>::collect(&mut Some(workers.think(|_| panic!("on purpose")))), Some(Err(JobError)));
        workers.write(|| panic!("on purpose"));
        assert_eq!(Job::collect(&mut Some(workers.on_disk(|| 7))), Some(Ok(7)));
    }
}
