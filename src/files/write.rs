//! Writing that cannot leave half a file.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{iter, thread};

use parking_lot::Mutex;
use tempfile::NamedTempFile;

use super::FileError;

/// How the name of a file that is still being written begins. Nobody else would choose it.
const UNFINISHED: &str = ".barricadewb-unfinished-";
const MOST_LINKS: usize = 40;
/// In milliseconds.
const WINDOWS_PAUSES: [u64; 5] = [10, 30, 100, 300, 600];

/// New contents that are safely on the disk, and have yet to take a file's place. Dropping them changes nothing.
pub struct Replacement<'a> {
    path: &'a Path,
    bytes: &'a [u8],
    /// Where symbolic links lead.
    target: PathBuf,
    new: NamedTempFile,
    /// The old file, if it has other names that must see the change as well.
    linked: Option<File>,
}

impl<'a> Replacement<'a> {
    /// Fails for every reason that can be foreseen: a protected file, a missing folder, a full disk.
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
            // Renaming would ask only whether the folder may be written.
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
                // The copy has shown that there is room, and now makes way.
                drop(new);
                file.write_all(bytes).and_then(|()| file.set_len(bytes.len() as u64)).and_then(|()| file.sync_data())
            }
            None => put_in_place(&new, &target),
        };
        done.map_err(|error| FileError::io(path, &error))
    }
}

/// Replaces a file so that a crash leaves either the old contents or the new. Links and permissions are kept; a file
/// with hard links can only be overwritten in place.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    Replacement::prepare(path, bytes)?.commit()
}

/// Writes a secret, which only the user can read.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        #[cfg(test)]
        fail_if_marked_full(path)?;
        fs::create_dir_all(folder_of(path))?;
        // A temporary file is private from the start.
        let mut new = tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(folder_of(path))?;
        let _ = new.as_file().lock();
        new.write_all(bytes).and_then(|()| new.as_file().sync_data())?;
        put_in_place(&new, path)
    };
    write().map_err(|error| FileError::io(path, &error))
}

/// Writes a whole file or none, and says whether the name was free.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<bool, FileError> {
    let new = unfinished_beside(path, bytes).map_err(|error| FileError::io(path, &error))?;
    match new.persist_noclobber(path) {
        Ok(_) => Ok(true),
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(failure) => Err(FileError::io(path, &failure.error)),
    }
}

/// Names to try for a file that must replace no other: `game.txt`, `game-2.txt`, `game-3.txt` and so on.
pub fn names_to_try(folder: &Path, stem: &str, extension: &str) -> impl Iterator<Item = PathBuf> {
    let suffixes = iter::once(String::new()).chain((2_u64..).map(|nth| format!("-{nth}")));
    suffixes.map(move |suffix| folder.join(format!("{stem}{suffix}.{extension}")))
}

/// Renames a file to end in `.damaged`, beside any that was set aside before it. It says whether it could.
pub(super) fn set_aside(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let free = names_to_try(folder_of(path), &stem, "damaged").find(|name| !name.exists());
    free.is_some_and(|name| fs::rename(path, name).is_ok())
}

fn put_in_place(new: &NamedTempFile, target: &Path) -> io::Result<()> {
    if cfg!(windows) {
        // There a lock keeps readers out too, and a virus scanner that looks at either file forbids the renaming.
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

/// Unlike `canonicalize`, it also follows a link to a file that is not there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(link) => path = folder_of(&path).join(link),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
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
    // Tests run in the checkout and some press keys at random, so they get no further than this.
    #[cfg(test)]
    assert!(folder.starts_with(std::env::temp_dir()), "a test tried to write {}", path.display());
    #[cfg(test)]
    fail_if_marked_full(path)?;
    if SWEPT.lock().insert(folder.into()) {
        sweep(folder);
    }
    loop {
        // Made by `File`, it gets an ordinary file's mode rather than a temporary file's 0600.
        let mut new = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |name| File::create_new(name))?;
        // The lock tells another copy's sweep that the file is in use. Some disks have no locks, and are not swept.
        let _ = new.as_file().lock();
        // Such a sweep may have come just before the lock.
        if new.path().exists() {
            new.as_file_mut().write_all(bytes)?;
            new.as_file().sync_data()?;
            return Ok(new);
        }
    }
}

/// A test fills the disk of a folder by putting a file of this name into it.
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

/// Removes the files that a killed program has left unfinished in a folder.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().as_encoded_bytes().starts_with(UNFINISHED.as_bytes());
        if is_ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            // What cannot be removed does no harm.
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
        assert_eq!(write_atomically(&folder.path().join("link"), b"").unwrap_err().cause, "its links lead in a circle");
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
