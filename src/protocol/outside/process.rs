//! A conversation with a running player. Each pipe has a thread, so that waiting on the player is always our choice.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::child::Child;
use super::{command_words, diagnostics};
use crate::files::FileError;
use crate::protocol::wire::{self, LINE_LIMIT, Line};

/// How often a wait looks whether it is still wanted.
const GLANCE: Duration = Duration::from_millis(5);

/// How long a process gets to exit by itself once one of its pipes has closed.
const GRACE: Duration = Duration::from_millis(100);

/// Errors are the end of a sentence that begins with the player's name. Dropping it kills the process.
pub struct Process {
    child: Arc<Child>,
    /// Taking it away closes the player's input.
    requests: Option<Sender<String>>,
    input: Weak<ChildStdin>,
    replies: Receiver<Line>,
    /// Raised while a line has begun but not ended.
    mid_line: Arc<AtomicBool>,
    last_words: Receiver<Option<String>>,
    asked_before: bool,
}

impl Process {
    pub fn start(command: &str) -> Result<Process, String> {
        let words = command_words(command).map_err(|why| format!("could not be started: {why}"))?;
        let failed = |error| format!("could not be started: {}", FileError::io(Path::new(&words[0]), &error));
        Process::connect(command.into(), &words).map_err(failed)
    }

    fn connect(command: String, words: &[String]) -> io::Result<Process> {
        let (child, input, output, errors) = Child::spawn(words)?;
        let input = Arc::new(input);
        let (requests, unwritten) = mpsc::channel::<String>();
        // With room for one line, a babbler blocks on its own pipe instead of filling our memory.
        let (read, replies) = mpsc::sync_channel(1);
        let (said, last_words) = mpsc::channel();
        let mid_line = Arc::new(AtomicBool::new(false));
        let process = Process {
            child,
            requests: Some(requests),
            input: Arc::downgrade(&input),
            replies,
            mid_line: mid_line.clone(),
            last_words,
            asked_before: false,
        };
        let write = move || unwritten.iter().try_for_each(|request| input.as_ref().write_all(request.as_bytes()));
        thread::Builder::new().spawn(write)?;
        thread::Builder::new().spawn(move || read_replies(output, &read, &mid_line))?;
        thread::Builder::new().spawn(move || said.send(diagnostics::relay(&command, errors)))?;
        Ok(process)
    }

    /// Sends a request and waits for one line.
    pub fn ask(&mut self, request: String, patience: Duration, withdrawn: &AtomicBool) -> Result<Vec<u8>, String> {
        // Taken for this request's reply, a stray line might pass as a legal move by chance.
        match std::mem::replace(&mut self.asked_before, true).then(|| self.replies.try_recv()) {
            Some(Ok(Line::Whole(extra))) => return Err(format!("wrote `{}` unasked", wire::excerpt(&extra))),
            Some(Ok(Line::TooLong)) => return Err(flood()),
            _ => {}
        }
        let asked = Instant::now();
        // A player that has closed its input shows below, as an exit or as silence.
        let _ = self.requests.as_ref().map(|requests| requests.send(request));
        let mut exited = false;
        loop {
            match self.replies.recv_timeout(GLANCE.min(patience.saturating_sub(asked.elapsed()))) {
                Ok(Line::Whole(line)) => return Ok(line),
                Ok(Line::TooLong) => return Err(flood()),
                Err(RecvTimeoutError::Disconnected) => return Err(self.departure()),
                Err(_) if withdrawn.load(Ordering::Relaxed) => return Err("was not waited for".into()),
                Err(_) if asked.elapsed() < patience => exited = self.child.exit_status().is_some(),
                Err(_) if exited => return Err(self.departure()),
                Err(_) => return Err(format!("timed out after {} ms: {}", patience.as_millis(), self.silence())),
            }
        }
    }

    /// Closes the player's input, as the protocol's way to say goodbye, and gives it a moment to act on that.
    pub fn dismiss(mut self) {
        self.requests = None;
        self.await_exit();
    }

    fn await_exit(&self) -> Option<ExitStatus> {
        let began = Instant::now();
        while self.child.exit_status().is_none() && began.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
        self.child.exit_status()
    }

    /// Why no reply can come any more.
    fn departure(&self) -> String {
        let Some(status) = self.await_exit() else { return "closed its output without replying".into() };
        let last_words = self.last_words.recv_timeout(GRACE).ok().flatten();
        let last_words = last_words.map_or_else(String::new, |line| format!(", saying `{line}`"));
        format!("exited without replying ({status}){last_words}")
    }

    /// What can be told about a player that does not reply.
    fn silence(&self) -> &'static str {
        if self.mid_line.load(Ordering::Relaxed) {
            "its reply has no line end"
        } else if self.input.upgrade().is_none_or(|input| has_unread_bytes(&input)) {
            "it has not read the request"
        } else {
            "it hangs, thinks too long, or did not flush its reply"
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.end();
        // What it wrote to standard error should come before what we say about it.
        let _ = self.last_words.recv_timeout(GLANCE);
    }
}

fn flood() -> String {
    format!("flooded its output: over {} MiB without a line end", LINE_LIMIT >> 20)
}

fn read_replies(output: ChildStdout, replies: &SyncSender<Line>, mid_line: &AtomicBool) -> Option<()> {
    let mut output = BufReader::new(output);
    loop {
        mid_line.store(!output.fill_buf().ok()?.is_empty(), Ordering::Relaxed);
        let line = wire::read_line(&mut output).ok()??;
        mid_line.store(false, Ordering::Relaxed);
        replies.send(line).ok()?;
    }
}

#[cfg(unix)]
fn has_unread_bytes(pipe: &ChildStdin) -> bool {
    rustix::io::ioctl_fionread(pipe).is_ok_and(|unread| unread > 0)
}

#[cfg(not(unix))]
fn has_unread_bytes(_: &ChildStdin) -> bool {
    false
}
