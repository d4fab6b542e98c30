//! What passes between the engine and its host.

use crate::audio::Sound;
use crate::intuition::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Event(Event),
    /// A fiftieth of a second has passed.
    Tick,
    /// Something may have come over the network. No time has passed for the games.
    Wake,
    Display(Display),
}

/// How the platform shows the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Display {
    /// How many times enlarged, in an ordinary window.
    pub scale: Option<u8>,
    /// `None` if the platform cannot fill the display.
    pub fullscreen: Option<bool>,
    /// The window is minimised, or another has the keyboard.
    pub lacks_focus: bool,
}

/// What only the platform can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Fullscreen(bool),
    Copy(String),
    /// The platform is to give the clipboard's text to the engine.
    Paste,
    /// The desktop is to point the window out, with these words in its title, until it has the focus again.
    Attention(&'static str),
    Quit,
}

/// What has come of the input so far. The frame itself is composed only if it is asked for.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Output {
    /// Whether the frame may differ from the last one that was asked for.
    pub has_new_frame: bool,
    pub sounds: Vec<Sound>,
    pub requests: Vec<Request>,
}
