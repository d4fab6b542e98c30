//! The native window, opened through minifb, and the main loop that runs the engine at 50 Hz.

mod clipboard;
mod console;
mod keys;
#[cfg(target_os = "macos")]
mod macos;
mod polled;
mod view;
#[cfg(windows)]
mod win32;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use minifb::{ScaleMode, WindowOptions};

use super::speaker::Speaker;
use crate::engine::{Display, Engine, FRAME, Input, Request};
use crate::graphics::{HEIGHT, Monitor, SCREEN, WIDTH};
use crate::intuition::Event;
use clipboard::Clipboard;
use keys::Keys;
#[cfg(target_os = "macos")]
use macos as native;
use view::{Fit, Picture};
#[cfg(windows)]
use win32 as native;
#[cfg(all(unix, not(target_os = "macos")))]
use x11 as native;

pub const LARGEST_SCALE: u8 = 16;

/// The largest default scale, which applies when no scale is remembered from an earlier run.
const LARGEST_FIRST_SCALE: u8 = 6;

/// The most lost time that the loop catches up on after a stall, such as a laptop's sleep.
const MOST_CATCH_UP: Duration = Duration::from_millis(100);

/// The polling interval while the user is active. It keeps keys and clicks in order, and the pointer smooth.
const ALERT_POLL: Duration = Duration::from_millis(4);
const ALERT_FOR: Duration = Duration::from_millis(500);

/// The most files that are opened by one drag and drop.
#[cfg_attr(target_os = "macos", expect(dead_code))]
const MOST_DROPPED: usize = 8;

/// The title and the icon that the desktop shows for a program.
#[derive(Clone, Copy)]
pub struct Identity {
    pub title: &'static str,
    /// The contents of a PNG file.
    #[cfg_attr(target_os = "macos", expect(dead_code))]
    pub icon: &'static [u8],
}

/// The factor by which the screen is enlarged when the window opens.
#[derive(Clone, Copy)]
pub enum Scale {
    Exactly(u8),
    /// The largest scale that fits the display, but no larger than the last scale used, if one is given.
    Fitting(Option<u8>),
}

impl Scale {
    fn in_room(self, (width, height): (i32, i32)) -> u8 {
        let fitting = (width / WIDTH).min(height / HEIGHT).clamp(1, LARGEST_SCALE.into()) as u8;
        match self {
            Scale::Exactly(scale) => scale.clamp(1, LARGEST_SCALE),
            Scale::Fitting(last) => last.unwrap_or(LARGEST_FIRST_SCALE).clamp(1, fitting),
        }
    }
}

/// An event from a platform backend. Pointer positions are in window pixels.
enum Report {
    Input(Event),
    /// The picture must be presented again.
    Exposed,
    /// A file has been dropped on the window.
    #[cfg_attr(target_os = "macos", expect(dead_code))]
    Dropped(PathBuf),
}

/// A platform backend: a source of input, and of the window features that minifb lacks.
trait Platform {
    /// Processes the window's messages and returns the new events. `presented` is true if presenting a frame has
    /// already pumped the messages since the last poll.
    fn poll(&mut self, window: &mut minifb::Window, keys: &Keys, presented: bool) -> Vec<Report>;

    /// Returns whether the backend must be polled rapidly to avoid missing a click.
    fn needs_watching(&self) -> bool;

    fn has_focus(&self, window: &mut minifb::Window) -> bool {
        window.is_active()
    }

    /// Returns whether the window is fullscreen, or `None` if that is unsupported. The desktop may change it by itself.
    fn fullscreen(&self) -> Option<bool> {
        None
    }

    fn set_fullscreen(&mut self, _on: bool) {}

    /// Starts or stops requesting the user's attention, in the desktop's usual way.
    fn set_urgent(&mut self, _on: bool) {}
}

/// The native window, with its input, sound and clipboard.
pub struct Window {
    // On Windows, minifb keeps a pointer into `picture`, so `window` must be dropped first.
    window: minifb::Window,
    picture: Picture,
    platform: Box<dyn Platform>,
    keys: Keys,
    fit: Fit,
    /// Whether the mouse is over the picture, where our pointer replaces the system's.
    pointer_inside: bool,
    presented: bool,
    /// The background colour last passed to minifb, for the margins around the picture.
    surround: Option<[u8; 3]>,
    speaker: Speaker,
    clipboard: Clipboard,
    title: &'static str,
    is_calling: bool,
}

impl Window {
    /// Opens the window. Must be called before any other thread has started.
    pub fn open(identity: Identity, scale: Scale) -> Result<Window, String> {
        let display = native::Display::connect()?;
        let scale = usize::from(scale.in_room(display.room()));
        let options = WindowOptions { resize: true, scale_mode: ScaleMode::Center, ..WindowOptions::default() };
        let mut window = minifb::Window::new(identity.title, WIDTH as usize * scale, HEIGHT as usize * scale, options)
            .map_err(|error| error.to_string())?;
        window.set_target_fps(0);
        window.set_background_color(0xAA, 0xAA, 0xAA);
        window.update();
        let keys = Keys::attach(&mut window);
        let platform: Box<dyn Platform> = match display.listen(&window, identity) {
            Ok(listener) => Box::new(listener),
            Err(_) => Box::new(polled::Polled::default()),
        };
        console::leave_own_console();
        Ok(Window {
            fit: Fit::of(window.get_size(), Monitor::default()),
            window,
            // On Windows we draw the margins ourselves, because minifb would draw a black line round them.
            picture: Picture::new(cfg!(windows)),
            platform,
            keys,
            pointer_inside: false,
            presented: false,
            surround: None,
            speaker: Speaker::default(),
            clipboard: Clipboard::default(),
            title: identity.title,
            is_calling: false,
        })
    }

