//! Keeping the editor's draft up to date, from the disk thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::barricade::boards::{Contents, DraftFile};
use crate::engine::{Job, Workers};
use crate::files::FileError;

pub struct Drafting {
    shared: Arc<Shared>,
    last: Option<Job<Result<(), FileError>>>,
}

struct Shared {
    data_folder: PathBuf,
    /// What the draft is to hold next; `Some(None)` if nothing is unsaved. A later wish replaces an earlier one, so
    /// strokes that come faster than the disk are written together.
    wanted: Mutex<Option<Option<Contents>>>,
    /// For the disk thread alone.
    disk: Mutex<OnDisk>,
}

struct OnDisk {
    file: Option<Arc<DraftFile>>,
    /// How writing it last went.
    result: Result<(), FileError>,
}

impl Drafting {
    /// It goes on in `file` if there is one, and takes a new one when it needs to.
    pub fn new(data_folder: &Path, file: Option<Arc<DraftFile>>) -> Drafting {
        let shared = Shared {
            data_folder: data_folder.into(),
            wanted: Mutex::default(),
            disk: Mutex::new(OnDisk { file, result: Ok(()) }),
        };
        Drafting { shared: Arc::new(shared), last: None }
    }

    /// With `None` the draft is removed.
    pub fn keep(&mut self, unsaved: Option<Contents>, workers: &Workers) {
        *self.shared.wanted.lock() = Some(unsaved);
        self.last = Some(workers.on_disk(self.outcome()));
    }

    /// For the disk thread: says whether the draft is as it was last wanted.
    pub fn outcome(&self) -> impl FnOnce() -> Result<(), FileError> + Send + use<> {
        let shared = self.shared.clone();
        move || shared.catch_up()
    }

    pub fn failure(&mut self) -> Option<FileError> {
        match Job::collect(&mut self.last) {
            Some(Ok(Err(error))) => Some(error),
            _ => None,
        }
    }
}

impl Shared {
    fn catch_up(&self) -> Result<(), FileError> {
        let wanted = self.wanted.lock().take();
        let OnDisk { file, result } = &mut *self.disk.lock();
        match wanted {
            Some(Some(contents)) => *result = self.write(file, &contents),
            Some(None) => {
                file.take().inspect(|file| file.remove());
                *result = Ok(());
            }
            None => {}
        }
        result.clone()
    }

    fn write(&self, file: &mut Option<Arc<DraftFile>>, contents: &Contents) -> Result<(), FileError> {
        match file {
            Some(file) => file.write(contents),
            None => file.insert(Arc::new(DraftFile::reserve(&self.data_folder)?)).write(contents),
        }
    }
}
