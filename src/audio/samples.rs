//! The instruments: signed 8-bit samples, each synthesised from a formula when it is first played.

use std::f32::consts::TAU;
use std::sync::OnceLock;

use crate::game::Random;

/// The PAL Amiga's audio clock, in Hz. A period is the number of its ticks for which one sample is held.
pub const CLOCK: f64 = 3_546_895.0;

/// The period at which an instrument plays at its natural pitch: 8,287 samples per second.
pub const PERIOD: f64 = 428.0;

/// The pitch of the tuned instruments, in Hz: the C above middle C.
const C: f32 = 523.25;

/// A synthesised sample that notes are played with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    Rattle,
    Tap,
    Thump,
    Thud,
    Zap,
    Blast,
    Bell,
    Horn,
    Bass,
}

const COUNT: usize = Instrument::Bass as usize + 1;

impl Instrument {
    pub fn sample(self) -> &'static [i8] {
        static SAMPLES: [OnceLock<Vec<i8>>; COUNT] = [const { OnceLock::new() }; COUNT];
        SAMPLES[self as usize].get_or_init(|| self.record())
    }

    fn seconds(self) -> f32 {
        match self {
            Instrument::Tap => 0.05,
            Instrument::Zap => 0.16,
            Instrument::Rattle | Instrument::Thud => 0.2,
            Instrument::Thump | Instrument::Blast => 0.35,
            Instrument::Bell | Instrument::Bass => 0.6,
            Instrument::Horn => 0.9,
        }
    }

    /// Returns the unnormalised waveform at `t` seconds. `hiss` is white noise, and `rumble` is that noise low-passed.
    fn wave(self, t: f32, hiss: f32, rumble: f32) -> f32 {
        let tone = |hertz: f32| (TAU * hertz * t).sin();
        let fade = |seconds: f32| (-t / seconds).exp();
        // The phase, in cycles, of a tone that starts `drop` Hz above `end` and falls towards it.
        let falling = |end: f32, drop: f32, seconds: f32| end * t + drop * seconds * (1.0 - fade(seconds));
        match self {
            Instrument::Rattle => {
                let bounces = [(0.0, 1.0), (0.062, 0.8), (0.108, 0.65), (0.142, 0.5), (0.168, 0.35)];
                let (start, force) = bounces.into_iter().rfind(|&(start, _)| start <= t).unwrap_or_default();
                force * ((start - t) / 0.007).exp() * (tone(1450.0) + 0.7 * tone(2350.0) + 0.6 * hiss)
            }
            Instrument::Tap => fade(0.009) * (tone(620.0) + 0.5 * tone(1490.0) + 0.25 * hiss),
            Instrument::Thump => fade(0.11) * (TAU * falling(110.0, 700.0, 0.06)).sin() + 0.7 * fade(0.015) * hiss,
            Instrument::Thud => fade(0.04) * (tone(130.0) + 0.7 * tone(307.0) + 1.5 * rumble),
            Instrument::Zap => fade(0.07) * (TAU * falling(250.0, 1900.0, 0.045)).sin().signum(),
            Instrument::Blast => fade(0.09) * (3.0 * rumble + 0.4 * tone(75.0)) + 0.6 * fade(0.02) * hiss,
            Instrument::Bell => {
                fade(0.17) * tone(C) + 0.4 * fade(0.09) * tone(2.0 * C) + 0.2 * fade(0.04) * tone(5.0 * C)
            }
            Instrument::Horn => fade(0.4) * (1..=6).map(|nth| tone(nth as f32 * C) / nth as f32).sum::<f32>(),
            Instrument::Bass => fade(0.3) * (tone(C / 4.0) + 0.5 * tone(C / 2.0) + 0.3 * tone(0.75 * C)),
        }
    }

    fn record(self) -> Vec<i8> {
        let rate = (CLOCK / PERIOD) as f32;
        let length = (self.seconds() * rate) as usize;
        let (mut noise, mut rumble) = (Random::new(self as u64), 0.0);
        let wave: Vec<f32> = (0..length)
            .map(|nth| {
                let hiss = noise.below(2001) as f32 / 1000.0 - 1.0;
                rumble += 0.2 * (hiss - rumble);
                // Fade out the last quarter, because a sample that does not end at zero would click.
                let release = (4.0 * (1.0 - nth as f32 / length as f32)).min(1.0);
                release * self.wave(nth as f32 / rate, hiss, rumble)
            })
            .collect();
        let peak = wave.iter().fold(0.0, |peak, level| level.abs().max(peak));
        wave.iter().map(|level| (level / peak * f32::from(i8::MAX)).round() as i8).collect()
    }
}
