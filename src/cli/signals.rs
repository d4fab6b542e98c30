//! Handles requests to stop: Ctrl+C, `kill`, or the terminal closing.

/// Calls `handler` on a separate thread for each stop signal. Under `nohup`, SIGHUP stays ignored.
pub fn on_stop(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    let was_ignored = ignore_hang_up();
    ctrlc::set_handler(handler)?;
    if was_ignored {
        ignore_hang_up();
    }
    Ok(())
}

/// Ignores SIGHUP, and returns whether it was already ignored.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ignore_hang_up() -> bool {
    // SAFETY: ignoring a signal installs no code that could run.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hang_up() -> bool {
    false
}
