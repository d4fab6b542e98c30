//! Work that must not hold up a frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

/// Where computers think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thinking {
    /// On another thread, as in a window.
    Aside,
    /// At once, so that a script takes the same frames on every run.
    Inline,
}

/// A piece of thinking. Dropping it withdraws the question, so a stale answer has nowhere to land.
pub struct Errand<T> {
    answer: Receiver<T>,
    withdrawn: Arc<AtomicBool>,
}

impl<T: Send + 'static> Errand<T> {
    pub fn start(thinking: Thinking, work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> Self {
        let (sender, answer) = mpsc::channel();
        let withdrawn = Arc::new(AtomicBool::new(false));
        let flag = withdrawn.clone();
        // Sending fails only if the question has been withdrawn.
        let run = move || drop(sender.send(work(&flag)));
        match thinking {
            Thinking::Aside => drop(thread::spawn(run)),
            Thinking::Inline => run(),
        }
        Errand { answer, withdrawn }
    }

    /// The answer, once.
    pub fn poll(&self) -> Option<T> {
        self.answer.try_recv().ok()
    }
}

impl<T> Drop for Errand<T> {
    fn drop(&mut self) {
        self.withdrawn.store(true, Ordering::Relaxed);
    }
}
