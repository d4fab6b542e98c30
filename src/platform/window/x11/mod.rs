//! The X11 backend, which reads the mouse and the keyboard through its own connection to the server.
//!
//! minifb reports only the current state of the buttons, so it loses a click that falls between two polls. Instead, an
//! invisible child window covers minifb's and receives every press and release, in order and with its position.

mod class;
mod compose;
mod dropped;
mod xkb;

use std::error::Error;

use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::properties::WmHints;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    AtomEnum, ButtonPressEvent, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, CreateWindowAux,
    EventMask, NotifyDetail, NotifyMode, PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::{Identity, Keys, Platform, Report};
use crate::graphics::{Point, RgbaPicture};
use crate::intuition::{Button, Event};
use dropped::DropTarget;
use xkb::Keyboard;

x11rb::atom_manager! {
    Atoms: AtomsCookie { _NET_WM_ICON, _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, }
}

/// A connection to the X server, made before the window is opened.
pub struct Display {
    connection: RustConnection,
    screen: usize,
}

impl Display {
    #[expect(unsafe_code)]
    pub fn connect() -> Result<Display, String> {
        // minifb crashes if `XMODIFIERS` names an input method that is not running.
        // SAFETY: no other thread has started yet, as `Window::open` demands.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
        let (connection, screen) = x11rb::connect(None).map_err(|error| match std::env::var("DISPLAY") {
            Ok(name) if !name.is_empty() => format!("the X display {name} does not answer ({error})"),
            _ => "there is no X display (DISPLAY is not set)".into(),
        })?;
        Ok(Display { connection, screen })
    }

    /// Returns the largest inner window size that leaves room for a title bar and the desktop's panels.
    pub fn room(&self) -> (i32, i32) {
        let screen = &self.connection.setup().roots[self.screen];
        (screen.width_in_pixels.into(), i32::from(screen.height_in_pixels) * 7 / 8)
    }

    pub fn listen(self, window: &minifb::Window, identity: Identity) -> Result<Listener, Box<dyn Error>> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().map_err(|error| error.to_string())?.as_raw() else {
            return Err("not an X11 window".into());
        };
        let (x, parent) = (&self.connection, handle.window as u32);
        let mouse = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION;
        let wanted = CreateWindowAux::new().event_mask(mouse | EventMask::ENTER_WINDOW | EventMask::LEAVE_WINDOW);
        let (cover, side) = (x.generate_id()?, i16::MAX as u16);
        x.create_window(0, cover, parent, 0, 0, side, side, 0, WindowClass::INPUT_ONLY, 0, &wanted)?.check()?;
        x.change_window_attributes(
            parent,
            &ChangeWindowAttributesAux::new().event_mask(
                EventMask::EXPOSURE
                    | EventMask::KEY_PRESS
                    | EventMask::KEY_RELEASE
                    | EventMask::FOCUS_CHANGE
                    | EventMask::STRUCTURE_NOTIFY
                    | EventMask::PROPERTY_CHANGE,
            ),
        )?;
        let atoms = Atoms::new(x)?.reply()?;
        x.change_property32(PropMode::REPLACE, parent, atoms._NET_WM_ICON, AtomEnum::CARDINAL, &icon(identity.icon))?;
        let (root, drop_target) = (x.setup().roots[self.screen].root, DropTarget::new(x, parent, cover)?);
        class::set(x, root, parent, &identity.title.to_lowercase())?;
        x.map_window(cover)?.check()?;
        Ok(Listener {
            keyboard: Keyboard::attach(x)?,
            drop_target,
            root,
            parent,
            atoms,
            is_fullscreen: false,
            connection: self.connection,
        })
    }
}

/// Converts a PNG file to the `_NET_WM_ICON` format: the width, the height and the ARGB pixels.
fn icon(png: &[u8]) -> Vec<u32> {
    let RgbaPicture { width, height, pixels } = RgbaPicture::built_in(png);
    let argb = pixels.into_iter().map(|[red, green, blue, alpha]| u32::from_be_bytes([alpha, red, green, blue]));
    [width, height].into_iter().chain(argb).collect()
}

/// The X11 implementation of `Platform`.
pub struct Listener {
    connection: RustConnection,
    keyboard: Keyboard,
    drop_target: DropTarget,
    root: u32,
    parent: u32,
    atoms: Atoms,
    is_fullscreen: bool,
}

impl Listener {
    fn ask_window_manager(&self, fullscreen: bool) -> Result<(), Box<dyn Error>> {
        let x = &self.connection;
        let data = [fullscreen.into(), self.atoms._NET_WM_STATE_FULLSCREEN, 0, 1, 0];
        let message = ClientMessageEvent::new(32, self.parent, self.atoms._NET_WM_STATE, data);
        x.send_event(false, self.root, EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY, message)?;
        Ok(x.flush()?)
    }

