//! Sound synthesis modelled on the Amiga's Paula chip: four channels of 8-bit samples. It has no sound device code.

mod paula;
mod recording;
mod samples;
mod score;
#[cfg(test)]
mod tests;

pub use paula::Paula;
pub use recording::Recording;

/// A sound effect or tune that a program can play.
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

/// A cue, and the volume at which to play it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sound {
    pub cue: Cue,
    /// The volume on a linear scale from 0 to [`FULL_VOLUME`].
    pub volume: u8,
}

pub const FULL_VOLUME: u8 = 64;

/// The output sample rate in Hz, unless a sound device dictates another.
pub const RATE: u32 = 44_100;
