//! Child processes that do not outlive us, and neither do their own children.

use std::io;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// Every child that may still be running; `None` once no more may start.
static CHILDREN: Mutex<Option<Vec<Weak<Child>>>> = Mutex::new(Some(Vec::new()));

/// Ends every outside player and lets no new one start. For any thread of a program that is about to exit.
pub fn end_outside_players() {
    // The lock is held throughout, so that a second caller cannot exit before the work is done.
    let mut children = lock(&CHILDREN);
    children.take().iter().flatten().filter_map(Weak::upgrade).for_each(|child| child.end());
}

/// A panic elsewhere is no reason to leave a process running.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

enum State {
    Running(process::Child),
    /// With its status, if it exited by itself.
    Ended(Option<ExitStatus>),
}

/// The leader of a process group. Its owner must call [`Child::end`].
pub struct Child(Mutex<State>);

impl Child {
    pub fn spawn(words: &[String]) -> io::Result<(Arc<Child>, ChildStdin, ChildStdout, ChildStderr)> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        group::lead(&mut command);

        let mut children = lock(&CHILDREN);
        let children = children.as_mut().ok_or_else(|| io::Error::other("the program is closing"))?;
        let mut process = command.spawn()?;
        let pipes = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let (Some(input), Some(output), Some(errors)) = pipes else { unreachable!("all three are piped") };
        let child = Arc::new(Child(Mutex::new(State::Running(process))));
        children.retain(|child| child.strong_count() > 0);
        children.push(Arc::downgrade(&child));
        Ok((child, input, output, errors))
    }

    /// How it exited, if it has. Whatever it left running is ended at once, before its group's number can be reused.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        let mut state = lock(&self.0);
        match &mut *state {
            State::Ended(status) => *status,
            State::Running(process) => {
                let status = process.try_wait().ok()??;
                if cfg!(unix) {
                    group::kill(process);
                }
                *state = State::Ended(Some(status));
                Some(status)
            }
        }
    }

    /// Kills the whole group and reaps its leader.
    pub fn end(&self) {
        let mut state = lock(&self.0);
        if let State::Running(process) = &mut *state {
            group::kill(process);
            // The leader may have left its group. One that we may not kill must not be waited for.
            if process.kill().is_ok() {
                let _ = process.wait();
            }
            *state = State::Ended(None);
        }
    }
}

#[cfg(unix)]
mod group {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process_group};

    /// A group of its own also keeps the terminal's Ctrl+C from looking like the player's fault.
    pub fn lead(command: &mut Command) {
        command.process_group(0);
    }

    pub fn kill(leader: &Child) {
        // It fails if the group is empty already.
        let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
    }
}

#[cfg(windows)]
mod group {
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;

    /// Without our console it does not get our Ctrl+C.
    pub fn lead(command: &mut Command) {
        command.creation_flags(CREATE_NO_WINDOW);
    }

    pub fn kill(leader: &Child) {
        let id = leader.id().to_string();
        // It fails if the tree is gone already.
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id]).creation_flags(CREATE_NO_WINDOW).output();
    }
}
