//! Advisory file locks between copies of the program. A lock is released even if the program crashes.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use same_file::Handle;

use super::FileError;

/// An exclusive lock on a path. It is held on a separate `.lock` file, since every write replaces the file itself.
#[derive(Debug)]
pub struct Lock {
    file: File,
    /// The path of the lock file, if it is to be removed when the lock is dropped.
    temporary: Option<PathBuf>,
}

impl Lock {
    /// Returns whether a running program has locked `path`. Unlike [`Lock::claim`], this creates no lock file.
    pub fn is_held(path: &Path) -> bool {
        File::open(path.with_extension("lock"))
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Locks `path` without waiting. Returns `None` if it is already locked.
    pub fn claim(path: &Path) -> Result<Option<Lock>, FileError> {
        // Windows refuses to lock a file that is open only for appending.
        let opened = File::options().write(true).create(true).truncate(false).open(path.with_extension("lock"));
        let file = opened.map_err(|error| FileError::io(path, &error))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Lock { file, temporary: None })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(FileError::io(path, &error)),
        }
    }

    /// Locks `path` as [`Lock::claim`] does, but removes the lock file when the lock is dropped.
    pub fn claim_temporary(path: &Path) -> Result<Option<Lock>, FileError> {
        let own_path = path.with_extension("lock");
        while let Some(mut lock) = Lock::claim(path)? {
            // The previous holder may have removed the lock file after we opened it and before we locked it.
            let locked = lock.file.try_clone().and_then(Handle::from_file).map_err(|e| FileError::io(path, &e))?;
            if Handle::from_path(&own_path).is_ok_and(|named| named == locked) {
                lock.temporary = Some(own_path);
                return Ok(Some(lock));
            }
        }
        Ok(None)
    }

    /// Locks a file that others lock only briefly, retrying for about five seconds. Returns `None` if locking is not
    /// possible, as on a file system without locks.
    pub fn wait_for(path: &Path) -> Result<Option<Lock>, FileError> {
        const TRIES: usize = 500;
        for _ in 0..TRIES {
            match Lock::claim(path) {
                Ok(None) => thread::sleep(Duration::from_millis(10)),
                Ok(lock) => return Ok(lock),
                Err(_) => return Ok(None),
            }
        }
        Err(FileError::new(path, "another copy of the program is writing it"))
    }

    /// Locks the first of `names` that is neither locked nor an existing file. The iterator must be endless.
    pub fn claim_new(names: impl Iterator<Item = PathBuf>) -> Result<(PathBuf, Lock), FileError> {
        for path in names {
            if let Some(lock) = Lock::claim(&path)?
                && !path.exists()
            {
                return Ok((path, lock));
            }
        }
        unreachable!("the names are endless")
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(path) = &self.temporary {
            // Failure is harmless: a leftover lock file is not locked.
            let _ = fs::remove_file(path);
        }
        // Closing the file would not release the lock while an outside player that is being spawned shares the handle.
        let _ = self.file.unlock();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::fs::{OFlags, fcntl_getfl};

    use super::*;

    #[test]
    fn the_locked_file_is_opened_in_a_way_that_windows_can_lock() {
        let folder = tempfile::tempdir().unwrap();
        let Lock { file, .. } = &Lock::claim(&folder.path().join("game")).unwrap().unwrap();
        assert!(!fcntl_getfl(file).unwrap().contains(OFlags::APPEND));
    }
}
