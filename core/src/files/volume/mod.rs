//! Read-only access to volumes: disk images and archives.
//!
//! A path may lead into a volume, and on into a nested one: `cd.iso/game/Barricade.lha/Boards`. The components after
//! the image's name are never resolved in the native file system, where an Amiga name could have a special meaning.

mod affs;
mod block;
mod dms;
mod format;
mod iso;
mod lha;
mod partitions;
mod path;
mod rock_ridge;
mod search;
mod sector;
mod source;
mod spool;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod tree;
mod zip;

use std::path::PathBuf;

pub use format::{is_volume, may_be_volume};
pub use path::{PathKind, Place, Stamp, exists, list, native_file, path_kind, read, stamp};
pub use search::{Finds, find};
use source::Source;
use spool::Allowance;
use tree::Tree;

/// The size limit for an image. Images are read in place, so it can exceed a DVD or any Amiga hard disk.
const SIZE_LIMIT: u64 = 16 << 30;
/// The most bytes that are unpacked for one file or one search. It is enough for a zipped CD image.
const UNPACKED_LIMIT: u64 = 1 << 30;
/// The maximum nesting depth of volumes.
const MOST_NESTED: usize = 5;

/// The kind of storage that a volume represents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Floppy,
    HardDisk,
    /// A partitioned hard disk. Each top-level drawer is a partition.
    Partitions,
    Cd,
    Archive,
}

impl Medium {
    fn noun(self) -> &'static str {
        match self {
            Medium::Floppy | Medium::HardDisk | Medium::Partitions => "disk",
            Medium::Cd => "CD",
            Medium::Archive => "archive",
        }
    }
}

/// The used and free space of a volume, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub used: u64,
    pub free: u64,
}

/// Format-specific access to the data of a volume's files. Error messages do not include the volume's name.
trait Contents: Send + Sync {
    /// Extracts a file. `place` is the format-specific location that was stored in the tree.
    fn extract(&self, place: u64, size: u64, name: &str, allowance: &mut Allowance) -> Result<Source, String>;

    /// Returns the usage of a partition. `None`, for a medium without partitions, makes the volume count as full.
    fn usage(&self, _partition: usize) -> Option<Usage> {
        None
    }
}

struct Volume {
    /// The volume's own name. An archive has none.
    name: Option<String>,
    medium: Medium,
    tree: Tree,
    contents: Box<dyn Contents>,
}

/// A file or a drawer in a [`Listing`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    /// The full path. It is stored separately because `name` cannot represent every native file name.
    pub path: PathBuf,
    /// The size in bytes, or `None` for a drawer.
    pub size: Option<u64>,
}

/// The first entries of a drawer: drawers before files, each sorted by name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// The number of entries left out because of [`Listing::MOST_ENTRIES`].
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
