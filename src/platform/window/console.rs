//! Closing the unwanted console on Windows. The executables are console programs, so that their commands also work in a
//! terminal there.

/// Closes the console that Windows opens for a double-clicked program. A terminal's console, which the shell shares,
/// is left alone.
#[cfg(windows)]
#[expect(unsafe_code)]
pub fn leave_own_console() {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

    let mut processes = [0; 2];
    // SAFETY: the length passed is that of the buffer, and `FreeConsole` has no preconditions.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 {
            FreeConsole();
        }
    }
}

#[cfg(not(windows))]
pub fn leave_own_console() {}
