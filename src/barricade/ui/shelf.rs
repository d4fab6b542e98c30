//! The boards on offer, kept in step with their file.

use std::time::SystemTime;

use crate::barricade::boards::{self, Collection, Entry};
use crate::barricade::rules::Board;

/// Frames between two looks at the file.
const WATCH_FRAMES: u32 = 20;

/// A file's time and size, which change when it is saved.
type Stamp = Option<(SystemTime, u64)>;

pub struct Shelf {
    pub collection: Collection,
    /// An index into the collection's entries, of which there is at least one.
    pub selected: usize,
    /// Why the file, as it now is, cannot be read. The boards are those that it had before.
    pub trouble: Option<String>,
    stamp: Stamp,
    frames: u32,
}

impl Shelf {
    /// Selects the first board called `name`, or else the first that can be played.
    pub fn new(collection: Collection, name: Option<&str>) -> Shelf {
        let entries = &collection.entries;
        let named = entries.iter().position(|entry| Some(entry.name.as_str()) == name);
        let selected = named.or_else(|| entries.iter().position(|entry| entry.board.is_some())).unwrap_or(0);
        Shelf { stamp: stamp(&collection), collection, selected, trouble: None, frames: 0 }
    }

    pub fn entry(&self) -> &Entry {
        &self.collection.entries[self.selected]
    }

    pub fn board(&self) -> Option<&Board> {
        self.entry().board.as_ref()
    }

    /// Lets a frame pass, and says whether the file has changed.
    pub fn watch(&mut self) -> bool {
        self.frames = (self.frames + 1) % WATCH_FRAMES;
        let Some(path) = self.collection.origin.path().filter(|_| self.frames == 0) else { return false };
        let now = stamp(&self.collection);
        if now == self.stamp {
            return false;
        }
        match boards::load(path) {
            Ok(collection) => {
                // A board keeps the selection if it moves, and its place does if it is renamed.
                let named = |entry: &Entry| entry.name == self.entry().name;
                let stayed = collection.entries.get(self.selected).is_some_and(named);
                let moved = collection.entries.iter().position(named).filter(|_| !stayed);
                self.selected = moved.unwrap_or(self.selected.min(collection.entries.len() - 1));
                (self.collection, self.trouble) = (collection, None);
            }
            Err(error) => self.trouble = Some(error.cause),
        }
        self.stamp = now;
        true
    }
}

fn stamp(collection: &Collection) -> Stamp {
    let data = collection.origin.path()?.metadata().ok().filter(|data| data.is_file())?;
    Some((data.modified().ok()?, data.len()))
}
