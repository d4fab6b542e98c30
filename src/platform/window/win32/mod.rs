//! The Windows backend. minifb opens the window and shows the picture, but input comes from the window's messages.
//!
//! minifb reports only the current state of the buttons, so it loses quick clicks, and it cannot tell AltGr from Ctrl.

#![allow(unsafe_code)]
#![allow(clippy::missing_const_for_thread_local, reason = "with MinGW it overlooks that they are const")]

mod dropped;
mod frame;
mod keyboard;
mod mouse;

use std::cell::{Cell, RefCell};
use std::error::Error;
use std::path::PathBuf;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::Media::timeBeginPeriod;
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE, DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CallWindowProcW, DefWindowProcW, GWLP_WNDPROC, SetWindowLongPtrW, WM_DROPFILES, WM_SYSKEYDOWN, WNDPROC,
};

use super::{Identity, Keys, Platform, Report};
use frame::Frame;
use keyboard::{Held, Keyboard};
use mouse::Mouse;

#[derive(Clone, Copy)]
struct Message {
    kind: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    /// The modifier keys that were down when the message arrived.
    held: Held,
}

// The window procedure is a plain function that runs on the window's thread, so its state is thread-local.
thread_local! {
    static INBOX: RefCell<Vec<Message>> = const { RefCell::new(Vec::new()) };
    static DROPPED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
    static MINIFB: Cell<WNDPROC> = const { Cell::new(None) };
}

/// The Windows desktop. Connecting to it sets the process's DPI awareness and timer resolution.
pub struct Display;

impl Display {
    pub fn connect() -> Result<Display, String> {
        // SAFETY: none of these calls takes a pointer. If they fail, the picture is only blurred or unevenly paced.
        unsafe {
            // Without DPI awareness, Windows stretches the picture on a scaled display, such as one set to 125%.
            if SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) == 0 {
                SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE);
            }
            // The default timer resolution of 15.6 ms is too coarse for frames of 20 ms.
            timeBeginPeriod(1);
        }
        Ok(Display)
    }

    /// Returns the largest inner window size that leaves room for the frame and the taskbar.
    pub fn room(&self) -> (i32, i32) {
        frame::room()
    }

    pub fn listen(self, window: &minifb::Window, identity: Identity) -> Result<Listener, Box<dyn Error>> {
        let handle: HWND = window.get_window_handle();
        // SAFETY: the window is open and belongs to this thread. The previous value is a window procedure or null.
        unsafe {
            let before = SetWindowLongPtrW(handle, GWLP_WNDPROC, procedure as *const () as _);
            MINIFB.set(std::mem::transmute::<isize, WNDPROC>(before as _));
        }
        dropped::accept(handle);
        let frame = Frame::furnish(handle, identity.icon);
        Ok(Listener { frame, keyboard: Keyboard::default(), mouse: Mouse::default() })
    }
}

/// Handles a window message. Input is only queued here, since almost any call to Windows may re-enter this function.
unsafe extern "system" fn procedure(window: HWND, kind: u32, wparam: WPARAM, lparam: LPARAM) -> LRESULT {
    if kind == WM_DROPFILES {
        // SAFETY: the message is a `WM_DROPFILES`, and it is not passed on.
        let paths = unsafe { dropped::take_paths(wparam) };
        DROPPED.with_borrow_mut(|dropped| dropped.extend(paths));
        return 0;
    }
    if keyboard::MESSAGES.contains(&kind) || mouse::MESSAGES.contains(&kind) {
        let message = Message { kind, wparam, lparam, held: Held::now() };
        INBOX.with_borrow_mut(|inbox| inbox.push(message));
        mouse::keep_track(window, message);
    }
    // SAFETY: the message is passed on unchanged.
    unsafe {
        // minifb would swallow Alt+F4.
        if kind == WM_SYSKEYDOWN {
            DefWindowProcW(window, kind, wparam, lparam)
        } else {
            CallWindowProcW(MINIFB.get(), window, kind, wparam, lparam)
        }
    }
}

/// The Windows implementation of `Platform`.
pub struct Listener {
    frame: Frame,
    keyboard: Keyboard,
    mouse: Mouse,
}

impl Platform for Listener {
    fn poll(&mut self, window: &mut minifb::Window, keys: &Keys, _: bool) -> Vec<Report> {
        window.update();
        // Discard minifb's duplicates of the key events.
        keys.drain();
        let mut events = Vec::new();
        for message in INBOX.take() {
            events.extend(self.keyboard.handle(message));
            events.extend(self.mouse.handle(message));
        }
        events.into_iter().map(Report::Input).chain(DROPPED.take().into_iter().map(Report::Dropped)).collect()
    }

    fn needs_watching(&self) -> bool {
        false
    }

    fn fullscreen(&self) -> Option<bool> {
        Some(self.frame.is_fullscreen())
    }

    fn set_fullscreen(&mut self, on: bool) {
        self.frame.set_fullscreen(on);
    }

    fn set_urgent(&mut self, on: bool) {
        self.frame.set_flashing(on);
    }
}
