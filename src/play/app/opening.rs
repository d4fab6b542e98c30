//! Opening records and setup files, and resuming autosaves. Every opened game is checked out through the library.

use std::path::{Path, PathBuf};

use super::startup::Opened;
use crate::engine::Outbox;
use crate::files::{BadRecord, file_name, holds_record, read_record};
use crate::game::Playable;
use crate::intuition::EasyRequest;
use crate::play::lobby::Lobby;
use crate::play::look::Appearance;
use crate::play::profile::library::{Checkout, InUse, Library, Resumable};

/// A step in opening a file. `M` is the message that the lobby produces from a setup file.
#[derive(Clone)]
pub enum Message<R: Playable, M> {
    /// Reads a file that is expected to be a record.
    Open(PathBuf),
    /// Reads a file that is expected to be a setup file for the lobby.
    Load(PathBuf),
    Loaded(M),
    Read(PathBuf, Box<Opened<R>>),
    CheckedOut(Result<Box<Checkout<R>>, InUse>),
    /// Looks for a game to resume, and opens it if `has_asked` says that the user pressed Resume.
    Seek {
        has_asked: bool,
    },
    Found {
        resumable: Box<Resumable<R>>,
        has_asked: bool,
    },
}

/// The result of opening a file or looking for a game to resume, for the program to act on.
pub enum Outcome<R: Playable, M> {
    Play(Box<Checkout<R>>),
    Load(M),
    /// Whether there is a game to resume.
    CanResume(bool),
}

/// The [`Message`] type for the lobby `L`.
pub type MessageOf<L> = Message<<L as Lobby>::Rules, <L as Lobby>::Message>;

pub fn update<L: Lobby>(
    message: MessageOf<L>,
    library: Option<&Library<L::Rules>>,
    out: &mut Outbox<MessageOf<L>>,
) -> Option<Outcome<L::Rules, L::Message>> {
    match message {
        Message::Open(path) => out.wait_for(|| read::<L>(path, false)),
        Message::Load(path) => out.wait_for(|| read::<L>(path, true)),
        Message::Loaded(message) => return Some(Outcome::Load(message)),
        Message::Read(path, opened) => match (*opened, library.cloned()) {
            (Ok(game), Some(library)) => {
                out.wait_for(move || Message::CheckedOut(library.check_out(game, &path).map(Box::new)));
            }
            (Ok(game), None) => return Some(Outcome::Play(Box::new(Checkout::unstored(game)))),
            (Err(bad), _) => out.ask(complaint(&path, bad)),
        },
        Message::CheckedOut(Ok(checkout)) => return Some(Outcome::Play(checkout)),
        Message::CheckedOut(Err(in_use)) => out.tell("Open", in_use.to_string()),
        Message::Seek { has_asked } => {
            let library = library?.clone();
            out.wait_for(move || Message::Found { resumable: Box::new(library.resumable()), has_asked });
        }
        Message::Found { resumable, has_asked } => {
            let can_resume = resumable.latest.is_some() || resumable.is_later_one_in_use;
            offer::<L>(*resumable, has_asked, out);
            return Some(Outcome::CanResume(can_resume));
        }
    }
    None
}

/// Reads a file as a record or as a setup file, according to its contents. If it is neither, `is_for_lobby` decides
/// which of the two errors is reported.
fn read<L: Lobby>(path: PathBuf, is_for_lobby: bool) -> MessageOf<L> {
    match L::FILES {
        Some(files) if !holds_record(&path) && (is_for_lobby || (files.recognises)(&path)) => {
            Message::Loaded((files.load)(path))
        }
        _ => {
            let opened = read_record(&path).map(|reading| reading.game);
            Message::Read(path, Box::new(opened))
        }
    }
}

fn offer<L: Lobby>(resumable: Resumable<L::Rules>, has_asked: bool, out: &mut Outbox<MessageOf<L>>) {
    let Resumable { latest, is_later_one_in_use, damage } = resumable;
    let in_use = (is_later_one_in_use && has_asked).then(|| match latest {
        Some(_) => {
            "Another copy of the program is playing your latest game, so it is in use. Resume the previous game?".into()
        }
        None => InUse.to_string(),
    });
    match (latest, damage.or(in_use)) {
        (Some((path, _)), Some(obstacle)) => {
            out.ask(EasyRequest::new("Resume", obstacle).answer("_Resume", Message::Open(path)).dismiss("_Later"));
        }
        (None, Some(obstacle)) => out.tell("Resume", obstacle),
        (Some((path, _)), None) if has_asked => out.wait_for(|| read::<L>(path, false)),
        (Some((_, game)), None) => {
            out.announce(format!("Resume: turn {} of {}", game.turns().len() + 1, L::View::title(game.rules())));
        }
        (None, None) if has_asked => out.tell("Resume", "Another copy of the program has finished that game."),
        (None, None) => {}
    }
}

fn complaint<R: Playable, M: Clone>(path: &Path, bad: BadRecord<R>) -> EasyRequest<Message<R, M>> {
    let (problem, good_part) = match bad {
        BadRecord::Unreadable(error) => {
            return EasyRequest::notice("Open", format!("{}:\n{}", file_name(path), error.cause));
        }
        BadRecord::Newer(problem) => (problem, None),
        BadRecord::Damaged { problem, good_part } => (problem, good_part),
    };
    let text = format!("{}, line {}:\n{}.", file_name(path), problem.line, problem.message);
    match good_part {
        Some(game) => EasyRequest::new("Open", format!("{text}\n\nThe first {} turns are good.", game.turns().len()))
            .answer("_Open those", Message::Read(PathBuf::new(), Box::new(Ok(*game))))
            .dismiss("_Cancel"),
        None => EasyRequest::notice("Open", text),
    }
}
