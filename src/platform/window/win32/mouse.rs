//! Mouse input from window messages.

use windows_sys::Win32::Foundation::{HWND, WPARAM};
use windows_sys::Win32::UI::Controls::WM_MOUSELEAVE;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetCapture, ReleaseCapture, SetCapture, TME_LEAVE, TRACKMOUSEEVENT, TrackMouseEvent,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    WHEEL_DELTA, WM_CAPTURECHANGED, WM_LBUTTONDOWN, WM_LBUTTONUP, WM_MOUSEMOVE, WM_MOUSEWHEEL, WM_RBUTTONDOWN,
    WM_RBUTTONUP,
};

use super::Message;
use crate::graphics::Point;
use crate::intuition::{Button, Event};

pub const MESSAGES: [u32; 8] = [
    WM_MOUSEMOVE,
    WM_MOUSELEAVE,
    WM_LBUTTONDOWN,
    WM_LBUTTONUP,
    WM_RBUTTONDOWN,
    WM_RBUTTONUP,
    WM_CAPTURECHANGED,
    WM_MOUSEWHEEL,
];

/// The bits in a mouse message's `wparam` that say that the left or the right button is down.
const BUTTON_IS_DOWN: WPARAM = 0b11;

/// The state needed to translate mouse messages into events.
#[derive(Default)]
pub struct Mouse {
    down: Vec<Button>,
    /// The accumulated scroll amount that is less than a notch, as from a touchpad.
    scrolled: i32,
}

impl Mouse {
    pub fn handle(&mut self, Message { kind, wparam, lparam, held }: Message) -> Vec<Event> {
        let moved = Event::Move(Point::new((lparam as i16).into(), ((lparam >> 16) as i16).into()));
        let button = if matches!(kind, WM_LBUTTONDOWN | WM_LBUTTONUP) { Button::Left } else { Button::Right };
        match kind {
            WM_MOUSEMOVE => vec![moved],
            WM_MOUSELEAVE if self.down.is_empty() => vec![Event::Leave],
            WM_LBUTTONDOWN | WM_RBUTTONDOWN => {
                self.down.push(button);
                vec![moved, Event::Press(button, held.qualifiers())]
            }
            WM_LBUTTONUP | WM_RBUTTONUP if self.down.contains(&button) => {
                self.down.retain(|&other| other != button);
                vec![moved, Event::Release(button)]
            }
            // Another window has captured the mouse, and will receive the release.
            WM_CAPTURECHANGED if !std::mem::take(&mut self.down).is_empty() => vec![Event::FocusLost],
            WM_MOUSEWHEEL => {
                self.scrolled += i32::from((wparam >> 16) as i16);
                let notches = self.scrolled / WHEEL_DELTA as i32;
                self.scrolled %= WHEEL_DELTA as i32;
                vec![Event::Wheel(-notches.signum()); notches.unsigned_abs() as usize]
            }
            _ => Vec::new(),
        }
    }
}

/// Requests `WM_MOUSELEAVE`, and captures the mouse while a button is down so that a release outside is reported too.
pub fn keep_track(window: HWND, Message { kind, wparam, .. }: Message) {
    let size = size_of::<TRACKMOUSEEVENT>() as u32;
    let mut wish = TRACKMOUSEEVENT { cbSize: size, dwFlags: TME_LEAVE, hwndTrack: window, dwHoverTime: 0 };
    // SAFETY: the window is open and belongs to this thread, and `cbSize` is set to the structure's size.
    unsafe {
        match kind {
            WM_MOUSEMOVE => _ = TrackMouseEvent(&mut wish),
            WM_LBUTTONDOWN | WM_RBUTTONDOWN if GetCapture() != window => _ = SetCapture(window),
            WM_LBUTTONUP | WM_RBUTTONUP if wparam & BUTTON_IS_DOWN == 0 => _ = ReleaseCapture(),
            _ => {}
        }
    }
}
