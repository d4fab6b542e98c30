//! The [`Dialog`] trait, and the stack that holds all open dialogs.

use std::any::Any;
use std::convert::Infallible;
use std::path::PathBuf;

use crate::engine::{Outbox, Workers};
use crate::game::{Entrant, PerSeat};
use crate::intuition::{FileRequest, Key, Window, WindowFlags};
use crate::play::any_message::AnyMessage;
use crate::play::command::Command;
use crate::play::look::TableView;
use crate::play::profile::Profile;

/// The program state that a dialog can read when it opens.
pub struct Opening<'a, V: TableView> {
    pub profile: &'a Profile<V::Rules>,
    /// The rules of the game in progress, or else of the game that the lobby would start.
    pub rules: Option<&'a V::Rules>,
    /// The entrants of the game in progress, or else those in the lobby.
    pub entrants: &'a PerSeat<Entrant>,
    pub workers: &'a Workers,
}

/// A function that creates a dialog.
pub type Opener<V> = fn(&Opening<'_, V>) -> Box<dyn AnyDialog<V>>;

/// The program state that an open dialog can change directly.
pub struct Context<'a, V: TableView> {
    pub profile: &'a mut Profile<V::Rules>,
    pub out: &'a mut Outbox<Infallible>,
}

/// What happens to a dialog after it has handled a message or been polled.
pub enum Step<V: TableView> {
    Stay,
    /// The dialog stays open and needs a redraw, although there was no input.
    Redraw,
    Close,
    /// The dialog stays, and the program carries out a command.
    Run(Command),
    /// The dialog closes, and the program carries out a command.
    Finish(Command),
    /// The dialog closes, and passes a message to the dialog that opened it.
    Answer(AnyMessage),
    /// Another dialog opens over this one.
    Push(Box<dyn AnyDialog<V>>),
    /// Another dialog replaces this one.
    Replace(Opener<V>),
    /// The dialog stays open and a file requester opens. The callback turns the picked path into the dialog's message.
    PickFile(Box<FileRequest>, fn(PathBuf) -> AnyMessage),
}

/// A modal window that pauses the table until it is closed.
pub trait Dialog<V: TableView>: 'static {
    type Message: Clone + Send + Sync + 'static;

    /// Whether the dialog replaces all other windows.
    const FILLS_SCREEN: bool = false;
    /// Whether the user types into the dialog. If true, the undo vote waits instead of opening over the dialog.
    const TAKES_TEXT: bool = false;

    fn window<'a>(&'a self, profile: &'a Profile<V::Rules>) -> Window<'a, Self::Message>;

    fn update(&mut self, message: Self::Message, cx: &mut Context<'_, V>) -> Step<V>;

    /// Checks on the dialog's background work. Called after every message and in every frame.
    fn poll(&mut self, _cx: &mut Context<'_, V>) -> Step<V> {
        Step::Stay
    }
}

/// A [`Dialog`] with its message type erased, so that different dialogs can share a stack.
pub trait AnyDialog<V: TableView>: Any {
    fn fills_screen(&self) -> bool;

    fn takes_text(&self) -> bool;

    fn any_window<'a>(&'a self, profile: &'a Profile<V::Rules>) -> Window<'a, AnyMessage>;

