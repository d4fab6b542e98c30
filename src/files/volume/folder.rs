//! The host's own files, by their ordinary paths.

use std::fs;
use std::path::Path;

use super::{Entry, Listing, Volume};
use crate::files::read_limited;

pub struct Folder;

impl Volume for Folder {
    /// Names that begin with a dot are hidden.
    fn list(&self, drawer: &Path) -> Result<Listing, String> {
        let listing = fs::read_dir(drawer).map_err(|error| error.kind().to_string())?;
        let shown = listing.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let entry = |found: fs::DirEntry| {
            let size = match fs::metadata(found.path()) {
                Ok(data) if data.is_dir() => None,
                Ok(data) => Some(data.len()),
                Err(_) => Some(0),
            };
            Entry { name: found.file_name().to_string_lossy().into(), path: found.path(), size }
        };
        Ok(Listing::of(shown.map(entry).collect()))
    }

    fn read(&self, file: &Path, limit: u64) -> Result<Vec<u8>, String> {
        read_limited(file, limit).map_err(|error| error.cause)
    }
}
