//! Noticing that a user's file has been saved.

use std::path::{Path, PathBuf};

use crate::files::{Stamp, stamp};

/// Frames between two looks at the file.
const WATCH_FRAMES: u32 = 20;

pub struct Watch {
    path: Option<PathBuf>,
    stamp: Option<Stamp>,
    frames: u32,
}

impl Watch {
    /// Without a path, nothing ever changes.
    pub fn new(path: Option<&Path>) -> Watch {
        Watch { path: path.map(Path::to_owned), stamp: path.and_then(stamp), frames: 0 }
    }

    /// Lets a frame pass, and says whether the file has changed.
    pub fn tick(&mut self) -> bool {
        self.frames = (self.frames + 1) % WATCH_FRAMES;
        self.frames == 0 && std::mem::replace(&mut self.stamp, self.path.as_deref().and_then(stamp)) != self.stamp
    }
}
