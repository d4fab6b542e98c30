//! Receiving files that are dropped on the window.

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{HWND, WPARAM};
use windows_sys::Win32::UI::Shell::{DragAcceptFiles, DragFinish, DragQueryFileW, HDROP};

use crate::platform::window::MOST_DROPPED;

/// The special index that makes `DragQueryFileW` return the number of files instead of a name.
const COUNT: u32 = u32::MAX;

pub fn accept(window: HWND) {
    // SAFETY: the window is open.
    unsafe { DragAcceptFiles(window, 1) };
}

/// Returns the dropped paths, and frees the system's list of them.
///
/// # Safety
///
/// `wparam` must come from a `WM_DROPFILES` message that nothing else has handled.
pub unsafe fn take_paths(wparam: WPARAM) -> Vec<PathBuf> {
    let list = wparam as HDROP;
    // SAFETY: the list is valid until `DragFinish`, and each length passed is that of its buffer.
    unsafe {
        let path = |nth| {
            let mut units = vec![0; DragQueryFileW(list, nth, null_mut(), 0) as usize + 1];
            let length = DragQueryFileW(list, nth, units.as_mut_ptr(), units.len() as u32);
            OsString::from_wide(&units[..length as usize]).into()
        };
        let paths = (0..DragQueryFileW(list, COUNT, null_mut(), 0)).take(MOST_DROPPED).map(path).collect();
        DragFinish(list);
        paths
    }
}