    fn write_urgency(&self, urgent: bool) -> Result<(), Box<dyn Error>> {
        let hints = WmHints::get(&self.connection, self.parent)?.reply()?.unwrap_or_default();
        Ok(WmHints { urgent, ..hints }.set(&self.connection, self.parent)?.check()?)
    }

    fn read_fullscreen(&self) -> Result<bool, Box<dyn Error>> {
        let state = self
            .connection
            .get_property(false, self.parent, self.atoms._NET_WM_STATE, AtomEnum::ATOM, 0, 64)?
            .reply()?;
        Ok(state.value32().into_iter().flatten().any(|atom| atom == self.atoms._NET_WM_STATE_FULLSCREEN))
    }
}

impl Platform for Listener {
    fn poll(&mut self, window: &mut minifb::Window, keys: &Keys, _: bool) -> Vec<Report> {
        let moved = |x: i16, y: i16| Report::Input(Event::Move(Point::new(x.into(), y.into())));
        let mut reports = Vec::new();
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            match event {
                XEvent::MotionNotify(motion) => reports.push(moved(motion.event_x, motion.event_y)),
                XEvent::EnterNotify(entry) => reports.push(moved(entry.event_x, entry.event_y)),
                XEvent::LeaveNotify(exit) if exit.mode == NotifyMode::NORMAL => {
                    reports.push(Report::Input(Event::Leave));
                }
                XEvent::ButtonPress(press) => {
                    reports.push(moved(press.event_x, press.event_y));
                    reports.extend(pressed(&press).map(Report::Input));
                }
                XEvent::ButtonRelease(release) => {
                    reports.extend(button(&release).map(Event::Release).map(Report::Input));
                }
                XEvent::KeyPress(press) => {
                    reports.extend(self.keyboard.press(press.detail, press.state).map(Report::Input));
                }
                XEvent::KeyRelease(release) => self.keyboard.release(Some(release.detail)),
                XEvent::FocusOut(change) => {
                    self.keyboard.release(None);
                    // A grab is not a loss of focus: a window manager briefly grabs the keyboard for its own shortcuts.
                    if change.mode != NotifyMode::GRAB && change.detail != NotifyDetail::POINTER {
                        reports.push(Report::Input(Event::FocusLost));
                    }
                }
                XEvent::UnmapNotify(_) => reports.push(Report::Input(Event::FocusLost)),
                // Errors are ignored, since it is up to the source to report a failed drop.
                XEvent::ClientMessage(message) => drop(self.drop_target.handle_message(&self.connection, &message)),
                XEvent::SelectionNotify(answer) => {
                    let paths = self.drop_target.receive(&self.connection, &answer).unwrap_or_default();
                    reports.extend(paths.into_iter().map(Report::Dropped));
                }
                // Errors are ignored: if the server has gone, the window has gone too.
                XEvent::XkbMapNotify(_) | XEvent::XkbNewKeyboardNotify(_) => {
                    drop(self.keyboard.read_layout(&self.connection));
                }
                XEvent::PropertyNotify(change) if change.atom == self.atoms._NET_WM_STATE => {
                    self.is_fullscreen = self.read_fullscreen().unwrap_or_default();
                }
                XEvent::Expose(_) => reports.push(Report::Exposed),
                _ => {}
            }
        }
        window.update();
        // Discard minifb's duplicates of the key events.
        keys.drain();
        reports
    }

    fn needs_watching(&self) -> bool {
        false
    }

    fn fullscreen(&self) -> Option<bool> {
        Some(self.is_fullscreen)
    }

    fn set_fullscreen(&mut self, on: bool) {
        // Errors are ignored: if the server has gone, the window has gone too.
        let _ = self.ask_window_manager(on);
    }

    fn set_urgent(&mut self, on: bool) {
        // Errors are ignored: if the server has gone, the window has gone too.
        let _ = self.write_urgency(on);
    }
}

fn button(event: &ButtonPressEvent) -> Option<Button> {
    match event.detail {
        1 => Some(Button::Left),
        3 => Some(Button::Right),
        _ => None,
    }
}

fn pressed(event: &ButtonPressEvent) -> Option<Event> {
    match event.detail {
        4 => Some(Event::Wheel(-1)),
        5 => Some(Event::Wheel(1)),
        _ => button(event).map(|button| Event::Press(button, xkb::qualifiers(event.state))),
    }
}
