//! Sound as the Amiga's Paula made it: four channels of 8-bit samples. Nothing here knows a sound device.

mod paula;
mod recording;
mod samples;
mod score;
#[cfg(test)]
mod tests;

pub use paula::Paula;
pub use recording::Recording;

/// Something that can be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Die,
    Step,
    Hit,
    Stone,
    Home,
    YourTurn,
    Shot,
    Blow,
    Coin,
    Build,
    Win,
    Loss,
}

/// A cue, and how loud it is to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sound {
    pub cue: Cue,
    /// Linear, up to [`FULL_VOLUME`].
    pub volume: u8,
}

pub const FULL_VOLUME: u8 = 64;

/// Frames a second, where the choice is ours.
pub const RATE: u32 = 44_100;
