//! The Seats dialog, which hands seats to other players in mid-game.

use super::player::PlayerDialog;
use super::stack::{Context, Dialog, Step, modal};
use crate::game::{Entrant, PerSeat, Seat};
use crate::graphics::{Pen, Point, Rect};
use crate::intuition::layout::{Column, after_label, row};
use crate::intuition::{Gadget, Key, Window};
use crate::play::any_message::AnyMessage;
use crate::play::command::{Action, Command};
use crate::play::lineup::Lineup;
use crate::play::look::TableView;
use crate::play::profile::Profile;

const WIDTH: i32 = 236;

/// A message from the Seats dialog's gadgets and keys.
#[derive(Clone)]
pub enum Message {
    Propose(Seat, Entrant),
    /// Opens the player dialog for a seat.
    Choose(Seat),
    Accept,
    Cancel,
}

/// The state of the Seats dialog. The proposed changes take effect when the user accepts them.
pub struct SeatsDialog {
    seats: Vec<Seat>,
    before: PerSeat<Entrant>,
    proposed: Lineup,
    takes_guests: bool,
}

impl SeatsDialog {
    pub fn new(seats: Vec<Seat>, lineup: Lineup, takes_guests: bool) -> SeatsDialog {
        SeatsDialog { seats, before: lineup.entrants().clone(), proposed: lineup, takes_guests }
    }
}

impl<V: TableView> Dialog<V> for SeatsDialog {
    type Message = Message;

    fn window<'a>(&'a self, _: &'a Profile<V::Rules>) -> Window<'a, Message> {
        let mut column = Column::new(6, 1, WIDTH - 12);
        let rows: Vec<(Seat, Rect)> = self.seats.iter().map(|&seat| (seat, column.gap(3).gadget())).collect();
        let choices = rows.iter().flat_map(|&(seat, place)| {
            self.proposed.gadgets::<V::Rules, _>(seat, after_label(place, 94), Message::Propose, Message::Choose)
        });
        let [ok, cancel] = row(column.gap(5).gadget(), [64, 64]);
        modal("seats", "Who plays?", WIDTH, column.bottom() + 4, Message::Cancel)
            .on_key(Key::Return, Message::Accept)
            .gadgets(choices)
            .gadgets([Gadget::button(ok, "_OK", Message::Accept), Gadget::button(cancel, "_Cancel", Message::Cancel)])
            .paint(move |canvas| {
                for &(seat, place) in &rows {
                    V::paint_badge(canvas, place.origin() + Point::new(6, 7), seat);
                    canvas.text(place.origin() + Point::new(18, 3), V::seat_name(seat), Pen::BLACK);
                }
            })
    }

    fn update(&mut self, message: Message, cx: &mut Context<'_, V>) -> Step<V> {
        let proposed = |seat: Seat| self.proposed.entrants()[seat].clone();
        match message {
            Message::Propose(seat, entrant) => {
                self.proposed.set(seat, entrant);
                Step::Stay
            }
            Message::Choose(seat) => {
                let answer = |seat, entrant| Step::Answer(AnyMessage::new(Message::Propose(seat, entrant)));
                let dialog =
                    PlayerDialog::new(seat, proposed(seat), self.takes_guests, answer, cx.profile, &cx.out.workers);
                Step::Push(Box::new(dialog))
            }
            Message::Accept => {
                let all = self.seats.iter().map(|&seat| (seat, proposed(seat)));
                let changes = all.filter(|(seat, entrant)| *entrant != self.before[*seat]).collect();
                Step::Finish(Command::Game(Action::Reseat(changes)))
            }
            Message::Cancel => Step::Close,
        }
    }
}
