//! Exchanges requests and replies with an outside player's process. Each pipe has its own thread, so the player can
//! never block the caller indefinitely.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::child::Child;
use super::{PlayerError, command_words, diagnostics};
use crate::files::FileError;
use crate::protocol::Log;
use crate::protocol::wire::{self, LINE_LIMIT, Line};

/// The polling interval while waiting for a reply. Each poll checks whether the question has been withdrawn.
const GLANCE: Duration = Duration::from_millis(5);

/// The most time that one poll can charge to the player. A longer poll means that this program was held up, for example
/// by Ctrl+Z.
const LONGEST_GLANCE: Duration = Duration::from_millis(20);

/// How long a process gets to exit by itself once one of its pipes has closed.
const GRACE: Duration = Duration::from_millis(100);

/// A running outside player and the channels to its pipes. Dropping it kills the process.
pub struct Process {
    child: Arc<Child>,
    /// The queue for the writer thread. Dropping the sender closes the player's standard input.
    requests: Option<Sender<String>>,
    input: Weak<ChildStdin>,
    /// Set once a whole request has been written to the player's pipe.
    has_been_sent: Arc<AtomicBool>,
    replies: Receiver<Line>,
    /// Set while the player has started a line of output but not finished it.
    mid_line: Arc<AtomicBool>,
    last_words: Receiver<Option<String>>,
    has_replied: bool,
}

impl Process {
    pub fn start(command: &str, log: Option<Log>) -> Result<Process, PlayerError> {
        let unstartable = |why| PlayerError::Unstartable(format!("could not be started: {why}"));
        let words = command_words(command).map_err(unstartable)?;
        Process::connect(command.into(), &words, log).map_err(|error| {
            let described = FileError::io(Path::new(&words[0]), &error);
            if is_shortage(&error) {
                PlayerError::OutOfResources(format!("cannot start {described}"))
            } else {
                unstartable(described.to_string())
            }
        })
    }

    fn connect(command: String, words: &[String], log: Option<Log>) -> io::Result<Process> {
        let (child, input, output, errors) = Child::spawn(words)?;
        let input = Arc::new(input);
        let (requests, unwritten) = mpsc::channel::<String>();
        // The channel holds one line, so a player that floods its output blocks instead of filling memory.
        let (read, replies) = mpsc::sync_channel(1);
        let (said, last_words) = mpsc::channel();
        let [mid_line, has_been_sent] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
        let process = Process {
            child,
            requests: Some(requests),
            input: Arc::downgrade(&input),
            has_been_sent: has_been_sent.clone(),
            replies,
            mid_line: mid_line.clone(),
            last_words,
            has_replied: false,
        };
        let write = move || {
            for request in unwritten {
                input.as_ref().write_all(request.as_bytes())?;
                has_been_sent.store(true, Ordering::Relaxed);
            }
            io::Result::Ok(())
        };
        thread::Builder::new().spawn(write)?;
        thread::Builder::new().spawn(move || read_replies(output, &read, &mid_line))?;
        thread::Builder::new().spawn(move || said.send(diagnostics::relay(&command, errors, log.as_ref())))?;
        Ok(process)
    }

    /// Sends a request and waits for one line.
    pub fn ask(&mut self, request: String, patience: Duration, withdrawn: &AtomicBool) -> Result<Vec<u8>, PlayerError> {
        // Reject unrequested output: if it were taken as the reply, it might happen to be a legal move.
        match self.has_replied.then(|| self.replies.try_recv()) {
            Some(Ok(Line::Whole(extra))) => {
                return Err(PlayerError::Fault(format!("wrote an extra line, `{}`", wire::excerpt(&extra))));
            }
            Some(Ok(Line::TooLong)) => return Err(flood()),
            _ => {}
        }
        // If the player has closed its input, the loop below reports that as an exit or a timeout.
        let _ = self.requests.as_ref().map(|requests| requests.send(request));
        let (mut waited, mut exited) = (Duration::ZERO, false);
        loop {
            let (glance, is_last) = (Instant::now(), waited >= patience);
            match self.replies.recv_timeout(GLANCE) {
                Ok(Line::Whole(line)) => {
                    self.has_replied = true;
                    return Ok(line);
                }
                Ok(Line::TooLong) => return Err(flood()),
                Err(RecvTimeoutError::Disconnected) => return Err(self.departure()),
                Err(_) if withdrawn.load(Ordering::Relaxed) => {
                    return Err(PlayerError::Fault("was cancelled".into()));
                }
                Err(_) if !is_last || glance.elapsed() > LONGEST_GLANCE => exited = self.child.exit_status().is_some(),
                Err(_) if exited => return Err(self.departure()),
                Err(_) => {
                    return Err(PlayerError::Fault(format!(
                        "timed out after {} ms: {}",
                        patience.as_millis(),
                        self.silence()
                    )));
                }
            }
            waited += glance.elapsed().min(LONGEST_GLANCE);
        }
    }

    /// Closes the player's input, which is the protocol's signal to quit, and waits briefly for the player to exit.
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

    /// Builds the error for a player that has exited or closed its output without replying.
    fn departure(&self) -> PlayerError {
        let Some(status) = self.await_exit() else {
            return PlayerError::Fault("closed its output without replying".into());
        };
        let last_words = self.last_words.recv_timeout(GRACE).ok().flatten();
        let last_words = last_words.map_or_else(String::new, |line| format!(", saying `{line}`"));
        let cause = format!("exited without replying ({status}){last_words}");
        if !self.has_replied && self.has_left_request() != Some(false) {
            PlayerError::ExitedWithoutReading(cause)
        } else {
            PlayerError::Fault(cause)
        }
    }

    /// Returns whether the player has left the request unread, or `None` if the operating system cannot tell.
    fn has_left_request(&self) -> Option<bool> {
        match self.input.upgrade() {
            Some(input) if self.has_been_sent.load(Ordering::Relaxed) => has_unread_bytes(&input),
            _ => Some(true),
        }
    }

    /// Returns the likely reason for a timeout.
    fn silence(&self) -> &'static str {
        if self.mid_line.load(Ordering::Relaxed) {
            "its reply has no line end"
        } else if self.has_left_request() == Some(true) {
            "it has not read the request"
        } else {
            "it hangs, thinks too long, or did not flush its reply"
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.end();
        // Wait briefly, so that the player's standard error appears before this program's message about the player.
        let _ = self.last_words.recv_timeout(GLANCE);
    }
}

fn flood() -> PlayerError {
    PlayerError::Fault(format!("flooded its output: over {} MiB without a line end", LINE_LIMIT >> 20))
}

fn is_shortage(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE)) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory)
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

#[cfg(target_os = "linux")]
fn has_unread_bytes(pipe: &ChildStdin) -> Option<bool> {
    rustix::io::ioctl_fionread(pipe).ok().map(|unread| unread > 0)
}

#[cfg(not(target_os = "linux"))]
fn has_unread_bytes(_: &ChildStdin) -> Option<bool> {
    None
}
