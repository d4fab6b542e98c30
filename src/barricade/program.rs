//! The BarricadeWB program, which switches between the game and the board editor.

use std::path::PathBuf;

use serde_json::{Map, Value};

use super::boards::{self, Draft, Workfile};
use super::editor::{self, Editor, Exit};
use super::rules::{Barricade, Board};
use super::ui::{self, BarricadeLobby, BarricadeView, Choices};
use crate::engine::{Attention, Display, Outbox, Prefs, Program, Request, Stamped, Task, Workers};
use crate::files::FileError;
use crate::intuition::Window;
use crate::play::{AppMessage, Play, Startup};

/// A message for the game, for the editor, or about opening the editor.
#[derive(Clone)]
pub enum Message {
    Play(AppMessage<BarricadeView, ui::Message>),
    Editor(editor::Message),
    /// The result of reading the current boards for the editor.
    Opened(Result<Box<Workfile>, FileError>),
    /// The result of looking for a draft of unsaved work.
    Found(Option<Draft>),
    Recover(Draft),
    Discard(Draft),
}

/// The whole Barricade program: the lobby, the game and the board editor.
pub struct BarricadeProgram {
    play: Play<BarricadeLobby>,
    /// The editor, if it is open. It replaces the lobby, and is hidden during a game that tries out a board.
    editor: Option<Editor>,
    /// Whether the editor was opened from its Workbench icon, in which case closing it returns to the Workbench.
    is_from_icon: bool,
    /// The user's data folder.
    home: Option<PathBuf>,
}

impl BarricadeProgram {
    pub fn new(lobby: BarricadeLobby, startup: Startup<Barricade>) -> Self {
        BarricadeProgram {
            home: startup.home.clone(),
            play: Play::new(lobby, startup),
            editor: None,
            is_from_icon: false,
        }
    }

    fn editor_in_view(&self) -> Option<&Editor> {
        if self.play.is_at_table() { None } else { self.editor.as_ref() }
    }

    fn look_for_draft(&self, out: &mut Outbox<Message>) {
        if let Some(home) = self.home.clone() {
            out.wait_for(move || Message::Found(Draft::newest(&home)));
        }
    }

    fn open_editor(&self, out: &mut Outbox<Message>) {
        let (origin, home) = (self.play.lobby.origin().clone(), self.home.clone());
        out.wait_for(move || Message::Opened(Workfile::open(&origin, home).map(Box::new)));
    }

    fn edit(&mut self, message: editor::Message, out: &mut Outbox<Message>) {
        let Some(editor) = &mut self.editor else { return };
        match out.within(Message::Editor, |out| editor.update(message, out)) {
            Some(Exit::Try(board)) => self.try_out(&board, out),
            Some(Exit::Close) => self.close_editor(out),
            Some(Exit::Quit) => out.request(Request::Quit),
            None => {}
        }
    }

    /// Starts a game on `board` with the lobby's choices, or a short default game if fewer than two of the chosen seats
    /// exist on that board.
    fn try_out(&mut self, board: &Board, out: &mut Outbox<Message>) {
        let chosen = self.play.lobby.choices().setup(board);
        if let Some(setup) = chosen.or_else(|| Choices::short_game(board).setup(board)) {
            out.within(Message::Play, |out| self.play.try_out(setup, out));
        }
    }

    /// Closes the editor, and passes the file it saved and its selected board to the lobby.
    fn close_editor(&mut self, out: &mut Outbox<Message>) {
        let Some(editor) = self.editor.take() else { return };
        if std::mem::take(&mut self.is_from_icon) {
            out.show_workbench();
        }
        let (saved, selected) = (editor.saved_as().map(PathBuf::from), editor.selected());
        out.wait_for(move || {
            let saved = saved.map(|path| Stamped::read(&path, boards::load));
            Message::Play(AppMessage::Lobby(ui::Message::Edited(saved, selected)))
        });
    }
}

impl Program for BarricadeProgram {
    type Message = Message;

    fn name(&self) -> &'static str {
        self.play.name()
    }

    fn windows(&self) -> Vec<Window<'_, Message>> {
        match self.editor_in_view() {
            Some(editor) => editor.windows().into_iter().map(|window| window.map(Message::Editor)).collect(),
            None => self.play.windows().into_iter().map(|window| window.map(Message::Play)).collect(),
        }
    }

    fn start(&mut self, out: &mut Outbox<Message>) {
        let opens_a_game = self.play.will_open_a_game();
        out.within(Message::Play, |out| self.play.start(out));
        if !opens_a_game && !self.play.is_at_table() {
            self.look_for_draft(out);
        }
    }

    fn update(&mut self, message: Message, out: &mut Outbox<Message>) {
        match message {
            Message::Play(message) => {
                out.within(Message::Play, |out| self.play.update(message, out));
                if self.play.lobby.take_editor_request() {
                    self.open_editor(out);
                }
            }
            Message::Editor(message) => self.edit(message, out),
            Message::Opened(Ok(mut work)) => {
                work.document.select(self.play.lobby.selected());
                self.editor = Some(Editor::new(*work, None));
                self.look_for_draft(out);
            }
            Message::Opened(Err(error)) => out.tell("Boards", format!("The boards cannot be edited.\n\n{error}")),
            Message::Found(Some(draft)) => out.ask(editor::offer(&draft, Message::Recover, Message::Discard)),
            Message::Found(None) => {}
            Message::Recover(draft) => {
                self.editor = Some(Editor::new(Workfile::recover(&draft, self.home.clone()), Some(draft)));
            }
            Message::Discard(draft) => out.workers.write(|| draft.discard()),
        }
    }

    fn tick(&mut self, attention: Attention, out: &mut Outbox<Message>) -> bool {
        let attention = if self.editor_in_view().is_some() { Attention::Elsewhere } else { attention };
        let has_trial =
            self.editor.as_mut().is_some_and(|editor| out.within(Message::Editor, |out| editor.poll_trial(out)));
        has_trial | out.within(Message::Play, |out| self.play.tick(attention, out))
    }

    fn wake(&mut self, out: &mut Outbox<Message>) -> bool {
        out.within(Message::Play, |out| self.play.wake(out))
    }

    fn is_real_time(&self) -> bool {
        self.play.is_real_time()
    }

    fn note_display(&mut self, display: Display) {
        self.play.note_display(display);
    }

    fn note_prefs(&mut self, prefs: &Prefs) {
        self.play.note_prefs(prefs);
    }

    fn run_task(&mut self, task: Task, out: &mut Outbox<Message>) {
        let is_to_edit = task == Task::Edit && self.editor.is_none();
        match task {
            Task::Open(_) if self.editor.is_some() => {
                out.tell("Boards", "Leave the editor first, and then try again.");
            }
            task => out.within(Message::Play, |out| self.play.run_task(task, out)),
        }
        if is_to_edit {
            self.is_from_icon = true;
            self.open_editor(out);
        }
    }

    fn status(&self) -> Map<String, Value> {
        self.play.status()
    }

    fn finish(&mut self, workers: &Workers) {
        if let Some(editor) = &mut self.editor {
            editor.end_stroke(workers);
            if let Some(path) = editor.saved_as() {
                self.play.lobby.take_over(Stamped::read(path, boards::load));
            }
        }
        self.play.finish(workers);
    }
}
