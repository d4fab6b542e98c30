//! A document and its place on disk.

use std::fs;
use std::path::{self, Path, PathBuf};

use super::collection::Origin;
use super::document::{Document, Full};
use super::draft::{Contents, Draft};
use super::latin1::{self, Unwritable};
use super::source::{self, BUILT_IN, MAX_TEXT, NAMES};
use crate::files::{self, FileError, Replacement};

/// What to do about a file that holds something other than what this work began from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    /// Keep all of it, and add the boards that were drawn or changed here.
    Add,
    Replace,
}

/// What the user has agreed to for one save.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Consent {
    pub clash: Option<Clash>,
    /// Write `?` for what Latin-1 cannot hold.
    pub substitute: bool,
}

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

#[derive(Clone, Debug)]
pub struct Workfile {
    pub document: Document,
    /// `None` for the built-in boards and those of an archive.
    file: Option<PathBuf>,
    /// The text as it was last read or saved.
    base: String,
    /// Without one, nothing is written unasked.
    data_folder: Option<PathBuf>,
    /// The Boards file in the data folder, or the name that one would have.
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

    /// Carries on from a draft, at the first board that it changed. One undo leads back to where its work began.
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

    /// The selected board with its notes, as new work that has no file yet.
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

    /// Where a plain save goes: the file itself, else the Boards file in the data folder.
    pub fn target(&self) -> Option<PathBuf> {
        self.file.clone().or_else(|| self.in_data_folder.clone())
    }

    /// Saves as `path`, whose old contents go to a `.bak` file beside it. A failure changes nothing here.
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
        // Saving twice must not cost the backup.
        if old == Some(bytes) {
            return Ok(());
        }
        // Nor may a save that fails.
        let new = Replacement::prepare(path, bytes)?;
        if let Some(old) = old {
            files::write_atomically(&path.with_added_extension("bak"), old)?;
        }
        new.commit()
    }

    /// What a draft must hold, unless nothing is unsaved.
    pub fn unsaved(&self) -> Option<Contents> {
        // JSON holds no path that is not Unicode. Such work comes back without its file, to be saved anew.
        let file = self.file.clone().filter(|file| file.to_str().is_some());
        self.is_modified().then(|| Contents::new(file, self.document.text().into(), self.base.clone()))
    }
}

fn boards_file_of(folder: &Path) -> PathBuf {
    source::file_in(folder).unwrap_or_else(|| folder.join(NAMES[0]))
}

/// A draft may be taken up from another working folder.
fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.into())
}
