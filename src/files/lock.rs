//! A claim on a file that other copies of the program respect, and that ends however the program does.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use same_file::Handle;

use super::FileError;

/// The lock is on a file beside the one claimed, since that one is replaced whenever it is written.
#[derive(Debug)]
pub struct Lock {
    file: File,
    /// The lock's own file, if that is to be removed afterwards.
    temporary: Option<PathBuf>,
}

impl Lock {
    /// Whether a running program has the file. Unlike a claim, asking leaves nothing behind.
    pub fn is_held(path: &Path) -> bool {
        File::open(path.with_extension("lock"))
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// `None` if a running program has the file.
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

    /// Like [`Lock::claim`], but the lock's file is removed when the claim ends.
    pub fn claim_temporary(path: &Path) -> Result<Option<Lock>, FileError> {
        let own_path = path.with_extension("lock");
        while let Some(mut lock) = Lock::claim(path)? {
            // The last holder may have removed the file between our opening and locking it.
            let locked = lock.file.try_clone().and_then(Handle::from_file).map_err(|e| FileError::io(path, &e))?;
            if Handle::from_path(&own_path).is_ok_and(|named| named == locked) {
                lock.temporary = Some(own_path);
                return Ok(Some(lock));
            }
        }
        Ok(None)
    }

    /// Waits a few seconds for a file that others claim only for a moment. `None` if its disk has no locks.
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

    /// Claims the first of an endless series of `names` that neither a file nor a running program has.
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
            // A file that stays behind locks nothing.
            let _ = fs::remove_file(path);
        }
        // Closing alone would not do while an outside player that is being started shares the file.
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
