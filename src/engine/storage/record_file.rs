//! Records under names that the user chose, which must not replace anything else.

use std::path::{Path, PathBuf};

use super::Scribe;
use crate::files::{BadRecord, FileError, read_record, stamp, write_atomically};
use crate::game::{Game, Playable};

/// What a file holds that a record might replace.
pub enum Occupant<R: Playable> {
    /// It is missing or empty.
    Nothing,
    Game(Box<Game<R>>),
    /// Why it is not a sound record.
    Other(String),
}

impl<R: Playable> Occupant<R> {
    pub fn of(path: &Path) -> Self {
        match path.metadata() {
            Err(_) => return Occupant::Nothing,
            Ok(data) if !data.is_file() => return Occupant::Other("it is not an ordinary file".into()),
            Ok(data) if data.len() == 0 => return Occupant::Nothing,
            Ok(_) => {}
        }
        match read_record(path) {
            Ok(game) => Occupant::Game(Box::new(game)),
            Err(BadRecord::Damaged { problem, .. }) => {
                Occupant::Other(format!("line {}: {}", problem.line, problem.message))
            }
            Err(BadRecord::Unreadable(error)) => Occupant::Other(error.cause),
        }
    }
}

/// Refuses a file that holds anything but an earlier state of `game`.
pub fn check_record_file<R: Playable>(path: &Path, game: Option<&Game<R>>) -> Result<(), FileError> {
    let holds = match Occupant::<R>::of(path) {
        Occupant::Nothing => return Ok(()),
        Occupant::Game(held) if game.is_some_and(|game| game.continues(&held)) => return Ok(()),
        Occupant::Game(_) => "another game (open it to play on)".into(),
        Occupant::Other(why) => format!("something else ({why})"),
    };
    Err(FileError::new(path, format!("it will not be replaced, because it holds {holds}")))
}

/// A scribe for a file that has passed [`check_record_file`]. It stops if somebody else changes the file.
pub fn record_scribe(path: PathBuf) -> Scribe {
    let mut written = None;
    Scribe::new(move |text| {
        if written.zip(stamp(&path)).is_some_and(|(ours, found)| ours != found) {
            return Err(FileError::new(&path, "something else has changed it, so it will not be replaced"));
        }
        write_atomically(&path, text.as_bytes())?;
        written = stamp(&path);
        Ok(())
    })
}
