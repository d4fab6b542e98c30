//! The board editor. It edits a [`Workfile`], which guards against losing data.

mod advice;
mod board_test;
mod brush;
mod drafting;
mod easel;
mod import;
mod questions;
#[cfg(test)]
mod tests;
mod window;

use std::path::{Path, PathBuf};

use crate::barricade::boards::{self, Consent, Draft, Fetched, SaveError, Workfile};
use crate::barricade::rules::{Board, Field, Layout, Tile};
use crate::engine::{Outbox, Workers};
use crate::files::{FileError, file_name};
use crate::intuition::{Button, FileRequest, Purpose};
use board_test::BoardTest;
use brush::{Mirror, Stroke};
use drafting::Drafting;
use import::Import;
pub use questions::offer;

/// What the editor does after the work has been saved or discarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    Stay,
    Close,
    Quit,
}

/// A user action in the editor, or the result of a file operation.
#[derive(Clone, Debug)]
pub enum Message {
    Brush(Tile),
    Mirror(Mirror),
    Press(Field, Button),
    /// The pointer has moved. Holds the nearest field, and whether the pointer is over the board.
    Point(Field, bool),
    Release,
    /// Moves the keyboard cursor to a field, or hides it if `None`. If a tile is given, paints it along the way.
    Cursor(Option<Field>, Option<Tile>),
    /// A tile's key was pressed. Selects that brush and paints at the keyboard cursor.
    Type(Tile),
    Select(usize),
    New,
    Copy,
    Delete,
    Rename,
    Name(String),
    /// Ends renaming. The flag says whether to accept the new name.
    Named(bool),
    Import,
    ImportFrom(PathBuf),
    Imported(Result<Fetched, FileError>),
    /// Highlights a board in the import window. `Take` imports a board, or cancels with `None`.
    Inspect(usize),
    Take(Option<usize>),
    Export,
    Undo,
    Redo,
    Try,
    Test,
    Help,
    Workbench,
    Save(Then),
    SaveAs(Then),
    SaveTo(PathBuf, Consent),
    /// The result of a save, with the updated workfile if it succeeded.
    Saved(PathBuf, Consent, Result<Box<Workfile>, SaveError>),
    /// Leaves the editor, but asks first if there are unsaved changes.
    Leave(Then),
    /// Asks what to do with unsaved changes. The flag says whether they are safely stored in a draft.
    AskToLeave(Then, bool),
    LeaveDraft(Then),
    Discard(Then),
}

/// Whether a save writes all boards or exports one.
#[derive(Clone, Copy, Debug)]
pub enum Saving {
    All(Then),
    /// The selected board is exported to a file of its own.
    Board,
}

/// The ways in which the user can leave the editor.
pub enum Exit {
    Try(Box<Board>),
    Close,
    Quit,
}

/// The state of the board editor.
pub struct Editor {
    work: Workfile,
    /// The draft writer, or `None` if there is no data folder.
    drafting: Option<Drafting>,
    brush: Tile,
    mirror: Mirror,
    stroke: Option<Stroke>,
    /// The name as typed so far, while a board is being renamed.
    name: Option<String>,
    pointed_at: Option<Field>,
    cursor: Option<Field>,
    import: Option<Import>,
    saving: Saving,
    saved_as: Option<PathBuf>,
    test: Option<BoardTest>,
}

impl Editor {
    /// Creates an editor for `work`. `draft` is the draft that `work` was recovered from, if any.
    pub fn new(work: Workfile, draft: Option<Draft>) -> Editor {
        Editor {
            drafting: work.data_folder().map(|folder| Drafting::new(folder, draft.map(|draft| draft.file))),
            work,
            brush: Tile::Empty,
            mirror: Mirror::Off,
            stroke: None,
            name: None,
            pointed_at: None,
            cursor: None,
            import: None,
            saving: Saving::All(Then::Stay),
            saved_as: None,
            test: None,
        }
    }

    /// Returns the path that the boards were last saved to.
    pub fn saved_as(&self) -> Option<&Path> {
        self.saved_as.as_deref()
    }

    pub fn selected(&self) -> usize {
        self.work.document.selected()
    }

    pub fn update(&mut self, message: Message, out: &mut Outbox<Message>) -> Option<Exit> {
        if let Message::Point(field, inside) = message {
            self.pointed_at = inside.then_some(field);
            self.stroke.iter_mut().for_each(|stroke| stroke.drag(field, inside));
            return None;
        }
        // Any other message ends the stroke, so that a key pressed during a drag acts on an up-to-date document.
        self.end_stroke(&out.workers);
        let revision = self.work.document.revision();
        let exit = self.act(message, out);
        if self.work.document.revision() != revision {
            self.keep_draft(&out.workers);
        }
        self.poll_trial(out);
        exit
    }

