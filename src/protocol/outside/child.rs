//! Child processes that do not outlive us, and neither do their own children.

use std::io;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::group::Group;

/// Every child that may still be running; `None` once no more may start.
static CHILDREN: Mutex<Option<Vec<Weak<Child>>>> = Mutex::new(Some(Vec::new()));

/// Ends every outside player and lets no new one start. For any thread of a program that is about to exit.
pub fn end_outside_players() {
    // The lock is held throughout, so that a second caller cannot exit before the work is done.
    let mut children = CHILDREN.lock();
    children.take().iter().flatten().filter_map(Weak::upgrade).for_each(|child| child.end());
}

enum State {
    /// The group is killed when this is dropped.
    Running { process: process::Child, _group: Group },
    /// With its status, if it exited by itself.
    Ended(Option<ExitStatus>),
}

/// Its owner must call [`Child::end`].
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

    /// How it exited, if it has. Whatever it left running is ended at once.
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

    /// Kills it, with its whole group.
    pub fn end(&self) {
        let mut state = self.0.lock();
        if let State::Running { process, .. } = &mut *state {
            // It may have left its group. One that we may not kill must not be waited for.
            if process.kill().is_ok() {
                let _ = process.wait();
            }
            *state = State::Ended(None);
        }
    }
}
