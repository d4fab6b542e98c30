//! A file that could not be used, and why.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: String,
}

impl FileError {
    pub fn new(path: &Path, cause: impl Into<String>) -> Self {
        FileError { path: path.into(), cause: cause.into() }
    }

    /// The system's words for `error`, without its number.
    pub fn io(path: &Path, error: &io::Error) -> Self {
        let words = error.to_string();
        FileError::new(path, words.split(" (os error").next().unwrap_or(&words))
    }
}

/// Why a file of more than `limit` bytes is refused.
pub fn too_large(limit: u64) -> String {
    let (shift, unit) =
        [(30, "GiB"), (20, "MiB")].into_iter().find(|(shift, _)| limit >> shift > 0).unwrap_or((10, "KiB"));
    format!("too large: the limit is {} {unit}", limit >> shift)
}