    /// Shows the report of a test that has just finished, and returns whether there was one. Drops a test whose board
    /// has changed.
    pub fn poll_trial(&mut self, out: &mut Outbox<Message>) -> bool {
        let layout = self.work.document.page().map(|page| &page.layout);
        self.test.take_if(|test| Some(&test.layout) != layout);
        let Some(report) = self.test.as_mut().and_then(BoardTest::poll) else { return false };
        out.tell("Test", report);
        true
    }

    /// Commits the stroke in progress to the document and updates the draft.
    pub fn end_stroke(&mut self, workers: &Workers) {
        if let Some(stroke) = self.stroke.take() {
            self.work.document.draw(stroke.layout());
            self.keep_draft(workers);
        }
    }

    fn keep_draft(&mut self, workers: &Workers) {
        if let Some(drafting) = &self.drafting {
            drafting.keep(self.work.unsaved(), workers);
        }
    }

    fn act(&mut self, message: Message, out: &mut Outbox<Message>) -> Option<Exit> {
        let page = self.work.document.page().map(|page| (page.name.clone(), page.layout.clone()));
        let document = &mut self.work.document;
        match (message, page) {
            (Message::Brush(tile), _) => self.brush = tile,
            (Message::Mirror(mirror), _) => self.mirror = mirror,
            (Message::Press(field, button), Some((_, layout))) => {
                let tile = if button == Button::Left { self.brush } else { self.rubber() };
                (self.stroke, self.cursor) = (Some(Stroke::begin(layout, tile, self.mirror, field)), None);
            }
            (Message::Cursor(cursor, tile), _) => self.move_cursor(cursor, tile),
            (Message::Type(tile), _) => {
                self.brush = tile;
                self.move_cursor(self.cursor, Some(tile));
            }
            (Message::Import, _) => {
                let request = self.file_request("Import a board", Purpose::Open, "").taking_volumes(|_| true);
                out.pick_file(request, Message::ImportFrom);
            }
            (Message::ImportFrom(path), _) => out.wait_for(move || Message::Imported(boards::fetch(&path))),
            (Message::Imported(found), _) => self.offer_import(found, out),
            (Message::Inspect(index), _) => self.import.iter_mut().for_each(|import| import.selected = index),
            (Message::Take(index), _) => {
                if let (Some(import), Some(index)) = (self.import.take(), index) {
                    self.take_in(&import.boards[index], out);
                }
            }
            (Message::Export, Some((name, _))) => {
                self.saving = Saving::Board;
                let request = self.file_request("Export this board", Purpose::Save, &import::file_name(&name));
                out.pick_file(request, |path| Message::SaveTo(path, Consent::default()));
            }
            (Message::Test, _) => self.test = self.playable().map(|board| BoardTest::start(board, &out.workers)),
            (Message::Workbench, _) => out.show_workbench(),
            (Message::Select(index), _) => document.select(index),
            (Message::New, _) => self.add("New board", &Layout([Tile::Wall; 256]), out),
            (Message::Copy, Some((name, layout))) => self.add(&name, &layout, out),
            (Message::Delete, _) => document.delete(),
            (Message::Rename, Some((name, _))) | (Message::Name(name), _) => self.name = Some(name),
            (Message::Named(is_accepted), _) => {
                if let (Some(name), true) = (self.name.take(), is_accepted) {
                    document.rename(&name);
                }
            }
            (Message::Undo, _) => document.undo(),
            (Message::Redo, _) => document.redo(),
            (Message::Try, _) => return self.playable().map(|board| Exit::Try(board.into())),
            (Message::Help, _) => out.ask(questions::help()),
            (Message::Save(then), _) => self.save(then, self.work.target(), out),
            (Message::SaveAs(then), _) => self.save(then, None, out),
            (Message::SaveTo(path, consent), _) => self.save_to(path, consent, out),
            (Message::Saved(path, _, Ok(work)), _) => match self.saving {
                Saving::All(then) => {
                    (self.work, self.saved_as) = (*work, Some(path));
                    self.keep_draft(&out.workers);
                    return leave(then);
                }
                Saving::Board => out.announce(format!("Saved {}", file_name(&path))),
            },
            (Message::Saved(path, consent, Err(error)), _) => {
                out.ask(questions::not_saved(&error, &path, consent, self.saving));
            }
            (Message::Leave(then), _) if self.work.is_modified() => {
                match self.drafting.as_ref().map(Drafting::stream) {
                    Some(draft) => {
                        let workers = out.workers.clone();
                        out.wait_for(move || Message::AskToLeave(then, workers.is_stored(draft)));
                    }
                    None => out.ask(questions::unsaved(then, false)),
                }
            }
            (Message::AskToLeave(then, has_draft), _) => out.ask(questions::unsaved(then, has_draft)),
            (Message::Leave(then) | Message::LeaveDraft(then), _) => return leave(then),
            (Message::Discard(then), _) => {
                if let Some(drafting) = &self.drafting {
                    drafting.keep(None, &out.workers);
                }
                return leave(then);
            }
            (Message::Point(..) | Message::Release | Message::Press(..), _) => {}
            (Message::Copy | Message::Rename | Message::Export, None) => {}
        }
        None
    }

