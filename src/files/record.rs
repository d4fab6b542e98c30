//! Records on disk.

use std::path::Path;

use super::{FileError, Problem, Severity, decode, peek, volume};
use crate::game::record::{self, Damage, Reading, SIZE_LIMIT};
use crate::game::{Game, Notation, Roster, Rules};

/// Why a file gave no whole game.
#[derive(Clone, Debug)]
pub enum BadRecord<R: Rules> {
    Unreadable(FileError),
    /// It is of a later release's format.
    Newer(Problem),
    /// With the game up to the problem, if its setup could be read.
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

/// Whether a file is meant as a record of some game, rather than as anything else that a program opens.
pub fn holds_record(path: &Path) -> bool {
    record::is_record(&start_of(path))
}

/// Whether it is meant as a record of this game.
pub fn holds_record_of(path: &Path, game: &str) -> bool {
    record::is_record_of(&start_of(path), game)
}

fn start_of(path: &Path) -> String {
    decode(&match volume::host_file(path) {
        Some(file) if file != path => volume::read(path, SIZE_LIMIT).unwrap_or_default(),
        // A record in an archive that does not pack it can be seen from outside.
        _ => Some(peek(path, SIZE_LIMIT as usize)).filter(|start| !volume::is_volume(start)).unwrap_or_default(),
    })
}

/// Refuses a game that the Amiga's Strateq has saved. It is known by its name alone, since its format is unknown.
pub fn refuse_original_save(path: &Path, text: &str) -> Result<(), FileError> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("stq")) && !record::is_record(text) {
        return Err(FileError::new(
            path,
            "a .Stq file is a game saved by the Amiga's Strateq, whose format is unknown",
        ));
    }
    Ok(())
}

/// Reads and replays a record. Outside players come back by name only: nothing is started.
pub fn read_record<R: Notation + Roster>(path: &Path) -> Result<Reading<R>, BadRecord<R>> {
    let text = decode(&volume::read(path, SIZE_LIMIT)?);
    refuse_original_save(path, &text)?;
    record::read(&text).map_err(|Damage { line, cause, good_part, is_newer }| {
        let source = text.lines().nth(line - 1).unwrap_or_default().into();
        let problem = Problem { severity: Severity::Error, line, column: None, message: cause, source };
        if is_newer { BadRecord::Newer(problem) } else { BadRecord::Damaged { problem, good_part } }
    })
}