    /// Runs the engine until the user quits, the window closes or `interrupted` is set.
    pub fn run(mut self, engine: &mut Engine, interrupted: &AtomicBool) {
        let (mut next_frame, mut last_input) = (Instant::now(), Instant::now());
        let (mut must_present, mut told) = (true, Display::default());
        while self.window.is_open() && !interrupted.load(Ordering::Relaxed) {
            let (events, exposed) = self.gather(engine);
            let has_focus = self.platform.has_focus(&mut self.window);
            self.keys.note_focus(has_focus);
            let now = Instant::now();
            if !events.is_empty() {
                last_input = now;
            }
            let fullscreen = self.platform.fullscreen();
            let scale = self
                .fit
                .scale()
                .filter(|_| fullscreen != Some(true))
                .map(|scale| scale.min(LARGEST_SCALE.into()) as u8);
            let display = Display { scale, fullscreen, lacks_focus: !has_focus };
            if std::mem::replace(&mut told, display) != display {
                engine.feed(Input::Display(display));
            }
            if self.is_calling && has_focus {
                self.call_attention(None);
            }
            events.into_iter().for_each(|event| engine.feed(Input::Event(event)));
            self.clipboard.answer().iter().for_each(|text| engine.paste(text));
            let is_due = now >= next_frame;
            if !is_due {
                engine.feed(Input::Wake);
            }
            next_frame = next_frame.max(now.checked_sub(MOST_CATCH_UP).unwrap_or(now));
            while next_frame <= now {
                engine.feed(Input::Tick);
                next_frame += FRAME;
            }
            let output = engine.output();
            output.sounds.into_iter().for_each(|sound| self.speaker.play(sound));
            for request in output.requests {
                match request {
                    Request::Fullscreen(on) => self.platform.set_fullscreen(on),
                    Request::Copy(text) => self.clipboard.copy(text),
                    Request::Paste => self.clipboard.ask(),
                    Request::Attention(words) => self.call_attention(Some(words)),
                    Request::Quit => return,
                }
            }
            must_present |= exposed;
            if is_due && (must_present || output.has_new_frame) {
                self.present(engine, std::mem::take(&mut must_present));
            }
            let alert = now - last_input < ALERT_FOR || self.platform.needs_watching();
            let until_frame = next_frame.saturating_duration_since(Instant::now());
            // The network code unparks this thread when data arrives.
            thread::park_timeout(if alert { until_frame.min(ALERT_POLL) } else { until_frame });
        }
    }

    /// Requests the user's attention and shows `words` in the title. `None` ends the request.
    fn call_attention(&mut self, words: Option<&str>) {
        self.is_calling = words.is_some();
        self.window.set_title(&words.map_or(self.title.into(), |words| format!("{words} - {}", self.title)));
        self.platform.set_urgent(self.is_calling);
    }

    /// Returns the events since the last call, and whether the picture must be presented again.
    fn gather(&mut self, engine: &mut Engine) -> (Vec<Event>, bool) {
        let reports = self.platform.poll(&mut self.window, &self.keys, std::mem::take(&mut self.presented));
        let fit = Fit::of(self.window.get_size(), engine.prefs().monitor);
        let mut exposed = std::mem::replace(&mut self.fit, fit) != fit;
        let (mut events, was_inside) = (Vec::new(), self.pointer_inside);
        for report in reports {
            match report {
                Report::Exposed => exposed = true,
                Report::Dropped(path) => engine.open_file(path),
                Report::Input(event) => events.extend(self.translate(event)),
            }
        }
        events.extend(self.keys.drain());
        if was_inside != self.pointer_inside {
            self.window.set_cursor_visibility(!self.pointer_inside);
        }
        (events, exposed)
    }

    /// Converts an event from window pixels to screen pixels. Clicks and scrolling in the margins are dropped.
    fn translate(&mut self, event: Event) -> Option<Event> {
        match event {
            Event::Move(point) => {
                let at = self.fit.to_screen(point);
                self.pointer_inside = SCREEN.contains(at);
                return Some(Event::Move(at));
            }
            Event::Leave => self.pointer_inside = false,
            Event::Press(..) | Event::Wheel(_) if !self.pointer_inside => return None,
            _ => {}
        }
        Some(event)
    }

    /// Shows the current frame if it has changed or `exposed` is set. Presenting costs far more than composing.
    fn present(&mut self, engine: &mut Engine, exposed: bool) {
        let changed = self.picture.update(engine.frame(), self.fit);
        if changed || exposed {
            let (pixels, width, height) = self.picture.pixels();
            let colour @ [red, green, blue] = self.picture.surround();
            // The colour is set only when it changes, because on Windows every call leaks a brush.
            if self.surround.replace(colour) != Some(colour) {
                self.window.set_background_color(red, green, blue);
            }
            // This call fails only if the buffer has the wrong size.
            let _ = self.window.update_with_buffer(pixels, width, height);
            self.presented = true;
        }
    }
}