    fn rubber(&self) -> Tile {
        if self.brush == Tile::Wall { Tile::Empty } else { Tile::Wall }
    }

    fn move_cursor(&mut self, to: Option<Field>, tile: Option<Tile>) {
        if let (Some(from), Some(to), Some(tile), Some(layout)) = (self.cursor, to, tile, self.layout()) {
            let mut stroke = Stroke::begin(layout.clone(), tile, self.mirror, from);
            stroke.drag(to, true);
            self.work.document.draw(stroke.layout());
        }
        self.cursor = to;
    }

    /// Lets the user choose a board to import. If the file has only one, imports it without asking.
    fn offer_import(&mut self, found: Result<Fetched, FileError>, out: &mut Outbox<Message>) {
        if let Ok(Fetched { alternatives, .. }) = &found
            && !alternatives.is_empty()
        {
            return out.pick_file(FileRequest::among("Which of its Boards files?", alternatives), Message::ImportFrom);
        }
        match found.map_err(|error| error.cause).and_then(|fetched| Import::of(fetched.text)) {
            Ok(Import { boards, .. }) if boards.len() == 1 => self.take_in(&boards[0], out),
            Ok(import) => self.import = Some(import),
            Err(cause) => out.ask(questions::notice(format!("No board was imported: {cause}."))),
        }
    }

    fn take_in(&mut self, board: &boards::Page, out: &mut Outbox<Message>) {
        match self.work.document.add(&board.name, &board.layout) {
            Ok(()) => out.announce(format!("Imported {:.40}", board.name)),
            Err(full) => out.ask(questions::notice(format!("No board was imported: {full}."))),
        }
    }

    fn add(&mut self, name: &str, layout: &Layout, out: &mut Outbox<Message>) {
        if let Err(full) = self.work.document.add(name, layout) {
            out.ask(questions::notice(format!("There is no room: {full}.")));
        }
    }

    /// Saves all boards to `path`, or asks the user for a path if it is `None`.
    fn save(&mut self, then: Then, path: Option<PathBuf>, out: &mut Outbox<Message>) {
        self.saving = Saving::All(then);
        if let Some(path) = path {
            return self.save_to(path, Consent::default(), out);
        }
        let target = self.work.target();
        let name = target.as_deref().and_then(Path::file_name).map_or("Boards".into(), |name| name.to_string_lossy());
        let request = self.file_request("Save boards", Purpose::Save, &name);
        out.pick_file(request, |path| Message::SaveTo(path, Consent::default()));
    }

    fn save_to(&self, path: PathBuf, consent: Consent, out: &mut Outbox<Message>) {
        let mut work = Box::new(match self.saving {
            Saving::All(_) => self.work.clone(),
            Saving::Board => self.work.excerpt(),
        });
        out.wait_for(move || {
            let result = work.save(&path, consent);
            Message::Saved(path, consent, result.map(|()| work))
        });
    }

    fn file_request(&self, title: &'static str, purpose: Purpose, name: &str) -> FileRequest {
        FileRequest::new(title, purpose, self.work.target().as_deref().and_then(Path::parent), name)
            .with_place("Game data", self.work.data_folder())
    }

    /// Returns the selected board's layout, including the stroke in progress.
    fn layout(&self) -> Option<&Layout> {
        self.stroke.as_ref().map(Stroke::layout).or(self.work.document.page().map(|page| &page.layout))
    }

    fn playable(&self) -> Option<Board> {
        Board::new(&self.work.document.page()?.name, self.layout()?.clone()).ok()
    }
}

fn leave(then: Then) -> Option<Exit> {
    match then {
        Then::Stay => None,
        Then::Close => Some(Exit::Close),
        Then::Quit => Some(Exit::Quit),
    }
}
