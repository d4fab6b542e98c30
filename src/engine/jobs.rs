//! Work that must not hold up a frame: thinking, and everything that touches a disk.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, OnceLock};
use std::thread;

use super::writer::{Stream, Writer};
use crate::files::FileError;

/// When a job's result is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    /// Whenever it is done, as in a window.
    Background,
    /// At once, so that a script takes the same frames on every run.
    #[default]
    Inline,
}

type Chore = Box<dyn FnOnce() + Send>;

/// Starts jobs. Those for the disk are done on one thread in the order given, so none can overtake another.
#[derive(Clone, Default)]
pub struct Workers {
    timing: Timing,
    /// The thread starts with the first job, and ends with the last copy of this.
    disk: Arc<OnceLock<Sender<Chore>>>,
    disk_has_panicked: Arc<AtomicBool>,
    pub(super) writer: Arc<Writer>,
}

/// A result on its way. Dropping it withdraws the question, so a stale answer has nowhere to land.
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

    /// `work` is to give up when the flag is raised.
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

    /// Has the disk thread make an `attempt` until it succeeds, or until a later one of the same `stream` replaces it.
    pub fn store(&self, stream: Stream, attempt: impl FnMut() -> Result<(), FileError> + Send + 'static) {
        self.writer.queue(stream, Box::new(attempt));
        self.retry_writes();
    }

    pub(super) fn retry_writes(&self) {
        let writer = self.writer.clone();
        self.write(move || writer.write_all());
    }

    /// Whether the latest write of `stream` has succeeded. Call this on the disk thread.
    pub fn is_stored(&self, stream: Stream) -> bool {
        self.writer.is_written(stream)
    }

    /// Disk work with no result, for which not even a script waits.
    pub fn write(&self, chore: impl FnOnce() + Send + 'static) {
        let disk = self.disk.get_or_init(|| {
            let (sender, chores) = mpsc::channel::<Chore>();
            let has_panicked = self.disk_has_panicked.clone();
            // One chore's panic must not end the saving of everything else.
            thread::spawn(move || chores.into_iter().for_each(|chore| drop(catch_panic(chore, &has_panicked))));
            sender
        });
        disk.send(Box::new(chore)).expect("the disk thread outlives its senders");
    }

    /// Whether any work on the disk thread has panicked since the last call.
    pub(super) fn take_panic(&self) -> bool {
        self.disk_has_panicked.swap(false, Ordering::Relaxed)
    }

    /// Waits until the disk has done all that it was given.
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
        // Sending fails only if the question has been withdrawn.
        let chore = move || drop(sender.send(catch_unwind(AssertUnwindSafe(|| work(&flag))).map_err(|_| JobError)));
        (Job { result, withdrawn }, chore)
    }
}

impl<T> Job<T> {
    /// The result of the job in `slot` if it has come, which empties the slot.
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
