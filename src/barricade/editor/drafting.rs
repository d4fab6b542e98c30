//! Keeps the editor's draft up to date.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::barricade::boards::{Contents, DraftFile};
use crate::engine::{Stream, Topic, Workers};

static DRAFTS: Topic = Topic { warning: "Cannot write a draft. Save before you leave.", is_required: false };

/// Writes one editor's draft in the background.
pub struct Drafting {
    data_folder: PathBuf,
    /// The draft file, which the disk thread reserves on the first write.
    file: Arc<Mutex<Option<Arc<DraftFile>>>>,
    stream: Stream,
}

impl Drafting {
    /// Creates a writer that reuses `file` if one is given.
    pub fn new(data_folder: &Path, file: Option<Arc<DraftFile>>) -> Drafting {
        Drafting { data_folder: data_folder.into(), file: Arc::new(Mutex::new(file)), stream: Stream::new(&DRAFTS) }
    }

    /// Writes `unsaved` to the draft, or removes the draft if `unsaved` is `None`.
    pub fn keep(&self, unsaved: Option<Contents>, workers: &Workers) {
        let (data_folder, file) = (self.data_folder.clone(), self.file.clone());
        workers.store(self.stream, move || {
            let mut file = file.lock();
            match (&unsaved, &*file) {
                (Some(contents), Some(draft)) => return draft.write(contents),
                (Some(contents), None) => {
                    return file.insert(Arc::new(DraftFile::reserve(&data_folder)?)).write(contents);
                }
                (None, Some(draft)) => draft.remove(),
                (None, None) => {}
            }
            *file = None;
            Ok(())
        });
    }

    pub fn stream(&self) -> Stream {
        self.stream
    }
}
