//! Groups a process with all its descendants. They are killed when the group is dropped, or when this program ends for
//! any reason.

#[cfg(unix)]
pub use unix::Group;
#[cfg(windows)]
pub use windows::Group;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process_group};

    /// A shell script that kills its process group when its input closes. After a `kill -9` this program can run no
    /// cleanup code, but its pipes still close.
    const WATCHDOG: &str = "trap '' HUP INT QUIT TERM; read line; kill -s KILL 0";

    /// A process group, led by the watchdog so that the group's ID cannot be reused while this value exists. A separate
    /// group also keeps the terminal's Ctrl+C from reaching the player, where it would look like the player's fault.
    pub struct Group(Child);

    impl Group {
        pub fn around(command: &mut Command) -> io::Result<(Child, Group)> {
            let mut watchdog = Command::new("/bin/sh");
            watchdog
                .args(["-c", WATCHDOG])
                .env_clear()
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            let group = Group(watchdog.process_group(0).spawn()?);
            Ok((command.process_group(Pid::from_child(&group.0).as_raw_pid()).spawn()?, group))
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            // This fails only if every process in the group has already exited.
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;

    /// A Windows job object, whose processes are killed when its handle is closed.
    pub struct Group {
        _job: Job,
    }

    impl Group {
        pub fn around(command: &mut Command) -> io::Result<(Child, Group)> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            // The child does not share this program's console, so it does not receive Ctrl+C.
            let child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
            // This fails if the child has already exited.
            let _ = job.assign_process(child.as_raw_handle() as isize);
            Ok((child, Group { _job: job }))
        }
    }
}
