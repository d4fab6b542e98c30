//! A real window, through minifb, on a 50 Hz clock.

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

/// On a very large display, a first window is no larger.
const LARGEST_FIRST_SCALE: u8 = 6;

/// After a stall, such as a sleeping laptop, no more than this is made up.
const MOST_CATCH_UP: Duration = Duration::from_millis(100);

/// While the user is busy, input is read this often, which keeps keys and clicks in order and the pointer smooth.
const ALERT_POLL: Duration = Duration::from_millis(4);
const ALERT_FOR: Duration = Duration::from_millis(500);

/// The most files that one drop opens.
#[cfg_attr(target_os = "macos", expect(dead_code))]
const MOST_DROPPED: usize = 8;

/// How a desktop shows a program.
#[derive(Clone, Copy)]
pub struct Identity {
    pub title: &'static str,
    /// A PNG file.
    #[cfg_attr(target_os = "macos", expect(dead_code))]
    pub icon: &'static [u8],
}

/// How many times the screen is to be enlarged.
#[derive(Clone, Copy)]
pub enum Scale {
    Exactly(u8),
    /// As much as fits the display, up to the size that was last in use.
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

/// What a platform says has happened, with the pointer in the window's pixels.
enum Report {
    Input(Event),
    /// The picture must be presented again.
    Exposed,
    /// A file has been dropped on the window.
    #[cfg_attr(target_os = "macos", expect(dead_code))]
    Dropped(PathBuf),
}

/// A source of mouse input, and whatever else a platform can do beyond minifb.
trait Platform {
    /// Pumps the window's messages, which `presented` says that showing a frame has done since the last poll.
    fn poll(&mut self, window: &mut minifb::Window, keys: &Keys, presented: bool) -> Vec<Report>;

    /// Whether it can miss a click unless it is polled all the time.
    fn needs_watching(&self) -> bool;

    fn has_focus(&self, window: &mut minifb::Window) -> bool {
        window.is_active()
    }

    /// Whether the window fills the display, if it can. The desktop may change that by itself.
    fn fullscreen(&self) -> Option<bool> {
        None
    }

    fn set_fullscreen(&mut self, _on: bool) {}

    /// Has the desktop point the window out in its usual way, or stop doing so.
    fn set_urgent(&mut self, _on: bool) {}
}

pub struct Window {
    // Windows keeps a pointer into the picture, so the window must be dropped first.
    window: minifb::Window,
    picture: Picture,
    platform: Box<dyn Platform>,
    keys: Keys,
    fit: Fit,
    /// The mouse is over the picture, where our pointer replaces the system's.
    pointer_inside: bool,
    presented: bool,
    /// The colour that minifb has been given for the window around the picture.
    surround: Option<[u8; 3]>,
    speaker: Speaker,
    clipboard: Clipboard,
    title: &'static str,
    is_calling: bool,
}

impl Window {
    /// Opens the window. It must be called before any other thread has started.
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
            // On Windows minifb would draw a black line round the margins.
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

    /// Runs the engine until the user quits, the window closes or `interrupted` is raised.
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
            // The network wakes this thread when something has come.
            thread::park_timeout(if alert { until_frame.min(ALERT_POLL) } else { until_frame });
        }
    }

    /// Begins to call the user with these words, or stops.
    fn call_attention(&mut self, words: Option<&str>) {
        self.is_calling = words.is_some();
        self.window.set_title(&words.map_or(self.title.into(), |words| format!("{words} - {}", self.title)));
        self.platform.set_urgent(self.is_calling);
    }

    /// The events since the last call, and whether the picture must be presented again.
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

    /// Turns the window's pixels into the screen's. A click in the margin around the picture is nobody's.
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

    /// Presenting costs far more than composing, so an unchanged frame is not presented.
    fn present(&mut self, engine: &mut Engine, exposed: bool) {
        let changed = self.picture.update(engine.frame(), self.fit);
        if changed || exposed {
            let (pixels, width, height) = self.picture.pixels();
            let colour @ [red, green, blue] = self.picture.surround();
            // On Windows every call leaks a brush.
            if self.surround.replace(colour) != Some(colour) {
                self.window.set_background_color(red, green, blue);
            }
            // It fails only for a buffer of the wrong size.
            let _ = self.window.update_with_buffer(pixels, width, height);
            self.presented = true;
        }
    }
}
