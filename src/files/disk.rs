//! Reading that cannot hang or fill the memory, and writing that cannot leave half a file.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;

/// A file that could not be used, and why.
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

/// Where this user's boards, preferences and saved games live. It need not exist yet.
pub fn data_folder() -> Option<PathBuf> {
    Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("barricadewb"))
}

/// A file's time and size, which change when it is saved.
pub type Stamp = (SystemTime, u64);

pub fn stamp(path: &Path) -> Option<Stamp> {
    let data = path.metadata().ok().filter(|data| data.is_file())?;
    Some((data.modified().ok()?, data.len()))
}

/// Up to `count` bytes from the start of a file, by which to tell its kind. Anything but an ordinary file gives none: a
/// pipe would not give them a second time.
pub fn peek(path: &Path, count: usize) -> Vec<u8> {
    let mut head = Vec::new();
    if path.is_file() {
        // Reading the whole file will report what is wrong with it.
        let _ = File::open(path).and_then(|file| file.take(count as u64).read_to_end(&mut head));
    }
    head
}

/// The whole of a file that holds at most `limit` bytes.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    if path.is_dir() {
        return Err(FileError::new(path, "this is a folder, not a file"));
    }
    let mut bytes = Vec::new();
    open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(|e| FileError::io(path, &e))?;
    if bytes.len() as u64 > limit {
        let size = if limit >= 1 << 20 { format!("{} MiB", limit >> 20) } else { format!("{} KiB", limit >> 10) };
        return Err(FileError::new(path, format!("too large: the limit is {size}")));
    }
    Ok(bytes)
}

/// Opens without waiting for a named pipe's writer, who may never come.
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

/// Replaces a file so that a crash leaves either the old contents or the new. Links and permissions are kept.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(FileError::new(path, "this is not an ordinary file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(FileError::new(path, "the file is write-protected"));
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || -> io::Result<()> {
        // Made by `File`, the draft gets an ordinary file's mode rather than a temporary file's 0600.
        let mut draft = tempfile::Builder::new().prefix(".draft-").make_in(folder, |name| File::create_new(name))?;
        draft.as_file_mut().write_all(bytes)?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_data()?;
        draft.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| FileError::io(path, &error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_over_the_limit_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write_atomically(&path, &[0; 1025]).unwrap();
        assert_eq!(read_limited(&path, 1025).unwrap().len(), 1025);
        assert_eq!(read_limited(&path, 1024).unwrap_err().cause, "too large: the limit is 1 KiB");
    }

    #[cfg(unix)]
    #[test]
    fn writing_keeps_a_link_and_the_mode_and_leaves_no_draft() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
