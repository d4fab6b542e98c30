//! Records under names that the user chose, which must not replace anything else.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::files::{BadRecord, FileError, Replacement, read_limited, read_record, write_atomically};
use crate::game::record::{self, Reading, SIZE_LIMIT};
use crate::game::{Game, Playable};

/// What a file holds that a record might replace.
pub enum RecordContents<R: Playable> {
    /// It is missing or empty.
    Nothing,
    Game(Box<Game<R>>),
    /// Why it is not just a sound record.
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

/// Refuses a file that cannot be written, or that holds anything but an earlier state of `game`. Otherwise it says
/// how many turns the file holds, if it holds the game.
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

/// The file that `--record` names, while it follows one game.
pub struct RecordFile<R: Playable> {
    path: PathBuf,
    /// The game as it was opened, until the file has been found fit for it.
    unchecked: Option<Game<R>>,
    /// Hashes of what the file held when it was last seen, and of the game's record at that time, which Save may have
    /// put there since. They differ until the first move in a game that was opened.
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

    /// Writes the game as it was opened. A file that has all its turns already is left as it is.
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

    /// Fails if something else has been put there.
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
