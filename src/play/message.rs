//! The message type of the windows that all games share.

use super::any_message::AnyMessage;
use super::command::{Action, Command};
use super::dialogs::Opener;
use super::look::TableView;
use super::views;
use crate::graphics::Rect;
use crate::intuition::Gadget;

/// A message from a shared window. The variant determines which part of the program receives it.
#[derive(Clone)]
pub enum Message<V: TableView> {
    Command(Command),
    /// Opens a dialog.
    Open(Opener<V>),
    Dialog(AnyMessage),
    Mode(AnyMessage),
    View(views::Message<V::Message>),
}

impl<V: TableView> From<Command> for Message<V> {
    fn from(command: Command) -> Self {
        Message::Command(command)
    }
}

impl<V: TableView> From<Action> for Message<V> {
    fn from(action: Action) -> Self {
        Message::Command(Command::Game(action))
    }
}

pub fn button<'a, V: TableView>(place: Rect, label: &str, message: impl Into<Message<V>>) -> Gadget<'a, Message<V>> {
    Gadget::button(place, label, message.into())
}
