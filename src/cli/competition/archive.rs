//! The folder in which a match keeps its records.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::arena::Played;
use crate::files::{FileError, printable};
use crate::game::{Notation, record};

pub struct Archive<'a> {
    folder: &'a Path,
    /// Numbers are padded to this width, so that names sort in the order of play.
    digits: usize,
}

impl<'a> Archive<'a> {
    pub fn open(folder: &'a Path, games: u64) -> Result<Self, FileError> {
        fs::create_dir_all(folder).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => FileError::new(folder, "this is a file, not a folder"),
            _ => FileError::io(folder, &error),
        })?;
        Ok(Archive { folder, digits: games.to_string().len().max(3) })
    }

    /// Writes `game-007.txt`, or `game-007-2.txt` and so on if the name is taken.
    pub fn keep<R: Notation>(&self, played: &Played<R>) -> Result<(), FileError> {
        let mut text = record::write(&played.game);
        if let Some(fault) = &played.fault {
            text += &format!("# seat {} forfeits: it {}\n", played.game.to_move(), printable(&fault.0));
        }
        let stem = format!("game-{:01$}", played.number, self.digits);
        let mut path = self.folder.join(format!("{stem}.txt"));
        let mut copy = 1;
        loop {
            match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
                written => return written.map_err(|error| FileError::io(&path, &error)),
            }
            path.set_file_name(format!("{stem}-{copy}.txt"));
        }
    }
}
