//! The sound device. A thread of its own starts with the first sound, and sleeps whenever there is none.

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

/// After so long a silence the device is let go. A shorter wait would have it wake up for every move, and be late.
const LINGER: Duration = Duration::from_secs(60);

/// A device that has failed is not tried again sooner.
const RETRY: Duration = Duration::from_secs(3);

/// A sound that has waited longer than this no longer belongs to the picture.
const STALE: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Speaker {
    thread: Option<SyncSender<(Instant, Sound)>>,
}

impl Speaker {
    /// It never waits, and says nothing if there is no device.
    pub fn play(&mut self, sound: Sound) {
        let thread = self.thread.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::sync_channel(32);
            thread::spawn(move || serve(&Sounds(receiver)));
            sender
        });
        let _ = thread.try_send((Instant::now(), sound));
    }
}

/// The thread's side.
struct Sounds(Receiver<(Instant, Sound)>);

impl Sounds {
    /// The next that comes within `patience`.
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
