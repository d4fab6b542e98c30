//! Writes records to paths that the user chose, without overwriting anything else.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::files::{BadRecord, FileError, Replacement, read_limited, read_record, write_atomically};
use crate::game::record::{self, Reading, SIZE_LIMIT};
use crate::game::{Game, Playable};

/// The contents of a file that is about to be overwritten with a record.
pub enum RecordContents<R: Playable> {
    /// The file is missing or empty.
    Nothing,
    Game(Box<Game<R>>),
    /// The file is not simply a valid record. Holds the reason.
    Other(String),
}

impl<R: Playable> RecordContents<R> {
    pub fn of(path: &Path) -> Self {
        match path.metadata() {
            Err(_) => return RecordContents::Nothing,
            Ok(data) if !data.is_file() => return RecordContents::Other("it is not an ordinary file".into()),
            Ok(data) if data.len() == 0 => return RecordContents::Nothing,
            Ok(_) => {}
        }
        match read_record(path) {
            Ok(Reading { game, is_bare: true }) => RecordContents::Game(Box::new(game)),
            Ok(Reading { is_bare: false, .. }) => RecordContents::Other("there is other text around the game".into()),
            Err(BadRecord::Damaged { problem, .. } | BadRecord::Newer(problem)) => {
                RecordContents::Other(format!("line {}: {}", problem.line, problem.message))
            }
            Err(BadRecord::Unreadable(error)) => RecordContents::Other(error.cause),
        }
    }
}

/// Checks that `path` is writable and holds nothing but `game` or an earlier state of it. Returns the number of turns
/// in the file, or `None` if the file is missing or empty.
pub fn check_record_file<R: Playable>(path: &Path, game: Option<&Game<R>>) -> Result<Option<usize>, FileError> {
    let refusal = |holds: &str| Err(FileError::new(path, format!("it will not be replaced, because it holds {holds}")));
    let turns = match RecordContents::<R>::of(path) {
        RecordContents::Nothing => None,
        RecordContents::Game(held) if game.is_some_and(|game| game.continues(&held)) => Some(held.turns().len()),
        RecordContents::Game(_) => return refusal("another game (open it to play on)"),
        RecordContents::Other(why) => return refusal(&format!("something else ({why})")),
    };
    Replacement::prepare(path, b"")?;
    Ok(turns)
}

/// The `--record` file, which is kept up to date with one game.
pub struct RecordFile<R: Playable> {
    path: PathBuf,
    /// The game as it was opened, until the file has been checked against it.
    unchecked: Option<Game<R>>,
    /// The hashes of the contents that may be overwritten: the file as last seen, and the game's record at that time,
    /// which Save may have written there since. In an opened game, the two can differ until the first move.
    known: [u64; 2],
}

fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

impl<R: Playable> RecordFile<R> {
    pub fn new(path: PathBuf, game: &Game<R>) -> Self {
        RecordFile { path, unchecked: Some(game.clone()), known: [0; 2] }
    }

    /// Checks the file and writes the game as it was opened, unless the file already holds all its turns.
    pub fn begin(&mut self) -> Result<(), FileError> {
        let Some(game) = &self.unchecked else { return Ok(()) };
        let text = record::write(game);
        if check_record_file(&self.path, Some(game))? != Some(game.turns().len()) {
            write_atomically(&self.path, text.as_bytes())?;
        }
        self.known = [digest(&read_limited(&self.path, SIZE_LIMIT)?), digest(text.as_bytes())];
        self.unchecked = None;
        Ok(())
    }

    /// Writes `text` to the file. Fails if something else has changed the file.
    pub fn update(&mut self, text: &str) -> Result<(), FileError> {
        self.begin()?;
        if self.path.exists() && !self.known.contains(&digest(&read_limited(&self.path, SIZE_LIMIT)?)) {
            return Err(FileError::new(&self.path, "something else has changed it, so it will not be replaced"));
        }
        write_atomically(&self.path, text.as_bytes())?;
        self.known = [digest(text.as_bytes()); 2];
        Ok(())
    }
}
