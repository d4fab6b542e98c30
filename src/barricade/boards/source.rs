//! Finds and loads Boards files from folders, disk images and archives, and provides the built-in boards.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::collection::{Collection, Origin};
use super::quoting::unquoted;
use crate::files::volume::{self, Finds, Medium, Place};
use crate::files::{self, FileError};
use crate::game::record;

pub const BUILT_IN: &str = include_str!("../../../boards/Boards");
/// The names that a Boards file may have, in any letter case, in order of preference.
pub const NAMES: [&str; 2] = ["Boards", "Boards.txt"];
pub const MAX_TEXT: u64 = 1 << 20;

/// Loads the `explicit` file if one is given. Otherwise looks for a Boards file beside the program, in the current
/// folder and in the data folder, and falls back to the built-in boards. A file that exists but cannot be used is an
/// error and ends the search.
pub fn find(explicit: Option<&Path>) -> Result<Collection, FileError> {
    explicit.map_or_else(|| find_with_home(files::data_folder().as_deref()), load)
}

/// Searches as [`find`] does without an explicit file, using `home` as the data folder.
pub fn find_with_home(home: Option<&Path>) -> Result<Collection, FileError> {
    let beside_program = env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
    find_in([beside_program.as_deref(), env::current_dir().ok().as_deref(), home].into_iter().flatten())
}

/// Loads the Boards file from the first of `folders` that has one, or else the built-in boards.
pub fn find_in<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Result<Collection, FileError> {
    folders.into_iter().find_map(file_in).map_or_else(|| Ok(built_in()), |path| load(&path))
}

/// Loads a Boards file, or a disk image or archive that contains one. The collection has at least one entry, which may
/// be broken.
pub fn load(path: &Path) -> Result<Collection, FileError> {
    let Fetched { origin, text, alternatives } = fetch(path)?;
    let collection = Collection { alternatives, ..Collection::read(origin, &text) };
    if collection.entries.is_empty() {
        let found = if text.trim().is_empty() { "the file is empty" } else { "no board in this file" };
        return Err(FileError::new(path, format!("{found}: a board is a `$name` line and 16 rows of 16 fields")));
    }
    Ok(collection)
}

pub fn built_in() -> Collection {
    Collection::read(Origin::BuiltIn, BUILT_IN)
}

/// Returns the path of the Boards file in `folder`, if there is one.
pub fn file_in(folder: &Path) -> Option<PathBuf> {
    let candidates = fs::read_dir(folder).ok()?.flatten().filter_map(|entry| {
        let name = entry.file_name();
        let rank = NAMES.iter().position(|known| name.eq_ignore_ascii_case(known))?;
        entry.path().is_file().then(|| (rank, name != NAMES[rank], entry.path()))
    });
    candidates.min().map(|(_, _, path)| path)
}

/// The decoded text of a Boards file, and where it came from.
#[derive(Clone, Debug)]
pub struct Fetched {
    pub origin: Origin,
    pub text: String,
    /// If a volume holds several different Boards files, all their paths, starting with the one that was read.
    pub alternatives: Vec<PathBuf>,
}

/// Reads the text of the file at `path` or, if that is a disk image or archive, of the Boards file inside it.
pub fn fetch(path: &Path) -> Result<Fetched, FileError> {
    let (origin, (bytes, alternatives)) = match (Place::drawer(path)?, volume::native_file(path)) {
        (Some(drawer), _) => {
            (Origin::Archive(path.into()), extract(&drawer).map_err(|cause| FileError::new(path, cause))?)
        }
        (None, Some(file)) if file != path => {
            (Origin::Archive(path.into()), (volume::read(path, MAX_TEXT)?, Vec::new()))
        }
        (None, _) => (Origin::File(path.into()), (files::read_limited(path, MAX_TEXT)?, Vec::new())),
    };
    let text = text_of(&bytes);
    if is_binary(&text) {
        return Err(FileError::new(path, "this is a binary file, neither a Boards file nor a disk or an archive"));
    }
    Ok(Fetched { origin, text, alternatives })
}

pub fn text_of(bytes: &[u8]) -> String {
    unquoted(files::decode(bytes))
}

/// Returns the bytes of the least deeply nested Boards file in `drawer`, and the alternatives. Files that contain a
/// board are preferred, because other programs use that file name too.
fn extract(drawer: &Place) -> Result<(Vec<u8>, Vec<PathBuf>), String> {
    let Finds { files, obstacle } = volume::find(drawer, &NAMES);
    let (mut usable, mut fallback): (Vec<(Vec<u8>, PathBuf)>, _) = (Vec::new(), None);
    for file in files {
        match file.read(MAX_TEXT) {
            Ok(bytes) if usable.iter().any(|(known, _)| *known == bytes) => {}
            Ok(bytes) if has_board(&text_of(&bytes)) => usable.push((bytes, file.path())),
            unusable => fallback = fallback.or(Some(unusable)),
        }
    }
    let alternatives =
        if usable.len() > 1 { usable.iter().map(|(_, path)| path.clone()).collect() } else { Vec::new() };
    match (usable.into_iter().next(), fallback) {
        (Some((bytes, _)), _) => Ok((bytes, alternatives)),
        (None, Some(unusable)) => Ok((unusable?, alternatives)),
        (None, None) => Err(nothing_found(drawer, obstacle)),
    }
}

fn nothing_found(drawer: &Place, obstacle: Option<String>) -> String {
    const NAMED: usize = 6;
    let name = |place: Place| format!("{:.30}{}", place.name(), if place.size().is_none() { "/" } else { "" });
    let names: Vec<String> = drawer.children().map(name).filter(|name| !name.ends_with(".info")).collect();
    let holds = match names.len() {
        0 => "it is empty".into(),
        1..=NAMED => format!("it has {}", names.join(", ")),
        count => format!("it has {} and {} more", names[..NAMED].join(", "), count - NAMED),
    };
    match obstacle {
        Some(obstacle) if names.is_empty() => obstacle,
        Some(obstacle) => format!("{obstacle}; what can be read has no file named Boards: {holds}"),
        None if drawer.medium() == Medium::Archive => format!("the archive holds no file named Boards; {holds}"),
        None => format!("the {} {} holds no file named Boards; {holds}", drawer.noun(), drawer.name()),
    }
}

fn has_board(text: &str) -> bool {
    !is_binary(text) && !Collection::read(Origin::BuiltIn, text).entries.is_empty()
}

/// Returns whether `text` has too many control codes to be text. A few count as damage, which breaks only one board.
fn is_binary(text: &str) -> bool {
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    text.matches('\0').count() > 16 || controls * 16 > text.len()
}

/// Returns whether a file with these contents is empty or a Boards file, so that saving over it destroys no other data.
pub fn may_be_replaced(bytes: &[u8]) -> bool {
    let text = text_of(bytes);
    !volume::is_volume(bytes) && (text.trim().is_empty() || has_board(&text) && !record::is_record(&text))
}
