//! Sound output. An audio thread starts with the first sound, and sleeps whenever there is nothing to play.

#[cfg(any(windows, target_os = "macos"))]
#[path = "cpal.rs"]
mod device;
#[cfg(all(unix, not(target_os = "macos")))]
#[path = "pulse.rs"]
mod device;
#[cfg(all(unix, not(target_os = "macos")))]
mod sockets;

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::audio::Sound;

/// The idle time after which the device is released. With a shorter time, the device would have to wake up for every
/// move, which delays the sound.
const LINGER: Duration = Duration::from_secs(60);

/// The delay before retrying a device that has failed.
const RETRY: Duration = Duration::from_secs(3);

/// The longest time that a sound may be queued. An older one is dropped, as it would be out of step with the picture.
const STALE: Duration = Duration::from_millis(250);

/// A handle that sends sounds to the audio thread.
#[derive(Default)]
pub struct Speaker {
    thread: Option<SyncSender<(Instant, Sound)>>,
}

impl Speaker {
    /// Queues a sound. Never blocks, and reports no error if there is no device.
    pub fn play(&mut self, sound: Sound) {
        let thread = self.thread.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::sync_channel(32);
            thread::spawn(move || serve(&Sounds(receiver)));
            sender
        });
        let _ = thread.try_send((Instant::now(), sound));
    }
}

/// The audio thread's end of the sound queue.
struct Sounds(Receiver<(Instant, Sound)>);

impl Sounds {
    /// Returns the next sound that is not stale, or `None` if none arrives within the timeout `patience`.
    fn next(&self, patience: Duration) -> Option<Sound> {
        loop {
            let (asked, sound) = self.0.recv_timeout(patience).ok()?;
            if asked.elapsed() < STALE {
                return Some(sound);
            }
        }
    }
}

fn serve(sounds: &Sounds) {
    while let Some(first) = sounds.next(Duration::MAX) {
        if device::play_until_idle(first, sounds).is_err() {
            thread::sleep(RETRY);
        }
    }
}
