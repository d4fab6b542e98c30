//! Child processes that are killed, along with their own children, when this program ends.

use std::io;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::group::Group;

/// Every child that may still be running. Set to `None` at shutdown, after which no child may start.
static CHILDREN: Mutex<Option<Vec<Weak<Child>>>> = Mutex::new(Some(Vec::new()));

/// Kills every outside player and prevents new ones from starting. Any thread may call this at shutdown.
pub fn end_outside_players() {
    // Hold the lock throughout, so that a second caller cannot exit the program before all children are killed.
    let mut children = CHILDREN.lock();
    children.take().iter().flatten().filter_map(Weak::upgrade).for_each(|child| child.end());
}

enum State {
    /// Dropping this variant kills the process group.
    Running { process: process::Child, _group: Group },
    /// Holds the exit status if the process exited by itself.
    Ended(Option<ExitStatus>),
}

/// A child process that can be shared between threads. Its owner must call [`Child::end`].
pub struct Child(Mutex<State>);

impl Child {
    pub fn spawn(words: &[String]) -> io::Result<(Arc<Child>, ChildStdin, ChildStdout, ChildStderr)> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());

        let mut children = CHILDREN.lock();
        let children = children.as_mut().ok_or_else(|| io::Error::other("the program is closing"))?;
        let (mut process, group) = Group::around(&mut command)?;
        let pipes = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let (Some(input), Some(output), Some(errors)) = pipes else { unreachable!("all three are piped") };
        let child = Arc::new(Child(Mutex::new(State::Running { process, _group: group })));
        children.retain(|child| child.strong_count() > 0);
        children.push(Arc::downgrade(&child));
        Ok((child, input, output, errors))
    }

    /// Returns the exit status if the process has exited by itself. Any processes that it left running are then killed.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        let mut state = self.0.lock();
        match &mut *state {
            State::Ended(status) => *status,
            State::Running { process, .. } => {
                let status = process.try_wait().ok()??;
                *state = State::Ended(Some(status));
                Some(status)
            }
        }
    }

    /// Kills the process and its whole group.
    pub fn end(&self) {
        let mut state = self.0.lock();
        if let State::Running { process, .. } = &mut *state {
            // Kill the child directly, as it may have left its group. If that is not permitted, waiting could hang.
            if process.kill().is_ok() {
                let _ = process.wait();
            }
            *state = State::Ended(None);
        }
    }
}
