//! The mouse, from a window's messages.

use windows_sys::Win32::Foundation::{HWND, LPARAM, WPARAM};
use windows_sys::Win32::UI::Controls::WM_MOUSELEAVE;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    ReleaseCapture, SetCapture, TME_LEAVE, TRACKMOUSEEVENT, TrackMouseEvent,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    WHEEL_DELTA, WM_CAPTURECHANGED, WM_LBUTTONDOWN, WM_LBUTTONUP, WM_MOUSEMOVE, WM_MOUSEWHEEL, WM_RBUTTONDOWN,
    WM_RBUTTONUP,
};

use super::keyboard::qualifiers;
use crate::graphics::Point;
use crate::intuition::{Button, Event};

#[derive(Default)]
pub struct Mouse {
    held: Vec<Button>,
    /// What a touchpad has scrolled short of a notch.
    scrolled: i32,
}

fn button(message: u32) -> Button {
    if matches!(message, WM_LBUTTONDOWN | WM_LBUTTONUP) { Button::Left } else { Button::Right }
}

impl Mouse {
    pub fn is_held(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn hear(&mut self, window: HWND, message: u32, wparam: WPARAM, lparam: LPARAM, events: &mut Vec<Event>) {
        let moved = Event::Move(Point::new((lparam as i16).into(), ((lparam >> 16) as i16).into()));
        match message {
            WM_MOUSEMOVE => {
                events.push(moved);
                let mut wish = TRACKMOUSEEVENT {
                    cbSize: size_of::<TRACKMOUSEEVENT>() as u32,
                    dwFlags: TME_LEAVE,
                    hwndTrack: window,
                    dwHoverTime: 0,
                };
                // SAFETY: the structure is whole, and outlives the call.
                unsafe { TrackMouseEvent(&mut wish) };
            }
            WM_MOUSELEAVE if !self.is_held() => events.push(Event::Leave),
            WM_LBUTTONDOWN | WM_RBUTTONDOWN => {
                self.held.push(button(message));
                events.extend([moved, Event::Press(button(message), qualifiers())]);
            }
            WM_LBUTTONUP | WM_RBUTTONUP if self.held.contains(&button(message)) => {
                self.held.retain(|&held| held != button(message));
                events.extend([moved, Event::Release(button(message))]);
            }
            // Another window has taken the mouse, and will get the release.
            WM_CAPTURECHANGED if lparam != window as LPARAM => events.extend(self.held.drain(..).map(Event::Release)),
            WM_MOUSEWHEEL => {
                self.scrolled += i32::from((wparam >> 16) as i16);
                let notches = self.scrolled / WHEEL_DELTA as i32;
                self.scrolled %= WHEEL_DELTA as i32;
                events.extend((0..notches.abs()).map(|_| Event::Wheel(-notches.signum())));
            }
            _ => {}
        }
    }
}

/// Keeps the mouse while a button `is_held`, so that a release outside the window is heard too.
pub fn capture(window: HWND, message: u32, is_held: bool) {
    // SAFETY: the window is open and this thread's.
    unsafe {
        match message {
            WM_LBUTTONDOWN | WM_RBUTTONDOWN => _ = SetCapture(window),
            WM_LBUTTONUP | WM_RBUTTONUP if !is_held => _ = ReleaseCapture(),
            _ => {}
        }
    }
}
