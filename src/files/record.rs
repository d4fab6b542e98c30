//! Records on disk.

use std::path::Path;

use super::{FileError, Problem, Severity, decode, read_limited};
use crate::game::record::{self, SIZE_LIMIT};
use crate::game::{Game, Notation, Roster, Rules};

/// Why a file gave no whole game.
#[derive(Debug)]
pub enum BadRecord<R: Rules> {
    Unreadable(FileError),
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

/// Reads and replays a record. Outside players come back by name only: nothing is started.
pub fn read_record<R: Notation + Roster>(path: &Path) -> Result<Game<R>, BadRecord<R>> {
    let text = decode(&read_limited(path, SIZE_LIMIT)?);
    record::read(&text).map_err(|damage| {
        let source = text.lines().nth(damage.line - 1).unwrap_or_default().into();
        let problem =
            Problem { severity: Severity::Error, line: damage.line, column: None, message: damage.cause, source };
        BadRecord::Damaged { problem, good_part: damage.good_part }
    })
}
