//! The programs are console programs, so that their commands work in a terminal on Windows too.

/// Closes the console that Windows opens for a double-clicked program. A terminal's console, which the shell shares,
/// is left alone.
#[cfg(windows)]
#[expect(unsafe_code)]
pub fn leave_own_console() {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

    let mut processes = [0; 2];
    // SAFETY: the length that is passed is the buffer's, and `FreeConsole` has no preconditions.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 {
            FreeConsole();
        }
    }
}

#[cfg(not(windows))]
pub fn leave_own_console() {}
