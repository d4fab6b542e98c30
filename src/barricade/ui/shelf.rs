//! The boards that the lobby offers, reloaded whenever their file changes.

use crate::barricade::boards::{self, Collection, Entry};
use crate::barricade::rules::Board;
use crate::engine::{Watch, Workers};
use crate::files::{FileError, Stamp};

/// The result of loading a Boards file.
pub type Found = Result<Collection, FileError>;

/// The loaded boards, the selection among them, and a watcher for their file.
pub struct BoardList {
    pub collection: Collection,
    /// An index into the collection's entries, of which there is at least one.
    pub selected: usize,
    /// The reason why reloading the file failed. The boards from the last successful load stay in use.
    pub error: Option<String>,
    watch: Option<Watch<Found>>,
}

impl BoardList {
    /// Creates a shelf, and selects the first board called `name`, or else the first playable one.
    pub fn new(collection: Collection, stamp: Option<Stamp>, name: Option<&str>) -> BoardList {
        let entries = &collection.entries;
        let named = entries.iter().position(|entry| Some(entry.name.as_str()) == name);
        let selected = named.or_else(|| entries.iter().position(|entry| entry.board.is_some())).unwrap_or(0);
        let watch = collection.origin.path().map(|path| Watch::new(path, stamp, boards::load));
        BoardList { watch, collection, selected, error: None }
    }

    pub fn entry(&self) -> &Entry {
        &self.collection.entries[self.selected]
    }

    pub fn board(&self) -> Option<&Board> {
        self.entry().board.as_ref()
    }

    /// Selects the board of the printed Malefiz game. If this shelf lacks it, switches to the built-in boards and
    /// returns the old shelf.
    pub fn select_printed_board(&mut self) -> Option<BoardList> {
        let printed = BoardList::new(boards::built_in(), None, Some(boards::PRINTED));
        let is_printed = |entry: &Entry| entry.board.as_ref().map(Board::layout) == printed.board().map(Board::layout);
        let Some(index) = self.collection.entries.iter().position(is_printed) else {
            return Some(std::mem::replace(self, printed));
        };
        self.selected = index;
        None
    }

    /// Polls the file's watcher, once per frame. Returns whether the file has changed.
    pub fn watch(&mut self, workers: &Workers) -> bool {
        let Some(found) = self.watch.as_mut().and_then(|watch| watch.tick(workers)) else { return false };
        match found {
            Ok(collection) => {
                // Keep the selection on the board of the same name or, if it was renamed, at the same index.
                let named = |entry: &Entry| entry.name == self.entry().name;
                if !collection.entries.get(self.selected).is_some_and(named) {
                    let same_place = self.selected.min(collection.entries.len() - 1);
                    self.selected = collection.entries.iter().position(named).unwrap_or(same_place);
                }
                (self.collection, self.error) = (collection, None);
            }
            Err(error) => self.error = Some(error.cause),
        }
        true
    }
}
