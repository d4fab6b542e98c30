//! Where boards come from.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::collection::{Collection, Origin};
use super::quoting::unquoted;
use crate::files::volume::{self, Volume};
use crate::files::{self, FileError};
use crate::game::record;

pub const BUILT_IN: &str = include_str!("../../../boards/Boards");
/// What a Boards file may be called, in any letter case, the better name first.
pub const NAMES: [&str; 2] = ["Boards", "Boards.txt"];
pub const MAX_TEXT: u64 = 1 << 20;

/// The `explicit` file, else a Boards file beside the program, in the current folder or in the user's data folder, else
/// the built-in boards. A file that is there but cannot be used is an error, not a reason to look further.
pub fn find(explicit: Option<&Path>) -> Result<Collection, FileError> {
    explicit.map_or_else(|| find_with_home(files::data_folder().as_deref()), load)
}

/// The same search, with `home` for the data folder.
pub fn find_with_home(home: Option<&Path>) -> Result<Collection, FileError> {
    let beside_program = env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
    find_in([beside_program.as_deref(), env::current_dir().ok().as_deref(), home].into_iter().flatten())
}

/// The Boards file in the first of `folders` that has one, else the built-in boards.
pub fn find_in<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Result<Collection, FileError> {
    folders.into_iter().find_map(file_in).map_or_else(|| Ok(built_in()), |path| load(&path))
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
    let (origin, bytes) = match volume::open(path)? {
        Some(volume) => (Origin::Archive(path.into()), extract(&*volume).map_err(|cause| FileError::new(path, cause))?),
        None => (Origin::File(path.into()), files::read_limited(path, MAX_TEXT)?),
    };
    let text = text_of(&bytes);
    if is_binary(&text) {
        return Err(FileError::new(path, "this is a binary file, neither a Boards file nor an LhA archive"));
    }
    Ok((origin, text))
}

pub fn text_of(bytes: &[u8]) -> String {
    unquoted(files::decode(bytes))
}

fn extract(volume: &dyn Volume) -> Result<Vec<u8>, String> {
    match volume::find(volume, &NAMES).first() {
        Some(file) => volume.read(file, MAX_TEXT),
        None => Err(volume.damage().unwrap_or("the archive holds no file named Boards").into()),
    }
}

/// A few stray control codes are damage, which costs one board. More mean that this never was text.
fn is_binary(text: &str) -> bool {
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    text.matches('\0').count() > 16 || controls * 16 > text.len()
}

/// Whether a file with these contents is empty or has a board, so that saving over it loses nothing else.
pub fn may_be_replaced(bytes: &[u8]) -> bool {
    let text = text_of(bytes);
    let has_board = || !Collection::read(Origin::BuiltIn, &text).entries.is_empty() && !record::is_record(&text);
    !volume::is_volume(bytes) && !is_binary(&text) && (text.trim().is_empty() || has_board())
}
