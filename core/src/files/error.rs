//! The error type for file operations.

use std::io;
use std::path::{Path, PathBuf};

/// A failed file operation: the file's path, and a cause that can be shown to the user.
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

    /// Converts an I/O error, keeping the operating system's message but not its `(os error N)` suffix.
    pub fn io(path: &Path, error: &io::Error) -> Self {
        let words = error.to_string();
        FileError::new(path, words.split(" (os error").next().unwrap_or(&words))
    }
}

/// Returns the error message for a file that is larger than `limit` bytes.
pub fn too_large(limit: u64) -> String {
    let (shift, unit) =
        [(30, "GiB"), (20, "MiB")].into_iter().find(|(shift, _)| limit >> shift > 0).unwrap_or((10, "KiB"));
    format!("too large: the limit is {} {unit}", limit >> shift)
}
