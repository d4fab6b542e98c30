//! Where files are: in a folder, or in an archive. A volume is only ever read.

mod folder;
mod lha;

use std::path::{Path, PathBuf};

pub use folder::Folder;

use super::{FileError, peek, read_limited};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    /// Kept apart from `name`, which cannot hold every name that a disk can.
    pub path: PathBuf,
    /// `None` for a drawer.
    pub size: Option<u64>,
}

/// The start of what a drawer holds: its drawers and then its files, each by name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// How many more there are.
    pub unlisted: usize,
}

impl Listing {
    pub const MOST_ENTRIES: usize = 10_000;

    fn of(mut entries: Vec<Entry>) -> Listing {
        entries.sort_by_cached_key(|entry| (entry.size.is_some(), entry.name.to_lowercase(), entry.path.clone()));
        let unlisted = entries.len().saturating_sub(Listing::MOST_ENTRIES);
        entries.truncate(Listing::MOST_ENTRIES);
        Listing { entries, unlisted }
    }
}

/// Errors are causes, without the volume's or the file's name.
pub trait Volume {
    fn list(&self, drawer: &Path) -> Result<Listing, String>;

    /// The whole of a file that holds at most `limit` bytes.
    fn read(&self, file: &Path, limit: u64) -> Result<Vec<u8>, String>;

    /// What could not be listed, if anything.
    fn damage(&self) -> Option<&str> {
        None
    }
}

/// Whether a file that begins with these bytes is a volume.
pub fn is_volume(start: &[u8]) -> bool {
    lha::is_lha(start)
}

/// The volume in the file at `path`, if it is one.
pub fn open(path: &Path) -> Result<Option<Box<dyn Volume>>, FileError> {
    if !is_volume(&peek(path, lha::SIGNATURE)) {
        return Ok(None);
    }
    Ok(Some(Box::new(lha::Archive::new(read_limited(path, lha::SIZE_LIMIT)?))))
}

/// The files in any drawer that have one of these `names` in any letter case, those nearest the top first.
pub fn find(volume: &dyn Volume, names: &[&str]) -> Vec<PathBuf> {
    let (mut drawers, mut found) = (std::collections::VecDeque::from([PathBuf::new()]), Vec::new());
    while let Some(drawer) = drawers.pop_front() {
        for entry in volume.list(&drawer).unwrap_or_default().entries {
            match entry.size {
                None => drawers.push_back(entry.path),
                Some(_) if names.iter().any(|name| name.eq_ignore_ascii_case(&entry.name)) => found.push(entry.path),
                Some(_) => {}
            }
        }
    }
    found
}
