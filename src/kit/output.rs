//! Reserves standard output for the protocol's replies.

use std::fs::File;
use std::io;

/// Returns the real standard output, and redirects all later printing to standard error.
#[cfg(unix)]
pub fn reserve() -> io::Result<File> {
    use std::os::fd::AsFd;

    let replies = io::stdout().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(replies.into())
}

/// Returns the real standard output, and redirects all later printing to standard error.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn reserve() -> io::Result<File> {
    use std::os::windows::io::{AsHandle, AsRawHandle};

    use windows_sys::Win32::System::Console::{STD_OUTPUT_HANDLE, SetStdHandle};

    let replies = io::stdout().as_handle().try_clone_to_owned()?;
    // SAFETY: The handle of standard error stays open for as long as the process runs.
    if unsafe { SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle()) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(replies.into())
}
