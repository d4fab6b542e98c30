//! Where boards come from.

use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use super::{Collection, archive};
use crate::files::{self, FileError};

pub const BUILT_IN: &str = include_str!("../../../boards/Boards");
/// The built-in board that has the paths of the printed Malefiz.
pub const PRINTED: &str = "Classic";

/// What a Boards file may be called, in any letter case, the better name first.
pub const NAMES: [&str; 2] = ["Boards", "Boards.txt"];
pub const MAX_TEXT: u64 = 1 << 20;
const MAX_ARCHIVE: u64 = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    File(PathBuf),
    Archive(PathBuf),
}

impl Origin {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Origin::BuiltIn => None,
            Origin::File(path) | Origin::Archive(path) => Some(path),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            Some(path) => path.display().fmt(f),
            None => f.pad("built-in boards"),
        }
    }
}

/// The `explicit` file, else a Boards file beside the program, in the current folder or in the user's data folder, else
/// the built-in boards. A file that is there but cannot be used is an error, not a reason to look further.
pub fn find(explicit: Option<&Path>) -> Result<Collection, FileError> {
    let search = || {
        let beside_program = env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
        [beside_program, env::current_dir().ok(), files::data_folder()].iter().flatten().find_map(|at| file_in(at))
    };
    explicit.map(Path::to_owned).or_else(search).map_or_else(|| Ok(built_in()), |path| load(&path))
}

/// Reads a Boards file, or an LhA archive with one. The collection has at least one entry, which may be broken.
pub fn load(path: &Path) -> Result<Collection, FileError> {
    let (origin, text) = fetch(path)?;
    let collection = Collection::read(origin, &text);
    if collection.entries.is_empty() {
        let found = if text.trim().is_empty() { "the file is empty" } else { "no board in this file" };
        return Err(FileError::new(path, format!("{found}: a board is a `$name` line and 16 rows of 16 fields")));
    }
    Ok(collection)
}

pub fn built_in() -> Collection {
    Collection::read(Origin::BuiltIn, BUILT_IN)
}

/// The Boards file in `folder`, if it has one.
pub fn file_in(folder: &Path) -> Option<PathBuf> {
    let candidates = fs::read_dir(folder).ok()?.flatten().filter_map(|entry| {
        let name = entry.file_name();
        let rank = NAMES.iter().position(|known| name.eq_ignore_ascii_case(known))?;
        entry.path().is_file().then(|| (rank, name != NAMES[rank], entry.path()))
    });
    candidates.min().map(|(_, _, path)| path)
}

/// The text of the file at `path`, or of the Boards file inside it.
pub fn fetch(path: &Path) -> Result<(Origin, String), FileError> {
    let starts_as_archive = archive::is_lha(&files::peek(path, archive::SIGNATURE));
    let bytes = files::read_limited(path, if starts_as_archive { MAX_ARCHIVE } else { MAX_TEXT })?;
    let (origin, bytes) = if archive::is_lha(&bytes) {
        (Origin::Archive(path.into()), archive::extract(&bytes).map_err(|cause| FileError::new(path, cause))?)
    } else {
        (Origin::File(path.into()), bytes)
    };
    let text = files::decode(&bytes);
    if is_binary(&text) {
        return Err(FileError::new(path, "this is a binary file, neither a Boards file nor an LhA archive"));
    }
    Ok((origin, text))
}

/// A few stray control codes are damage, which costs one board. More mean that this never was text.
fn is_binary(text: &str) -> bool {
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    text.matches('\0').count() > 16 || controls * 16 > text.len()
}

pub fn is_text(bytes: &[u8]) -> bool {
    !archive::is_lha(bytes) && !is_binary(&files::decode(bytes))
}
