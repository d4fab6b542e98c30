//! The editor's requesters.

use std::path::Path;

use super::{Message, Saving, Then};
use crate::barricade::boards::{Clash, Consent, Draft, SaveError};
use crate::files::FileError;
use crate::intuition::{EasyRequest, text};

const TITLE: &str = "Board editor";

const HELP: &str = "\
Drag with the left button to paint, and with the right one to put walls back.

The brushes' keys are those of a Boards file: Space # + * 1 2 3 4.

M changes the mirror. A mirrored start field is another seat's.

Tab puts a cursor on the board. Arrows move it, and with Shift they paint. So do Return and the brushes' keys. Delete erases.

Try plays the board as it is, saved or not. Test lets computers play it.";

type Question = EasyRequest<Message>;

/// Shortens a path from the front so that it fits three lines of a requester.
fn shown(path: &Path) -> String {
    text::clip_start(&path.to_string_lossy(), 93)
}

pub fn notice(text: impl Into<String>) -> Question {
    EasyRequest::notice(TITLE, text)
}

pub fn help() -> Question {
    notice(HELP)
}

/// Builds the requester that offers to recover a draft.
pub fn offer<M: Clone>(draft: &Draft, recover: fn(Draft) -> M, discard: fn(Draft) -> M) -> EasyRequest<M> {
    let what = draft.contents.file.as_deref().map_or("boards that have no file yet".into(), shown);
    let has_good_part = !draft.contents.text.is_empty();
    let damage = match (draft.is_damaged, has_good_part) {
        (false, _) => "",
        (true, true) => "\n\nIts draft is damaged, but a part can be recovered.",
        (true, false) => "\n\nIts draft is damaged, and nothing can be recovered.",
    };
    let mut request = EasyRequest::new("Boards", format!("The editor has unsaved work on\n{what}{damage}"));
    if has_good_part || !draft.is_damaged {
        request = request.answer("_Recover", recover(draft.clone()));
    }
    request.answer("_Discard", discard(draft.clone())).dismiss("_Later")
}

pub fn unsaved(then: Then, has_draft: bool) -> Question {
    let later = if has_draft { "\nLater keeps them as a draft." } else { "" };
    let question = EasyRequest::new(TITLE, format!("Your changes are not saved.{later}"));
    let question = question.answer("_Save", Message::Save(then));
    let question = if has_draft { question.answer("_Later", Message::LeaveDraft(then)) } else { question };
    question.answer("_Discard", Message::Discard(then)).dismiss("_Cancel")
}

/// Builds the requester that explains why a save failed and offers ways to continue.
pub fn not_saved(error: &SaveError, path: &Path, consent: Consent, saving: Saving) -> Question {
    let ask = |text: String| EasyRequest::new(TITLE, text);
    let again = |consent| Message::SaveTo(path.into(), consent);
    let (elsewhere, yours) = match saving {
        Saving::All(then) => (Message::SaveAs(then), "the boards that you drew or changed"),
        Saving::Board => (Message::Export, "this board"),
    };
    let failed = |path: &Path, cause: &str| {
        ask(format!("Cannot save\n{}\n{cause}\n\nYour changes are still here.", shown(path)))
            .answer("_Save as...", elsewhere)
    };
    let question = match error {
        SaveError::Changed | SaveError::Taken => {
            ask(format!("{}\n{error}.\n\nAdd {yours} to it, or replace it?", shown(path)))
                .answer("_Add", again(Consent { clash: Some(Clash::Add), ..consent }))
                .answer("_Replace", again(Consent { clash: Some(Clash::Replace), ..consent }))
        }
        SaveError::Unwritable(_) => ask(format!("{error}.\n\nWrite ? for such characters?"))
            .answer("_Write ?", again(Consent { substitute: true, ..consent })),
        SaveError::Full(full) => failed(path, &full.to_string()),
        SaveError::File(FileError { path, cause }) => failed(path, cause),
    };
    question.dismiss("_Cancel")
}
