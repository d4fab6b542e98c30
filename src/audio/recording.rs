//! Records the sound of a script, which has no speaker. Sounds are logged by tick and mixed only on demand.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::{Paula, RATE, Sound};

const TICKS_A_SECOND: u32 = 50;
const LONGEST_MINUTES: u32 = 60;
const MOST_TICKS: u32 = LONGEST_MINUTES * 60 * TICKS_A_SECOND;

/// A log of the sounds played since the last call of [`Recording::take`].
pub struct Recording {
    /// The mixer, which is kept so that a sound that is still playing carries over into the next WAV file.
    paula: Paula,
    /// The logged sounds, each with the tick at which it starts.
    sounds: Vec<(u32, Sound)>,
    ticks: u32,
}

impl Default for Recording {
    fn default() -> Self {
        Recording { paula: Paula::new(RATE), sounds: Vec::new(), ticks: 0 }
    }
}

impl Recording {
    pub fn note(&mut self, sound: Sound) {
        if self.ticks <= MOST_TICKS {
            self.sounds.push((self.ticks, sound));
        }
    }

    /// Advances by one tick (1/50 s).
    pub fn tick(&mut self) {
        self.ticks = self.ticks.saturating_add(1);
    }

    /// Returns the audio since the last call as a WAV file. Fails if that is longer than `LONGEST_MINUTES`.
    pub fn take(&mut self) -> Result<Vec<u8>, String> {
        if self.ticks > MOST_TICKS {
            return Err(format!("more than {LONGEST_MINUTES} minutes of play have passed since the last `listen`"));
        }
        let mut wav = Cursor::new(Vec::new());
        self.mix(&mut wav).map_err(|error| error.to_string())?;
        Ok(wav.into_inner())
    }

    fn mix(&mut self, wav: &mut Cursor<Vec<u8>>) -> hound::Result<()> {
        let format = WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let mut writer = WavWriter::new(wav, format)?;
        let mut sounds = self.sounds.drain(..).peekable();
        for tick in 0..=self.ticks {
            while let Some((_, sound)) = sounds.next_if(|&(begins, _)| begins == tick) {
                self.paula.play(sound);
            }
            let frames = if tick < self.ticks { RATE / TICKS_A_SECOND } else { 0 };
            for level in (0..frames).flat_map(|_| self.paula.next_frame()) {
                writer.write_sample(level)?;
            }
        }
        self.ticks = 0;
        writer.finalize()
    }
}
