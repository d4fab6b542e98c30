//! The dialog that asks whether another player may undo a move.

use super::link::SharedLink;
use crate::game::{Playable, Roll, Rules};
use crate::graphics::Pen;
use crate::intuition::layout::{Column, row};
use crate::intuition::{Gadget, Key, Window, WindowFlags, text};
use crate::play::dialogs::{Context, Dialog, Step};
use crate::play::look::TableView;
use crate::play::profile::Profile;

const WIDTH: i32 = 248;

/// The user's answer: `true` allows the undo.
#[derive(Clone)]
pub struct Vote(bool);

/// The dialog for an undo vote. It stays open until the request is answered or withdrawn.
pub struct VoteDialog<R: Playable>(pub SharedLink<R>);

impl<V: TableView> Dialog<V> for VoteDialog<V::Rules> {
    type Message = Vote;

    /// Returns the window. Return is not bound, because the user may have pressed it to make a move.
    fn window<'a>(&'a self, _: &'a Profile<V::Rules>) -> Window<'a, Vote> {
        let name = self.0.borrow().asks_to_undo.clone().unwrap_or_default();
        let dice = if <V::Rules as Rules>::Roll::has_die() { " The rolls stay the same." } else { "" };
        let question = format!("{name} asks to take back a move.{dice}");
        let mut column = Column::new(4, 5, WIDTH - 8);
        let words = column.take(18);
        let [allow, refuse] = row(column.gap(6).gadget(), [72, 72]);
        Window::new("vote", "Undo", WIDTH, column.bottom() + 3)
            .flags(WindowFlags::MODAL)
            .on_key(Key::Escape, Vote(false))
            .gadgets([Gadget::button(allow, "_Allow", Vote(true)), Gadget::button(refuse, "Re_fuse", Vote(false))])
            .paint(move |canvas| text::paragraph(canvas, words, &question, Pen::BLACK))
    }

    fn update(&mut self, Vote(agrees): Vote, _: &mut Context<'_, V>) -> Step<V> {
        let mut link = self.0.borrow_mut();
        link.asks_to_undo = None;
        link.peer_mut().vote(agrees);
        Step::Close
    }

    fn poll(&mut self, _: &mut Context<'_, V>) -> Step<V> {
        if self.0.borrow().asks_to_undo.is_none() { Step::Close } else { Step::Stay }
    }
}
