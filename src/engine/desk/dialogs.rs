//! Requesters that are open over everything else.

use std::path::PathBuf;

use super::{Desk, Effect, Message, MessageOf};
use crate::engine::{FRAMES_A_SECOND, Lobby};
use crate::intuition::{EasyRequest, FileMessage, FileRequest, Verdict, Window};

/// What a file is being picked for.
pub enum FileUse<L: Lobby> {
    Lobby(fn(PathBuf) -> L::Message),
    OpenRecord,
    SaveRecord,
    SavePicture(Vec<u8>),
}

pub enum Dialog<L: Lobby> {
    Request(EasyRequest<MessageOf<L>>),
    /// Play goes on behind it.
    Warning(EasyRequest<MessageOf<L>>),
    Files(Box<FileRequest>, FileUse<L>),
}

impl<L: Lobby> Dialog<L> {
    pub fn pauses(&self) -> bool {
        !matches!(self, Dialog::Warning(_))
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Dialog::Request(request) | Dialog::Warning(request) => Some(request.text()),
            Dialog::Files(..) => None,
        }
    }

    pub fn window(&self) -> Window<'_, MessageOf<L>> {
        match self {
            Dialog::Request(request) | Dialog::Warning(request) => {
                request.window().map(|answer| Message::Answer(answer.map(Box::new)))
            }
            Dialog::Files(request, _) => request.window().map(Message::File),
        }
    }
}

impl<L: Lobby> Desk<L> {
    pub(super) fn ask(&mut self, request: EasyRequest<MessageOf<L>>) {
        self.dialogs.push(Dialog::Request(request));
    }

    /// A warning waits behind whatever the user is in the middle of.
    pub(super) fn warn(&mut self, text: String) {
        self.dialogs.insert(0, Dialog::Warning(EasyRequest::notice("Warning", text)));
    }

    /// Shows a line in the screen bar for a while.
    pub(super) fn announce(&mut self, line: String) {
        self.bulletin = Some((line, 4 * FRAMES_A_SECOND));
    }

    pub(super) fn pick_file(&mut self, mut request: FileRequest, file_use: FileUse<L>) {
        if let Some(home) = &self.home {
            request.add_place("Game data", home.clone());
        }
        self.dialogs.push(Dialog::Files(Box::new(request), file_use));
    }

    pub(super) fn update_file_request(&mut self, message: FileMessage) -> Option<Effect> {
        let Some(Dialog::Files(request, _)) = self.dialogs.last_mut() else { return None };
        let verdict = request.update(message);
        let closed = self.dialogs.pop_if(|_| verdict != Verdict::StillOpen);
        let (Some(Dialog::Files(_, file_use)), Verdict::Chosen(path)) = (closed, verdict) else { return None };
        match file_use {
            FileUse::Lobby(then) => return self.dispatch(Message::Lobby(then(path))),
            FileUse::OpenRecord => self.open_file(path),
            FileUse::SaveRecord => self.save_record(path),
            FileUse::SavePicture(png) => self.save_png(path, png),
        }
        None
    }
}
