//! The board editor. It draws on a [`Workfile`], which sees to it that nothing is lost.

mod advice;
mod brush;
mod questions;
#[cfg(test)]
mod tests;
mod window;

use std::path::{Path, PathBuf};

use crate::barricade::boards::{Consent, Workfile};
use crate::barricade::rules::{Board, Field, Layout, Tile};
use crate::intuition::{Button, EasyRequest, FileRequest, Purpose};
use brush::{Mirror, Stroke};
pub use questions::shown;

/// What follows once the work is saved or given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    Stay,
    Close,
    Quit,
}

#[derive(Clone, Debug)]
pub enum Message {
    Brush(Tile),
    Mirror(Mirror),
    Press(Field, Button),
    /// The field nearest to the pointer, and whether the pointer is over the board.
    Drag(Field, bool),
    Release,
    Select(usize),
    New,
    Copy,
    Delete,
    Rename,
    Name(String),
    /// Ends the renaming, and says whether the name is taken over.
    Named(bool),
    Undo,
    Redo,
    Try,
    Help,
    Save(Then),
    SaveAs(Then),
    SaveTo(PathBuf, Consent),
    /// Asks first if something is unsaved.
    Leave(Then),
    LeaveDraft(Then),
    Discard(Then),
}

/// What the editor needs from its owner.
pub enum Wish {
    Ask(EasyRequest<Message>),
    /// To be answered with [`Message::SaveTo`].
    PickFile(Box<FileRequest>),
    Try(Box<Board>),
    Close,
    Quit,
}

pub struct Editor {
    work: Workfile,
    brush: Tile,
    mirror: Mirror,
    stroke: Option<Stroke>,
    /// The name as typed so far, while a board is being renamed.
    name: Option<String>,
    after_saving: Then,
    saved_as: Option<PathBuf>,
    has_warned_of_draft: bool,
}

impl Editor {
    pub fn new(work: Workfile) -> Editor {
        Editor {
            work,
            brush: Tile::Empty,
            mirror: Mirror::Off,
            stroke: None,
            name: None,
            after_saving: Then::Stay,
            saved_as: None,
            has_warned_of_draft: false,
        }
    }

    /// The file that was last saved.
    pub fn saved_as(&self) -> Option<&Path> {
        self.saved_as.as_deref()
    }

    pub fn selected(&self) -> usize {
        self.work.document.selected()
    }

    pub fn update(&mut self, message: Message) -> Option<Wish> {
        if let (Message::Drag(field, inside), Some(stroke)) = (&message, &mut self.stroke) {
            stroke.drag(*field, *inside);
            return None;
        }
        // Whatever else happens ends a stroke, so that a key pressed in mid-drag finds it in the document.
        let warning = self.end_stroke();
        self.act(message).or(warning).or_else(|| self.keep_draft())
    }

    /// Puts a stroke that is under way into the document, and so into the draft.
    pub fn end_stroke(&mut self) -> Option<Wish> {
        self.work.document.draw(self.stroke.take()?.layout());
        self.keep_draft()
    }

    fn keep_draft(&mut self) -> Option<Wish> {
        let error = self.work.keep_draft().err()?;
        (!std::mem::replace(&mut self.has_warned_of_draft, true)).then(|| Wish::Ask(questions::no_draft(&error)))
    }

    fn act(&mut self, message: Message) -> Option<Wish> {
        let page = self.work.document.page().cloned();
        let document = &mut self.work.document;
        match message {
            Message::Brush(tile) => self.brush = tile,
            Message::Mirror(mirror) => self.mirror = mirror,
            Message::Press(field, button) => {
                let rubber = if self.brush == Tile::Wall { Tile::Empty } else { Tile::Wall };
                let tile = if button == Button::Left { self.brush } else { rubber };
                self.stroke = Some(Stroke::begin(page?.layout, tile, self.mirror, field));
            }
            Message::Drag(..) | Message::Release => {}
            Message::Select(index) => document.select(index),
            Message::New => return self.add("New board", &Layout([Tile::Wall; 256])),
            Message::Copy => return page.and_then(|page| self.add(&page.name, &page.layout)),
            Message::Delete => document.delete(),
            Message::Rename => self.name = Some(page?.name),
            Message::Name(name) => self.name = Some(name),
            Message::Named(accepted) => document.rename(&self.name.take().filter(|_| accepted)?),
            Message::Undo => document.undo(),
            Message::Redo => document.redo(),
            Message::Try => return self.playable().map(|board| Wish::Try(board.into())),
            Message::Help => return Some(Wish::Ask(questions::help())),
            Message::Save(then) => {
                let Some(path) = self.work.target() else { return self.act(Message::SaveAs(then)) };
                self.after_saving = then;
                return self.save(path, Consent::default());
            }
            Message::SaveAs(then) => {
                self.after_saving = then;
                return Some(Wish::PickFile(self.file_request().into()));
            }
            Message::SaveTo(path, consent) => return self.save(path, consent),
            Message::Leave(then) if self.work.is_modified() => {
                let has_draft = self.work.data_folder().is_some() && self.work.keep_draft().is_ok();
                return Some(Wish::Ask(questions::unsaved(then, has_draft)));
            }
            Message::Leave(then) | Message::LeaveDraft(then) => return leave(then),
            Message::Discard(then) => {
                self.work.discard_draft();
                return leave(then);
            }
        }
        None
    }

    fn add(&mut self, name: &str, layout: &Layout) -> Option<Wish> {
        let full = self.work.document.add(name, layout).err()?;
        Some(Wish::Ask(questions::notice(format!("There is no room: {full}."))))
    }

    fn save(&mut self, path: PathBuf, consent: Consent) -> Option<Wish> {
        if let Err(error) = self.work.save(&path, consent) {
            return Some(Wish::Ask(questions::not_saved(&error, &path, consent, self.after_saving)));
        }
        self.saved_as = Some(path);
        leave(self.after_saving)
    }

    fn file_request(&self) -> FileRequest {
        let target = self.work.target();
        let name = target.as_deref().and_then(Path::file_name).map_or("Boards".into(), |name| name.to_string_lossy());
        let mut request =
            FileRequest::new("Save boards", Purpose::Save, target.as_deref().and_then(Path::parent), &name);
        if let Some(folder) = self.work.data_folder() {
            request.add_place("Data folder", folder.into());
        }
        request
    }

    /// The board in view, with the stroke that is under way.
    fn layout(&self) -> Option<&Layout> {
        self.stroke.as_ref().map(Stroke::layout).or(self.work.document.page().map(|page| &page.layout))
    }

    fn playable(&self) -> Option<Board> {
        Board::new(&self.work.document.page()?.name, self.layout()?.clone()).ok()
    }
}

fn leave(then: Then) -> Option<Wish> {
    match then {
        Then::Stay => None,
        Then::Close => Some(Wish::Close),
        Then::Quit => Some(Wish::Quit),
    }
}
