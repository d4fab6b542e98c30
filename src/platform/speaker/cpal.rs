//! Sound output on Windows and macOS, through the default device of `cpal`.

use std::error::Error;
use std::sync::mpsc;
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::{LINGER, Sounds};
use crate::audio::{Paula, Sound};

/// How long the stream keeps running after a sound starts. This is longer than any cue.
const RINGING: Duration = Duration::from_secs(4);

pub fn play_until_idle(first: Sound, sounds: &Sounds) -> Result<(), Box<dyn Error>> {
    let mut next = Some(first);
    while let Some(sound) = next {
        next = play_on_default_device(sound, sounds)?;
    }
    Ok(())
}

/// Returns whether an error is fatal. A stream survives a glitch, and follows the default device by itself.
fn ends_stream(error: &cpal::Error) -> bool {
    !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied)
}

/// Plays sounds until none arrives for a while. If the stream fails, returns the sound that is still to be played.
fn play_on_default_device(first: Sound, sounds: &Sounds) -> Result<Option<Sound>, Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("no device")?;
    let config: cpal::StreamConfig = device.default_output_config()?.into();
    let (mut paula, speakers) = (Paula::new(config.sample_rate), usize::from(config.channels).max(1));
    let ((to_mixer, inbox), (report, failures)) = (mpsc::channel(), mpsc::channel());
    let mix = move |levels: &mut [f32], _: &cpal::OutputCallbackInfo| {
        inbox.try_iter().for_each(|sound| paula.play(sound));
        levels.fill(0.0);
        for frame in levels.chunks_mut(speakers) {
            for (side, level) in paula.next_frame().into_iter().enumerate() {
                frame[side % frame.len()] += f32::from(level) / 32768.0 / if speakers == 1 { 2.0 } else { 1.0 };
            }
        }
    };
    let stream = device.build_output_stream(config, mix, move |error| drop(report.send(error)), None)?;
    let mut next = Some(first);
    while let Some(sound) = next {
        to_mixer.send(sound)?;
        stream.play()?;
        next = sounds.next(RINGING);
        if next.is_none() {
            // If pausing fails, the stream has already reported the reason to its error callback.
            let _ = stream.pause();
            next = sounds.next(LINGER);
        }
        if failures.try_iter().any(|error| ends_stream(&error)) {
            break;
        }
    }
    Ok(next)
}
