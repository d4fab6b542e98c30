//! Noticing that a user's file has been saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Frames between two looks at the file.
const WATCH_FRAMES: u32 = 20;

/// A file's time and size, which change when it is saved.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    path: Option<PathBuf>,
    stamp: Stamp,
    frames: u32,
}

impl Watch {
    /// Without a path, nothing ever changes.
    pub fn new(path: Option<&Path>) -> Watch {
        Watch { path: path.map(Path::to_owned), stamp: stamp(path), frames: 0 }
    }

    /// Lets a frame pass, and says whether the file has changed.
    pub fn tick(&mut self) -> bool {
        self.frames = (self.frames + 1) % WATCH_FRAMES;
        self.frames == 0 && std::mem::replace(&mut self.stamp, stamp(self.path.as_deref())) != self.stamp
    }
}

fn stamp(path: Option<&Path>) -> Stamp {
    let data = path?.metadata().ok().filter(|data| data.is_file())?;
    Some((data.modified().ok()?, data.len()))
}
