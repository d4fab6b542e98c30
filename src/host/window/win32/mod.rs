//! The window on Windows. minifb opens it and shows the picture, and input comes from the window's own messages.
//!
//! minifb reports buttons only as a level, so it loses a quick click, and it cannot tell AltGr from Ctrl.

#![allow(unsafe_code)]

mod frame;
mod keyboard;
mod mouse;

use std::cell::{Cell, RefCell};
use std::error::Error;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::Media::timeBeginPeriod;
use windows_sys::Win32::UI::HiDpi::{DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CallWindowProcW, DefWindowProcW, GWLP_WNDPROC, SetWindowLongPtrW, WM_SYSKEYDOWN, WNDPROC,
};

use super::{Identity, Keys, Platform, Report};
use crate::intuition::Event;
use frame::Frame;
use keyboard::Keyboard;
use mouse::Mouse;

#[derive(Default)]
struct Inbox {
    keyboard: Keyboard,
    mouse: Mouse,
    events: Vec<Event>,
}

// A window's procedure is a bare function, which runs on the thread that opened the window.
thread_local! {
    static INBOX: RefCell<Inbox> = RefCell::default();
    static MINIFB: Cell<WNDPROC> = const { Cell::new(None) };
}

pub struct Display;

impl Display {
    pub fn connect() -> Result<Display, String> {
        // SAFETY: neither takes a pointer. If they fail, the picture is blurred or its pace uneven.
        unsafe {
            // Otherwise Windows stretches the picture on a display that is set to 125%.
            SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2);
            // Otherwise a wait ends only every 15.6 ms, and a frame lasts 20.
            timeBeginPeriod(1);
        }
        Ok(Display)
    }

    /// The most that a window's inside can have, beside its frame and the taskbar.
    pub fn room(&self) -> (i32, i32) {
        frame::room()
    }

    pub fn listen(self, window: &minifb::Window, identity: Identity) -> Result<Listener, Box<dyn Error>> {
        let handle: HWND = window.get_window_handle();
        // SAFETY: the window is open and this thread's. What was there before is a window's procedure, or null.
        unsafe {
            let before = SetWindowLongPtrW(handle, GWLP_WNDPROC, procedure as *const () as _);
            MINIFB.set(std::mem::transmute::<isize, WNDPROC>(before as _));
        }
        Ok(Listener(Frame::furnish(handle, identity.icon)))
    }
}

unsafe extern "system" fn procedure(window: HWND, message: u32, wparam: WPARAM, lparam: LPARAM) -> LRESULT {
    let (is_taken, is_held) = INBOX.with_borrow_mut(|Inbox { keyboard, mouse, events }| {
        mouse.hear(window, message, wparam, lparam, events);
        (keyboard.hear(message, wparam, lparam, events), mouse.is_held())
    });
    // This sends messages of its own, so the inbox must be free again.
    mouse::capture(window, message, is_held);
    match message {
        _ if is_taken => 0,
        // minifb would swallow Alt+F4.
        // SAFETY: the message is passed on as it came.
        WM_SYSKEYDOWN => unsafe { DefWindowProcW(window, message, wparam, lparam) },
        // SAFETY: the same.
        _ => unsafe { CallWindowProcW(MINIFB.get(), window, message, wparam, lparam) },
    }
}

pub struct Listener(Frame);

impl Platform for Listener {
    fn poll(&mut self, window: &mut minifb::Window, _: &Keys, _: bool) -> Vec<Report> {
        window.update();
        INBOX.with_borrow_mut(|inbox| inbox.events.drain(..).map(Report::Input).collect())
    }

    fn needs_watching(&self) -> bool {
        false
    }

    fn fullscreen(&self) -> Option<bool> {
        Some(self.0.is_fullscreen())
    }

    fn set_fullscreen(&mut self, on: bool) {
        self.0.set_fullscreen(on);
    }
}
