//! The way from the requester into the board editor, and back.

use super::Choices;
use super::editor::{self, Editor, Wish};
use super::lobby::{BarricadeLobby, Message};
use crate::barricade::boards::{self, Consent, Draft, Workfile};
use crate::barricade::rules::{Barricade, Board};
use crate::engine::{Order, Setup};
use crate::intuition::EasyRequest;

impl BarricadeLobby {
    pub(super) fn offer_draft(&self) -> Option<EasyRequest<Message>> {
        let draft = Box::new(Draft::newest(self.home.as_deref()?)?);
        let what = draft.file().map_or("the built-in or archived boards".into(), editor::shown);
        let request = EasyRequest::new("Boards", format!("The editor has unsaved work on\n{what}"));
        let request = request.answer("_Recover", Message::Recover(draft.clone()));
        Some(request.answer("_Discard", Message::Forget(draft)).dismiss("_Later"))
    }

    pub(super) fn recover(&mut self, draft: Draft) {
        self.editor = Some(Editor::new(Workfile::recover(draft, self.home.clone())));
    }

    /// Returns what there is to ask first.
    pub(super) fn open_editor(&mut self) -> Option<EasyRequest<Message>> {
        let mut work = match Workfile::open(&self.shelf.collection.origin, self.home.clone()) {
            Ok(work) => work,
            Err(error) => {
                return Some(EasyRequest::notice("Boards", format!("The boards cannot be edited.\n\n{error}")));
            }
        };
        work.document.select(self.shelf.selected);
        self.editor = Some(Editor::new(work));
        self.offer_draft()
    }

    pub(super) fn edit(&mut self, message: editor::Message) -> Option<Order<Self>> {
        Some(match self.editor.as_mut()?.update(message)? {
            Wish::Ask(request) => Order::Ask(request.map(Message::Editor)),
            Wish::PickFile(request) => {
                Order::PickFile(request, |path| Message::Editor(editor::Message::SaveTo(path, Consent::default())))
            }
            Wish::Try(board) => Order::Try(Box::new(self.trial(&board)?)),
            Wish::Close => Order::Ask(self.close_editor()?),
            Wish::Quit => Order::Quit,
        })
    }

    /// The requester's game if two of its seats are on `board`, else a short one.
    fn trial(&self, board: &Board) -> Option<Setup<Barricade>> {
        self.choices.setup(board).or_else(|| Choices::short_game(board).setup(board))
    }

    /// Puts what was saved on the shelf, and returns what there is to say about it.
    pub(super) fn close_editor(&mut self) -> Option<EasyRequest<Message>> {
        let mut editor = self.editor.take()?;
        editor.end_stroke();
        let complaint = editor.saved_as().and_then(|path| {
            self.file_is_chosen |= self.shelf.collection.origin.path() != Some(path);
            self.shelve(boards::load(path))
        });
        self.shelf.selected = editor.selected().min(self.shelf.collection.entries.len() - 1);
        complaint
    }
}
