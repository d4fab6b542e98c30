//! Atomic writes, which never leave a partly written file.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{iter, thread};

use parking_lot::Mutex;
use tempfile::NamedTempFile;

use super::FileError;

/// The name prefix of a file that is still being written. It is distinctive enough not to match a user's file.
const UNFINISHED: &str = ".barricadewb-unfinished-";
const MOST_LINKS: usize = 40;
/// The delays between retries of a rename on Windows, in milliseconds.
const WINDOWS_PAUSES: [u64; 5] = [10, 30, 100, 300, 600];

/// New contents for a file, already written to a temporary file but not yet committed. Dropping a `Replacement` leaves
/// the original file unchanged.
pub struct Replacement<'a> {
    path: &'a Path,
    bytes: &'a [u8],
    /// The path after following symbolic links.
    target: PathBuf,
    new: NamedTempFile,
    /// The existing file, if it has hard links and so must be overwritten in place.
    linked: Option<File>,
}

impl<'a> Replacement<'a> {
    /// Writes the temporary file. Foreseeable errors occur here: a protected file, a missing folder or a full disk.
    pub fn prepare(path: &'a Path, bytes: &'a [u8]) -> Result<Self, FileError> {
        let failed = |error| FileError::io(path, &error);
        let target = behind_links(path).map_err(failed)?;
        let old = fs::metadata(&target).ok();
        let mut linked = None;
        if let Some(old) = &old {
            if !old.is_file() {
                return Err(FileError::new(path, "this is not an ordinary file"));
            }
            if old.permissions().readonly() {
                return Err(FileError::new(path, "the file is write-protected"));
            }
            // Opening the file checks its own write permission. A rename would check only the folder's.
            let file = File::options().write(true).open(&target).map_err(failed)?;
            linked = has_other_names(old).then_some(file);
        }
        let new = unfinished_beside(&target, bytes).map_err(failed)?;
        if let Some(old) = old {
            new.as_file().set_permissions(old.permissions()).map_err(failed)?;
        }
        Ok(Replacement { path, bytes, target, new, linked })
    }

    pub fn commit(self) -> Result<(), FileError> {
        let Replacement { path, bytes, target, new, linked } = self;
        let done = match linked {
            Some(mut file) => {
                // The temporary file proved that there is enough space. Deleting it frees that space for this write.
                drop(new);
                file.write_all(bytes).and_then(|()| file.set_len(bytes.len() as u64)).and_then(|()| file.sync_data())
            }
            None => put_in_place(&new, &target),
        };
        done.map_err(|error| FileError::io(path, &error))
    }
}

/// Replaces a file so that a crash leaves either the old contents or the new. Links and permissions are kept. A file
/// with hard links is the exception: it has to be overwritten in place, which is not atomic.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    Replacement::prepare(path, bytes)?.commit()
}

/// Atomically writes a file that only the user can read, for storing a secret.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        #[cfg(test)]
        fail_if_marked_full(path)?;
        fs::create_dir_all(folder_of(path))?;
        // `tempfile` creates the file with private permissions, so others can never read it.
        let mut new = tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(folder_of(path))?;
        let _ = new.as_file().lock();
        new.write_all(bytes).and_then(|()| new.as_file().sync_data())?;
        put_in_place(&new, path)
    };
    write().map_err(|error| FileError::io(path, &error))
}

/// Atomically creates a file. Returns `false`, and changes nothing, if the name is already taken.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<bool, FileError> {
    let new = unfinished_beside(path, bytes).map_err(|error| FileError::io(path, &error))?;
    match new.persist_noclobber(path) {
        Ok(_) => Ok(true),
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(failure) => Err(FileError::io(path, &failure.error)),
    }
}

/// Returns endless candidate names for a new file: `game.txt`, `game-2.txt`, `game-3.txt` and so on.
pub fn names_to_try(folder: &Path, stem: &str, extension: &str) -> impl Iterator<Item = PathBuf> {
    let suffixes = iter::once(String::new()).chain((2_u64..).map(|nth| format!("-{nth}")));
    suffixes.map(move |suffix| folder.join(format!("{stem}{suffix}.{extension}")))
}

