//! The Talk dialog: the chat history of a network game, and a text gadget for a new line.

use super::link::SharedLink;
use crate::game::Playable;
use crate::graphics::{Pen, Point};
use crate::intuition::layout::{Column, after_label};
use crate::intuition::text::{self, LINE_PITCH};
use crate::intuition::{Gadget, Key, Relief, Window, bevel};
use crate::net::LONGEST_TALK;
use crate::play::dialogs::{Context, Dialog, Step, modal};
use crate::play::look::TableView;
use crate::play::profile::Profile;

const WIDTH: i32 = 304;
const LINES: usize = 8;

/// A message from the Talk dialog's gadgets and keys.
#[derive(Clone)]
pub enum Message {
    Type(String),
    Send,
    Close,
}

/// The state of the Talk dialog.
pub struct TalkDialog<R: Playable> {
    pub link: SharedLink<R>,
    pub typed: String,
}

impl<V: TableView> Dialog<V> for TalkDialog<V::Rules> {
    type Message = Message;

    const TAKES_TEXT: bool = true;

    fn window<'a>(&'a self, _: &'a Profile<V::Rules>) -> Window<'a, Message> {
        let mut column = Column::new(4, 2, WIDTH - 8);
        let frame = column.take(77);
        let typed = after_label(column.gap(3).gadget(), 32);
        modal("talk", "Talk: Return sends, Esc closes", WIDTH, column.bottom() + 3, Message::Close)
            .on_key(Key::Return, Message::Send)
            .focus("Say")
            .gadgets([Gadget::string(typed, "Say", &self.typed, Message::Type)])
            .paint(move |canvas| {
                bevel(canvas, frame, Relief::Recessed);
                let wrap = |(name, words): &(String, String)| text::wrap(&format!("{name}: {words}"), 36, 4);
                let lines: Vec<String> = self.link.borrow().talk.iter().flat_map(wrap).collect();
                for (row, line) in (0..).zip(&lines[lines.len().saturating_sub(LINES)..]) {
                    canvas.text(frame.origin() + Point::new(4, 3 + row * LINE_PITCH), line, Pen::BLACK);
                }
            })
    }

    fn update(&mut self, message: Message, cx: &mut Context<'_, V>) -> Step<V> {
        let mut link = self.link.borrow_mut();
        match message {
            Message::Type(text) => self.typed = text.chars().take(LONGEST_TALK).collect(),
            Message::Send if !link.peer().is_linked() => cx.out.announce("Not sent: the host is away".into()),
            Message::Send => {
                link.peer_mut().talk(&self.typed);
                return Step::Close;
            }
            Message::Close => return Step::Close,
        }
        Step::Stay
    }
}
