//! Disk images and archives, which are only ever read.
//!
//! A path may lead into one, and on into another: `cd.iso/game/Barricade.lha/Boards`. What follows the image's own name
//! never reaches the host's file system, where an Amiga's names could mean anything.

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
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod tree;
mod zip;

use std::path::PathBuf;

pub use format::{is_volume, may_be_volume};
pub use path::{Place, Sort, Stamp, exists, host_file, list, read, sort_of, stamp};
pub use search::{Finds, find};
use source::Source;
use spool::Allowance;
use tree::Tree;

/// Images are read where they lie, so this is more than a DVD or any Amiga's hard disk.
const SIZE_LIMIT: u64 = 16 << 30;
/// The most that is unpacked for one file, or for one search. A CD in a zip file fits.
const UNPACKED_LIMIT: u64 = 1 << 30;
/// How many images may lie one inside the other.
const MOST_NESTED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Floppy,
    HardDisk,
    /// A hard disk, each of whose top drawers is a partition.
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

/// In bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub used: u64,
    pub free: u64,
}

/// A format's way to the contents of its files. Errors are causes, without the volume's name.
trait Contents: Send + Sync {
    /// `place` is what the format told the tree.
    fn extract(&self, place: u64, size: u64, name: &str, allowance: &mut Allowance) -> Result<Source, String>;

    /// Of each partition. A medium without any is full.
    fn usage(&self, _partition: usize) -> Option<Usage> {
        None
    }
}

struct Volume {
    /// An archive has none of its own.
    name: Option<String>,
    medium: Medium,
    tree: Tree,
    contents: Box<dyn Contents>,
}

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