    /// Handles a message. Returns `None` if the message has another dialog's type.
    fn any_update(&mut self, message: &AnyMessage, cx: &mut Context<'_, V>) -> Option<Step<V>>;

    fn any_poll(&mut self, cx: &mut Context<'_, V>) -> Step<V>;
}

impl<V: TableView, D: Dialog<V>> AnyDialog<V> for D {
    fn fills_screen(&self) -> bool {
        D::FILLS_SCREEN
    }

    fn takes_text(&self) -> bool {
        D::TAKES_TEXT
    }

    fn any_window<'a>(&'a self, profile: &'a Profile<V::Rules>) -> Window<'a, AnyMessage> {
        self.window(profile).map(AnyMessage::new)
    }

    fn any_update(&mut self, message: &AnyMessage, cx: &mut Context<'_, V>) -> Option<Step<V>> {
        message.get().map(|message| self.update(message, cx))
    }

    fn any_poll(&mut self, cx: &mut Context<'_, V>) -> Step<V> {
        self.poll(cx)
    }
}

/// Creates a modal window whose close gadget and Escape key both send `cancel`.
pub fn modal<'a, M: Clone + 'a>(id: &'static str, title: &str, width: i32, height: i32, cancel: M) -> Window<'a, M> {
    Window::new(id, title, width, height).flags(WindowFlags::MODAL).on_close(cancel.clone()).on_key(Key::Escape, cancel)
}

/// A dialog's request that the stack cannot carry out itself, and passes up to the program.
pub enum Request<V: TableView> {
    Run(Command),
    Open(Opener<V>),
    PickFile(Box<FileRequest>, fn(PathBuf) -> AnyMessage),
}

/// The open dialogs, the topmost last.
pub struct DialogStack<V: TableView>(Vec<Box<dyn AnyDialog<V>>>);

impl<V: TableView> DialogStack<V> {
    pub fn new() -> Self {
        DialogStack(Vec::new())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has<D: Dialog<V>>(&self) -> bool {
        self.0.iter().any(|dialog| (&**dialog as &dyn Any).is::<D>())
    }

    pub fn takes_text(&self) -> bool {
        self.0.last().is_some_and(|dialog| dialog.takes_text())
    }

    /// Returns whether the bottom dialog replaces the window of the lobby or the game.
    pub fn fills_screen(&self) -> bool {
        self.0.first().is_some_and(|dialog| dialog.fills_screen())
    }

    pub fn push(&mut self, dialog: Box<dyn AnyDialog<V>>) {
        if dialog.fills_screen() {
            self.clear();
        }
        // Replace any dialog of the same type, since two items can be picked in one visit to the menus.
        self.0.retain(|open| (&**open as &dyn Any).type_id() != (&*dialog as &dyn Any).type_id());
        self.0.push(dialog);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn windows<'a>(&'a self, profile: &'a Profile<V::Rules>) -> impl Iterator<Item = Window<'a, AnyMessage>> {
        self.0.iter().map(|dialog| dialog.any_window(profile))
    }

    /// Delivers a message to the topmost dialog that accepts its type.
    pub fn update(&mut self, message: &AnyMessage, cx: &mut Context<'_, V>) -> Option<Request<V>> {
        let mut from_top = self.0.iter_mut().enumerate().rev();
        let (index, step) = from_top.find_map(|(index, dialog)| Some((index, dialog.any_update(message, cx)?)))?;
        self.apply(index, step, cx)
    }

    /// Polls the dialogs until one returns a step other than `Stay`. Returns whether one did, and its request, if any.
    pub fn poll(&mut self, cx: &mut Context<'_, V>) -> (bool, Option<Request<V>>) {
        let mut steps = self.0.iter_mut().map(|dialog| dialog.any_poll(cx)).enumerate();
        match steps.find(|(_, step)| !matches!(step, Step::Stay)) {
            Some((index, step)) => (true, self.apply(index, step, cx)),
            None => (false, None),
        }
    }

    fn apply(&mut self, index: usize, step: Step<V>, cx: &mut Context<'_, V>) -> Option<Request<V>> {
        if matches!(step, Step::Close | Step::Finish(_) | Step::Answer(_) | Step::Replace(_)) {
            self.0.remove(index);
        }
        match step {
            Step::Stay | Step::Redraw | Step::Close => None,
            Step::Run(command) | Step::Finish(command) => Some(Request::Run(command)),
            Step::Answer(message) => self.update(&message, cx),
            Step::Replace(opener) => Some(Request::Open(opener)),
            Step::PickFile(request, then) => Some(Request::PickFile(request, then)),
            Step::Push(dialog) => {
                self.push(dialog);
                None
            }
        }
    }
}
