//! The input and output types that pass between the engine and the platform.

use crate::audio::Sound;
use crate::intuition::Event;

/// An input from the platform to the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Event(Event),
    /// A fiftieth of a second has passed.
    Tick,
    /// Network data may have arrived. Unlike `Tick`, this does not advance the games' time.
    Wake,
    Display(Display),
}

/// The state of the platform's window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Display {
    /// The factor by which the picture is enlarged in an ordinary window.
    pub scale: Option<u8>,
    /// Whether the window is fullscreen, or `None` if the platform does not support that.
    pub fullscreen: Option<bool>,
    /// Whether the window is minimised or another window has the keyboard focus.
    pub lacks_focus: bool,
}

/// Something that the engine asks the platform to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Fullscreen(bool),
    Copy(String),
    /// Read the clipboard and pass its text to the engine.
    Paste,
    /// Mark the window as needing attention, with this text in its title, until it regains the focus.
    Attention(&'static str),
    Quit,
}

/// The output accumulated since the platform last collected it. The frame itself is composed only on demand.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Output {
    /// Whether the frame may have changed since it was last composed.
    pub has_new_frame: bool,
    pub sounds: Vec<Sound>,
    pub requests: Vec<Request>,
}
