//! Reading files without hanging or running out of memory.

use std::fs::{File, OpenOptions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::error::{FileError, too_large};

/// Returns the data folder, which holds the user's boards, preferences and saved games. It need not exist yet.
pub fn data_folder() -> Option<PathBuf> {
    Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("barricadewb"))
}

/// Returns the last component of a path, for display.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Reads up to `count` bytes from the start of a file, to identify its format. Returns no bytes unless it is a regular
/// file, since bytes taken from a pipe could not be read again.
pub fn peek(path: &Path, count: usize) -> Vec<u8> {
    let mut head = Vec::new();
    if path.is_file() {
        // An error is ignored here, and reported later when the whole file is read.
        let _ = File::open(path).and_then(|file| file.take(count as u64).read_to_end(&mut head));
    }
    head
}

/// Reads a whole file. Fails if it is larger than `limit` bytes.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    read_within(path, limit)?.ok_or_else(|| FileError::new(path, too_large(limit)))
}

/// Reads a whole file. Returns `None` if it is larger than `limit` bytes.
pub fn read_within(path: &Path, limit: u64) -> Result<Option<Vec<u8>>, FileError> {
    if path.is_dir() {
        return Err(FileError::new(path, "this is a folder, not a file"));
    }
    let mut bytes = Vec::new();
    open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(|e| FileError::io(path, &e))?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// Opens a file for reading. Does not block on a named pipe that has no writer.
#[cfg(unix)]
fn open(path: &Path) -> io::Result<File> {
    use rustix::fs::{OFlags, fcntl_setfl};
    use std::os::unix::fs::OpenOptionsExt;

    let file = OpenOptions::new().read(true).custom_flags(OFlags::NONBLOCK.bits() as i32).open(path)?;
    fcntl_setfl(&file, OFlags::empty())?;
    Ok(file)
}

#[cfg(not(unix))]
fn open(path: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_over_the_limit_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, [0; 1025]).unwrap();
        assert_eq!(read_limited(file.path(), 1025).unwrap().len(), 1025);
        assert_eq!(read_limited(file.path(), 1024).unwrap_err().cause, "too large: the limit is 1 KiB");
    }
}
