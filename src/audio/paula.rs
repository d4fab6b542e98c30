//! The mixer: Paula's four channels, followed by the Amiga 500's output filters.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use super::samples::{CLOCK, PERIOD};
use super::score::{Part, Score};
use super::{FULL_VOLUME, Sound};

/// One stereo output sample: left, then right.
pub type Frame = [i16; 2];

/// The channels of the left and right sides. The channels at the same index on both sides form a stereo pair.
const SIDES: [[usize; 2]; 2] = [[0, 3], [1, 2]];

const LOW_PASS_HZ: f32 = 4421.0;
const HIGH_PASS_HZ: f32 = 5.1;

/// The output gain. A side's two channels reach 2 x 128 x 64, and the high-pass filter can at most double that, so the
/// output cannot clip.
const GAIN: f32 = 0.999;

/// One note scheduled on a channel.
struct Voice {
    /// The output frame at which the note starts.
    start: u64,
    sample: &'static [i8],
    /// The number of samples played per output frame, which is less than one.
    stride: f64,
    volume: f32,
}

impl Voice {
    fn end(&self) -> u64 {
        self.start + (self.sample.len() as f64 / self.stride).ceil() as u64
    }

    /// Returns the level at `frame`. Paula holds each sample until the next, so a frame that spans two samples gets
    /// their weighted mean.
    fn level(&self, frame: u64) -> f32 {
        let Some(elapsed) = frame.checked_sub(self.start) else { return 0.0 };
        let place = elapsed as f64 * self.stride;
        let [held, next] = [0, 1].map(|ahead| f32::from(*self.sample.get(place as usize + ahead).unwrap_or(&0)));
        let share_of_next = ((place.fract() + self.stride - 1.0) / self.stride).clamp(0.0, 1.0) as f32;
        self.volume * (held + share_of_next * (next - held))
    }
}

/// A channel's queue of notes: the current one, then those still to come.
#[derive(Default)]
struct Channel(VecDeque<Voice>);

impl Channel {
    fn free_at(&self) -> u64 {
        self.0.back().map_or(0, Voice::end)
    }

    fn level(&mut self, frame: u64) -> f32 {
        let is_superseded = self.0.get(1).is_some_and(|next| next.start <= frame);
        if is_superseded || self.0.front().is_some_and(|voice| voice.end() <= frame) {
            self.0.pop_front();
        }
        self.0.front().map_or(0.0, |voice| voice.level(frame))
    }
}

/// The state of one side's filters: the low-pass output, and the slow drift that the high-pass filter subtracts.
#[derive(Clone, Copy, Default)]
struct Filters {
    smoothed: f32,
    drift: f32,
}

/// A four-channel mixer that turns sounds into stereo frames.
pub struct Paula {
    rate: u32,
    /// The number of frames mixed so far.
    now: u64,
    channels: [Channel; 4],
    filters: [Filters; 2],
    /// The coefficients of the low-pass and high-pass filters: how far each moves towards its input in one frame.
    easing: [f32; 2],
}

impl Paula {
    /// Creates a mixer that outputs `rate` frames per second.
    pub fn new(rate: u32) -> Paula {
        let easing = [LOW_PASS_HZ, HIGH_PASS_HZ].map(|hertz| 1.0 - (-TAU * hertz / rate as f32).exp());
        Paula { rate, now: 0, channels: Default::default(), filters: Default::default(), easing }
    }

    /// Starts a sound. A tune takes all four channels, and an effect takes the stereo pair that is free first.
    pub fn play(&mut self, Sound { cue, volume }: Sound) {
        match Score::of(cue) {
            Score::Tune(parts) => (0..).zip(parts).for_each(|(channel, part)| self.begin(channel, part, volume)),
            Score::Effect(part) => {
                let free_at = |pair: usize| SIDES.map(|side| self.channels[side[pair]].free_at()).into_iter().max();
                let pair = usize::from(free_at(1) < free_at(0));
                SIDES.iter().for_each(|side| self.begin(side[pair], part, volume));
            }
        }
    }

    fn begin(&mut self, channel: usize, part: Part, volume: u8) {
        let voices = part.notes().map(|note| {
            let period = (PERIOD * (f64::from(note.pitch) / -12.0).exp2()).round();
            Voice {
                start: self.now + u64::from(note.start * self.rate / 50),
                sample: part.instrument.sample(),
                stride: CLOCK / period / f64::from(self.rate),
                volume: f32::from(part.volume) * f32::from(volume.min(FULL_VOLUME)) / f32::from(FULL_VOLUME),
            }
        });
        self.channels[channel] = Channel(voices.collect());
    }

    /// Returns whether the output will be all zeros until another sound is played.
    pub fn is_silent(&self) -> bool {
        self.channels.iter().all(|channel| channel.0.is_empty())
            && self.filters.iter().all(|side| side.smoothed.abs().max(side.drift.abs()) < 0.2)
    }

    pub fn next_frame(&mut self) -> Frame {
        if self.is_silent() {
            return [0; 2];
        }
        self.now += 1;
        [0, 1].map(|side| {
            let level: f32 = SIDES[side].iter().map(|&channel| self.channels[channel].level(self.now - 1)).sum();
            let Filters { smoothed, drift } = &mut self.filters[side];
            *smoothed += self.easing[0] * (level - *smoothed);
            *drift += self.easing[1] * (*smoothed - *drift);
            (GAIN * (*smoothed - *drift)).round() as i16
        })
    }
}
