//! The Join dialog, in which a guest enters an invitation and then waits for the host to accept them.

use super::stack::{AnyDialog, Context, Dialog, Opening, Step, modal};
use crate::game::{Name, Role};
use crate::graphics::Pen;
use crate::intuition::layout::{Column, after_label, row};
use crate::intuition::{Gadget, Key, Window, WindowFlags, text};
use crate::net::Invitation;
use crate::play::command::Command;
use crate::play::look::TableView;
use crate::play::profile::Profile;

const WIDTH: i32 = 304;
/// The number of characters that the invitation gadget shows. The start of a longer invitation scrolls out of view.
const VISIBLE: usize = 34;

const HELP: &str = "One of you presses Host, and sends the others an invitation: a row of letters and digits. Enter it \
    here. Capitals and dashes do not matter.\n\nIf you are in different places, the host must press Open router first. \
    You need not set anything up.";

/// A message from the Join dialog's gadgets and keys.
#[derive(Clone)]
pub enum Message {
    TypeInvitation(String),
    TypeName(String),
    Join,
    Help,
    Cancel,
}

/// The state of the Join dialog.
#[derive(Default)]
pub struct JoinDialog {
    invitation: String,
    name: String,
    is_calling: bool,
    has_asked_for_name: bool,
}

/// Creates the dialog, prefilled with the name of the first named person in a seat.
pub fn open<V: TableView>(opening: &Opening<'_, V>) -> Box<dyn AnyDialog<V>> {
    let mut people = opening.entrants.0.iter().filter(|entrant| entrant.role == Role::Human);
    let name = people.find_map(|person| person.name.as_ref()).map(Name::as_str).unwrap_or_default();
    Box::new(JoinDialog { name: name.into(), ..JoinDialog::default() })
}

impl JoinDialog {
    /// Creates the dialog with its fields filled in, to show while connecting or after the connection has failed.
    pub fn filled_in(invitation: &Invitation, name: Option<&Name>, is_calling: bool) -> JoinDialog {
        let name = name.map(Name::as_str).unwrap_or_default().into();
        JoinDialog { invitation: invitation.to_string(), name, is_calling, has_asked_for_name: false }
    }

    /// Parses the typed invitation and name. The error is a message for the user.
    fn read(&self) -> Result<(Invitation, Option<Name>), String> {
        let name = Some(self.name.trim()).filter(|name| !name.is_empty()).map(Name::new).transpose();
        Ok((self.invitation.parse()?, name.map_err(|why| format!("Sorry, {why}."))?))
    }
}

impl<V: TableView> Dialog<V> for JoinDialog {
    type Message = Message;

    const TAKES_TEXT: bool = true;

    fn window<'a>(&'a self, _: &'a Profile<V::Rules>) -> Window<'a, Message> {
        let (remark, pen) = match self.is_calling {
            true => ("Calling the host...", Pen::WHITE),
            false if self.has_asked_for_name => ("And your name? Without one, you are called Guest.", Pen::WHITE),
            false => ("To be the host yourself, press Cancel, and then Host.", Pen::BLACK),
        };
        let mut column = Column::new(4, 4, WIDTH - 8);
        let heading = column.take(12);
        let invitation = column.gadget();
        let overflow = column.gap(2).take(8);
        let name = after_label(column.gap(2).gadget(), 80);
        let remark_place = column.gap(6).take(18);
        let [join, help, cancel] = row(column.gap(5).gadget(), [72; 3]);
        let gadgets = [
            Gadget::string(invitation, "", &self.invitation, Message::TypeInvitation).named("Invitation"),
            Gadget::string(name, "Your name", &self.name, Message::TypeName).named("Name"),
            Gadget::button(join, "Join", Message::Join),
            Gadget::button(help, "Help", Message::Help),
        ];
        modal("join", "Join a game", WIDTH, column.bottom() + 3, Message::Cancel)
            .on_key(Key::Return, Message::Join)
            .flags(if self.is_calling { WindowFlags::BUSY } else { WindowFlags::empty() })
            .focus(if self.read().is_ok_and(|(_, name)| name.is_none()) { "Name" } else { "Invitation" })
            .gadgets(gadgets.map(|gadget| gadget.enabled(!self.is_calling)))
            .gadgets([Gadget::button(cancel, "Cancel", Message::Cancel)])
            .paint(move |canvas| {
                canvas.text(heading.origin(), "The invitation (Ctrl+V pastes it):", Pen::BLACK);
                let hidden = self.invitation.chars().count().saturating_sub(VISIBLE);
                if hidden > 0 {
                    let start: String = self.invitation.chars().take((hidden + 4).min(22)).collect();
                    canvas.text(overflow.origin(), &format!("It begins {start}…"), Pen::BLACK);
                }
                text::paragraph(canvas, remark_place, remark, pen);
            })
    }

    fn update(&mut self, message: Message, cx: &mut Context<'_, V>) -> Step<V> {
        match message {
            Message::TypeInvitation(text) => self.invitation = text,
            Message::TypeName(text) => self.name = text,
            Message::Join if self.is_calling => {}
            Message::Join => match self.read() {
                Ok((_, None)) if !self.has_asked_for_name => self.has_asked_for_name = true,
                Ok((invitation, name)) => return Step::Finish(Command::Join(invitation, name)),
                Err(why) => cx.out.tell("Network", why),
            },
            Message::Help => cx.out.tell("Help", HELP),
            Message::Cancel => return Step::Finish(Command::Leave),
        }
        Step::Stay
    }
}