/// Renames a file to end in `.damaged`, without replacing an earlier such file. Returns whether that succeeded.
pub(super) fn set_aside(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let free = names_to_try(folder_of(path), &stem, "damaged").find(|name| !name.exists());
    free.is_some_and(|name| fs::rename(path, name).is_ok())
}

fn put_in_place(new: &NamedTempFile, target: &Path) -> io::Result<()> {
    if cfg!(windows) {
        // On Windows a lock also blocks readers, and the rename fails while a virus scanner has either file open.
        let _ = new.as_file().unlock();
        for pause in WINDOWS_PAUSES {
            if fs::rename(new, target).is_ok() {
                return Ok(());
            }
            thread::sleep(Duration::from_millis(pause));
        }
    }
    fs::rename(new, target)
}

/// Follows symbolic links. Unlike `canonicalize`, this also follows a link whose target does not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(link) => path = folder_of(&path).join(link),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("too many symbolic links"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(unix)]
fn has_other_names(file: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &fs::Metadata) -> bool {
    false
}

fn unfinished_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let folder = folder_of(path);
    // Tests run in the checkout and some press random keys, so they may write only to the temporary folder.
    #[cfg(test)]
    assert!(folder.starts_with(std::env::temp_dir()), "a test tried to write {}", path.display());
    #[cfg(test)]
    fail_if_marked_full(path)?;
    if SWEPT.lock().insert(folder.into()) {
        sweep(folder);
    }
    loop {
        // Creating the file through `File` gives it the usual permissions rather than a temporary file's 0600.
        let mut new = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |name| File::create_new(name))?;
        // The lock stops another process's `sweep` from deleting the file. A file system without locks is never swept.
        let _ = new.as_file().lock();
        // A sweep may have deleted the file just before it was locked. In that case, try again.
        if new.path().exists() {
            new.as_file_mut().write_all(bytes)?;
            new.as_file().sync_data()?;
            return Ok(new);
        }
    }
}

/// A marker file name for tests: writes to a folder that contains this file fail as if the disk were full.
#[cfg(test)]
pub const FULL_DISK: &str = "disk-is-full";

#[cfg(test)]
fn fail_if_marked_full(path: &Path) -> io::Result<()> {
    if path.ancestors().any(|folder| folder.join(FULL_DISK).exists()) {
        Err(ErrorKind::StorageFull.into())
    } else {
        Ok(())
    }
}

/// Deletes the unfinished temporary files that a killed program has left in a folder.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().as_encoded_bytes().starts_with(UNFINISHED.as_bytes());
        if is_ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            // A file that cannot be deleted is harmless.
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn names(folder: &Path) -> BTreeSet<String> {
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    #[test]
    fn links_of_every_kind_and_the_mode_are_kept_and_nothing_is_left_over() {
        let folder = tempfile::tempdir().unwrap();
        let [file, soft, hard] = ["file", "soft", "hard"].map(|name| folder.path().join(name));
        symlink("file", &soft).unwrap();
        write_atomically(&soft, b"through a dangling link").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&soft, b"through a link").unwrap();
        fs::hard_link(&file, &hard).unwrap();
        write_atomically(&hard, b"new").unwrap();
        assert!(soft.is_symlink() && [&file, &soft, &hard].iter().all(|path| fs::read(path).unwrap() == b"new"));
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(names(folder.path()).len(), 3);
    }

    #[test]
    fn a_circle_of_links_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        symlink("link", folder.path().join("link")).unwrap();
        assert_eq!(write_atomically(&folder.path().join("link"), b"").unwrap_err().cause, "too many symbolic links");
    }

    #[test]
    fn what_a_killed_program_left_is_swept_up_but_not_what_another_is_writing_nor_the_users() {
        let folder = tempfile::tempdir().unwrap();
        for name in [format!("{UNFINISHED}dead"), format!("{UNFINISHED}live"), ".draft-letter".into()] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let live = File::open(folder.path().join(format!("{UNFINISHED}live"))).unwrap();
        live.lock().unwrap();
        assert!(write_new(&folder.path().join("game"), b"").unwrap());
        assert_eq!(names(folder.path()), [format!("{UNFINISHED}live"), ".draft-letter".into(), "game".into()].into());
    }
}
