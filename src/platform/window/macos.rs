//! The macOS backend. Mouse and keyboard input come from minifb, and AppKit is used where minifb is wrong.

use std::error::Error;

use objc2::{MainThreadMarker, sel};
use objc2_app_kit::{NSApplication, NSEvent, NSEventModifierFlags, NSRequestUserAttentionType};
use objc2_foundation::ns_string;

use super::polled::Polled;
use super::{Identity, Keys, Platform, Report};
use crate::intuition::Qualifiers;

/// Access to AppKit, which is only possible from the main thread.
pub struct Display(MainThreadMarker);

impl Display {
    pub fn connect() -> Result<Display, String> {
        MainThreadMarker::new().map(Display).ok_or("windows need the main thread".into())
    }

    /// Returns the largest inner window size that fits on the smallest MacBook.
    pub fn room(&self) -> (i32, i32) {
        (1440, 790)
    }

    pub fn listen(self, _: &minifb::Window, _: Identity) -> Result<Listener, Box<dyn Error>> {
        self.take_over_menu();
        Ok(Listener { display: self, mouse: Polled::default() })
    }

    /// Adjusts minifb's menu, which would otherwise intercept Command+H and Command+Q, and whose Quit would end the
    /// process immediately.
    #[expect(unsafe_code)]
    fn take_over_menu(&self) {
        let bar = NSApplication::sharedApplication(self.0).mainMenu();
        let Some(menu) = bar.and_then(|bar| bar.itemAtIndex(0)?.submenu()) else { return };
        for item in (0..menu.numberOfItems()).filter_map(|index| menu.itemAtIndex(index)) {
            let action = item.action();
            if action == Some(sel!(terminate:)) {
                // SAFETY: every window responds to `performClose:`, which takes the sender as its only argument.
                unsafe { item.setAction(Some(sel!(performClose:))) };
            }
            if action == Some(sel!(terminate:)) || action == Some(sel!(hide:)) {
                item.setKeyEquivalent(ns_string!(""));
            }
        }
    }
}

/// The macOS implementation of `Platform`.
pub struct Listener {
    display: Display,
    mouse: Polled,
}

impl Platform for Listener {
    fn poll(&mut self, window: &mut minifb::Window, keys: &Keys, presented: bool) -> Vec<Report> {
        let reports = self.mouse.poll(window, keys, presented);
        let (flags, mut down) = (NSEvent::modifierFlags_class(), Qualifiers::empty());
        down.set(Qualifiers::SHIFT, flags.contains(NSEventModifierFlags::Shift));
        down.set(Qualifiers::AMIGA, flags.intersects(NSEventModifierFlags::Control | NSEventModifierFlags::Command));
        keys.note_qualifiers(down);
        reports
    }

    fn needs_watching(&self) -> bool {
        self.mouse.needs_watching()
    }

    /// Bounces the Dock icon. It bounces only once, so there is nothing to switch off.
    fn set_urgent(&mut self, on: bool) {
        if on {
            let application = NSApplication::sharedApplication(self.display.0);
            application.requestUserAttention(NSRequestUserAttentionType::InformationalRequest);
        }
    }

    /// Asks AppKit for the focus, because minifb's answer never changes once the window has been active.
    fn has_focus(&self, _: &mut minifb::Window) -> bool {
        NSApplication::sharedApplication(self.display.0).isActive()
    }
}
