//! Recognising and reading record files.

use std::path::Path;

use super::{FileError, Problem, Severity, decode, peek, volume};
use crate::game::record::{self, Damage, Reading, SIZE_LIMIT};
use crate::game::{Game, Notation, Roster, Rules};

/// The reason why a complete game could not be read from a file.
#[derive(Clone, Debug)]
pub enum BadRecord<R: Rules> {
    Unreadable(FileError),
    /// The record is in the format of a later release.
    Newer(Problem),
    /// The record has an error. `good_part` is the game up to that error, if the setup could be read.
    Damaged {
        problem: Problem,
        good_part: Option<Box<Game<R>>>,
    },
}

impl<R: Rules> From<FileError> for BadRecord<R> {
    fn from(error: FileError) -> Self {
        BadRecord::Unreadable(error)
    }
}

/// Returns whether a file looks like a record of any game, as opposed to the other files that a program opens.
pub fn holds_record(path: &Path) -> bool {
    record::is_record(&start_of(path))
}

/// Returns whether a file looks like a record of `game`.
pub fn holds_record_of(path: &Path, game: &str) -> bool {
    record::is_record_of(&start_of(path), game)
}

fn start_of(path: &Path) -> String {
    decode(&match volume::native_file(path) {
        Some(file) if file != path => volume::read(path, SIZE_LIMIT).unwrap_or_default(),
        // Volumes are excluded: an uncompressed archive that contains a record would itself look like one.
        _ => Some(peek(path, SIZE_LIMIT as usize)).filter(|start| !volume::is_volume(start)).unwrap_or_default(),
    })
}

/// Rejects a game saved by the Amiga's Strateq. Its format is unknown, so it is recognised by its `.stq` extension.
pub fn refuse_original_save(path: &Path, text: &str) -> Result<(), FileError> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("stq")) && !record::is_record(text) {
        return Err(FileError::new(
            path,
            "a .Stq file is a game saved by the Amiga's Strateq, whose format is unknown",
        ));
    }
    Ok(())
}

/// Reads and replays a record. Only the names of outside players are restored: no program is started.
pub fn read_record<R: Notation + Roster>(path: &Path) -> Result<Reading<R>, BadRecord<R>> {
    let text = decode(&volume::read(path, SIZE_LIMIT)?);
    refuse_original_save(path, &text)?;
    record::read(&text).map_err(|Damage { line, cause, good_part, is_newer }| {
        let source = text.lines().nth(line - 1).unwrap_or_default().into();
        let problem = Problem { severity: Severity::Error, line, column: None, message: cause, source };
        if is_newer { BadRecord::Newer(problem) } else { BadRecord::Damaged { problem, good_part } }
    })
}
