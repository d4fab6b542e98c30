//! Saving records and screenshots under names that the user chooses.

use std::path::PathBuf;

use crate::engine::Outbox;
use crate::files::{FileError, file_name, write_atomically};
use crate::game::{Game, Playable, record};
use crate::intuition::EasyRequest;
use crate::play::profile::RecordContents;
use crate::play::profile::library::Library;

/// A step in saving a file.
#[derive(Clone)]
pub enum Message {
    SavePicture(PathBuf, Vec<u8>),
    /// Asks whether to replace an existing file. The string is a verb phrase about the file, such as "exists".
    InTheWay(PathBuf, String, Vec<u8>),
    Write(PathBuf, Vec<u8>),
    Written(PathBuf, Result<(), FileError>),
    Refused(String),
}

pub fn update(message: Message, out: &mut Outbox<Message>) {
    match message {
        Message::SavePicture(path, png) => out.wait_for(|| save_picture(path, png)),
        Message::InTheWay(path, does, bytes) => {
            let request = EasyRequest::new("Save", format!("{} {does} already.", file_name(&path)));
            out.ask(request.answer("_Replace", Message::Write(path, bytes)).dismiss("_Cancel"));
        }
        Message::Write(path, bytes) => out.wait_for(move || write(path, &bytes)),
        Message::Written(path, Ok(())) => out.announce(format!("Saved {}", file_name(&path))),
        Message::Written(path, Err(error)) => {
            out.tell("Save", format!("{} was not saved:\n{}", file_name(&path), error.cause));
        }
        Message::Refused(why) => out.tell("Save", why),
    }
}

/// Saves a record, unless that would lose the file's contents or replace a running autosave. Runs on the disk thread.
pub fn save_record<R: Playable>(path: PathBuf, game: &Game<R>, library: Option<&Library<R>>) -> Message {
    let text = record::write(game).into_bytes();
    match RecordContents::of(&path) {
        _ if library.is_some_and(|library| library.is_running_autosave(&path)) => Message::Refused(format!(
            "{} is the autosave of a running game. Save under another name.",
            file_name(&path)
        )),
        RecordContents::Nothing => write(path, &text),
        RecordContents::Game(held) if game.continues(&held) && held.stated_id.is_none_or(|id| id == game.id()) => {
            write(path, &text)
        }
        RecordContents::Game(held) => {
            Message::InTheWay(path, format!("holds a game of {} turns", held.turns().len()), text)
        }
        RecordContents::Other(why) => Message::Refused(format!(
            "{} is not a plain, valid {} record, so it will not be replaced. Save under another name.\n\n({why})",
            file_name(&path),
            R::NAME
        )),
    }
}

fn save_picture(mut path: PathBuf, png: Vec<u8>) -> Message {
    // Force the `.png` extension, so that a screenshot can never replace a record or a Boards file.
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        path.add_extension("png");
    }
    if path.exists() { Message::InTheWay(path, "exists".into(), png) } else { write(path, &png) }
}

fn write(path: PathBuf, bytes: &[u8]) -> Message {
    let result = write_atomically(&path, bytes);
    Message::Written(path, result)
}
