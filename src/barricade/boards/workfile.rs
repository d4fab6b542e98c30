//! Opens and saves the document that the editor works on.

use std::fs;
use std::path::{self, Path, PathBuf};

use super::collection::Origin;
use super::document::{Document, Full};
use super::draft::{Contents, Draft};
use super::latin1::{self, Unwritable};
use super::source::{self, BUILT_IN, MAX_TEXT, NAMES};
use crate::files::{self, FileError, Replacement};

/// How to save over a file whose contents differ from the text that editing started from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    /// Keep the file's contents, and append the boards that were added or changed in the editor.
    Add,
    Replace,
}

/// What the user has agreed to for one save.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Consent {
    pub clash: Option<Clash>,
    /// Whether to write `?` for characters that Latin-1 cannot encode.
    pub substitute: bool,
}

/// The reason why a save failed or needs the user's consent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("This file has changed since you opened it")]
    Changed,
    #[error("This file exists already")]
    Taken,
    #[error("{0}")]
    Unwritable(Unwritable),
    #[error(transparent)]
    Full(#[from] Full),
    #[error(transparent)]
    File(#[from] FileError),
}

/// A document being edited, together with the file that it is saved to.
#[derive(Clone, Debug)]
pub struct Workfile {
    pub document: Document,
    /// The file being edited. `None` for the built-in boards and for boards from a disk image or archive.
    file: Option<PathBuf>,
    /// The text as it was last read or saved.
    base: String,
    /// The user's data folder. Without one, nothing is written unless the user asks for it.
    data_folder: Option<PathBuf>,
    /// The path of the Boards file in the data folder, which may not exist yet.
    in_data_folder: Option<PathBuf>,
}

impl Workfile {
    pub fn open(origin: &Origin, data_folder: Option<PathBuf>) -> Result<Workfile, FileError> {
        let (origin, base) = match origin.path().map(source::fetch).transpose()? {
            Some(fetched) => (fetched.origin, fetched.text),
            None => (Origin::BuiltIn, BUILT_IN.into()),
        };
        let file = if let Origin::File(path) = origin { Some(absolute(&path)) } else { None };
        let in_data_folder = data_folder.as_deref().map(boards_file_of);
        Ok(Workfile { document: Document::new(base.clone()), file, base, data_folder, in_data_folder })
    }

    /// Restores work from a draft, and selects the first board that was changed. One undo reverts all of its changes.
    pub fn recover(draft: &Draft, data_folder: Option<PathBuf>) -> Workfile {
        let Contents { file, base, text, .. } = Contents::clone(&draft.contents);
        let before = Document::new(base.clone());
        let mut document = before.clone();
        document.replace_all(text);
        let mut pairs = before.pages().iter().zip(document.pages());
        let changed = pairs.position(|(old, new)| old.name != new.name || old.layout != new.layout);
        document.select(changed.unwrap_or(before.pages().len()));
        let in_data_folder = data_folder.as_deref().map(boards_file_of);
        Workfile { document, file, base, data_folder, in_data_folder }
    }

    /// Returns a new, unsaved workfile that holds only the selected board and its notes.
    pub fn excerpt(&self) -> Workfile {
        let document = Document::new(self.document.text_of_page().into());
        Workfile {
            document,
            file: None,
            base: String::new(),
            data_folder: self.data_folder.clone(),
            in_data_folder: None,
        }
    }

    pub fn data_folder(&self) -> Option<&Path> {
        self.data_folder.as_deref()
    }

    pub fn is_modified(&self) -> bool {
        self.document.text() != self.base
    }

    /// Returns the path that Save writes to: the file being edited, or else the Boards file in the data folder.
    pub fn target(&self) -> Option<PathBuf> {
        self.file.clone().or_else(|| self.in_data_folder.clone())
    }

    /// Saves to `path`, and keeps the file's old contents in a `.bak` file beside it. On failure, `self` is unchanged.
    pub fn save(&mut self, path: &Path, consent: Consent) -> Result<(), SaveError> {
        let path = absolute(path);
        let mut document = self.document.clone();
        let old = path.exists().then(|| files::read_limited(&path, MAX_TEXT)).transpose()?;
        if let Some(old) = &old {
            let is_own = self.file.as_ref() == Some(&path);
            let theirs = source::text_of(old);
            match consent.clash {
                _ if is_own && theirs == self.base || theirs == document.text() => {}
                _ if !source::may_be_replaced(old) => {
                    return Err(FileError::new(&path, "this is not a Boards file").into());
                }
                None => return Err(if is_own { SaveError::Changed } else { SaveError::Taken }),
                Some(Clash::Add) => document.merge_into(&theirs, &self.base)?,
                Some(Clash::Replace) => {}
            }
        }
        document.straighten();
        let (bytes, unwritable) = latin1::encode(document.text());
        match unwritable {
            Some(_) if consent.substitute => document.replace_all(files::decode(&bytes)),
            Some(unwritable) => return Err(SaveError::Unwritable(unwritable)),
            None => {}
        }
        self.write(&path, &bytes, old.as_deref())?;
        (self.file, self.base) = (Some(path), document.text().into());
        self.document = document;
        Ok(())
    }

    fn write(&self, path: &Path, bytes: &[u8], old: Option<&[u8]>) -> Result<(), FileError> {
        if bytes.len() as u64 > MAX_TEXT {
            return Err(FileError::new(path, files::too_large(MAX_TEXT)));
        }
        if let Some(folder) = self.data_folder.as_deref().filter(|folder| path.starts_with(folder)) {
            fs::create_dir_all(folder).map_err(|error| FileError::io(folder, &error))?;
        }
        // Saving the same contents twice must not overwrite the backup.
        if old == Some(bytes) {
            return Ok(());
        }
        // Prepare the new file first, so that a failure to write it does not overwrite the backup.
        let new = Replacement::prepare(path, bytes)?;
        if let Some(old) = old {
            files::write_atomically(&path.with_added_extension("bak"), old)?;
        }
        new.commit()
    }

    /// Returns the contents for a draft, or `None` if there are no unsaved changes.
    pub fn unsaved(&self) -> Option<Contents> {
        // JSON cannot hold a non-Unicode path. Such a draft is recovered without its path and must be saved afresh.
        let file = self.file.clone().filter(|file| file.to_str().is_some());
        self.is_modified().then(|| Contents::new(file, self.document.text().into(), self.base.clone()))
    }
}

fn boards_file_of(folder: &Path) -> PathBuf {
    source::file_in(folder).unwrap_or_else(|| folder.join(NAMES[0]))
}

/// Makes `path` absolute, because a draft may be recovered from a different working directory.
fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.into())
}
