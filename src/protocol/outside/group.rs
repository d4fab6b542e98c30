//! A process with all that it starts. Dropping the group kills them, and so does our own end, however it comes.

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

    /// Nothing of ours runs after a `kill -9`, but our pipes close. So a shell waits at one, to kill its group then.
    const WATCHDOG: &str = "trap '' HUP INT QUIT TERM; read line; kill -s KILL 0";

    /// A process group, which also keeps the terminal's Ctrl+C from looking like the player's fault. The watchdog leads
    /// it, so its number cannot pass to another while we hold it.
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
            // It fails only if they have all gone.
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

    /// A job, whose processes end when its handle is closed.
    pub struct Group {
        _job: Job,
    }

    impl Group {
        pub fn around(command: &mut Command) -> io::Result<(Child, Group)> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            // Without our console it does not get our Ctrl+C.
            let child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
            // It fails if the child has exited already.
            let _ = job.assign_process(child.as_raw_handle() as isize);
            Ok((child, Group { _job: job }))
        }
    }
}
