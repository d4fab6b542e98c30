//! Handing a seat to somebody else in mid-game.

use super::{Message, Table};
use crate::engine::Outbox;
use crate::game::session::Awaiting;
use crate::game::{Entrant, Roster, Rules, Seat, Session};
use crate::graphics::{Pen, Point, Rect};
use crate::intuition::{EasyRequest, Gadget, Key, Window, WindowFlags};
use crate::play::computer::occupant;
use crate::play::lineup::Lineup;
use crate::play::view::TableView;

const ROW_PITCH: i32 = 17;

impl<V: TableView> Table<V> {
    pub(super) fn hand_over(&mut self, seat: Seat, entrant: Entrant, session: &mut Session<V::Rules>) {
        let (occupant, was_over) = (occupant(&entrant.role, &self.workers), session.game().outcome().is_some());
        session.hand_over(seat, entrant, occupant);
        if seat == session.game().to_move() || was_over != session.game().outcome().is_some() {
            self.restart_turn(session);
        }
    }

    pub(super) fn close_seats(&mut self, is_accepted: bool, session: &mut Session<V::Rules>) {
        let (Some(proposed), true) = (self.proposed.take(), is_accepted) else { return };
        for seat in session.game().rules().seats() {
            if proposed.entrants()[seat] != session.game().entrants[seat] {
                self.hand_over(seat, proposed.entrants()[seat].clone(), session);
            }
        }
    }

    /// What the Seats window shows, while it is open.
    pub fn proposed(&self) -> Option<&Lineup> {
        self.proposed.as_ref()
    }

    /// Asks, once in a turn, who is to take the seat of a computer that gave no move, or whether one may resign.
    pub fn ask_about_computer(&mut self, session: &Session<V::Rules>, out: &mut Outbox<Message<V::Message>>) {
        let seat = session.game().to_move();
        let entrant = &session.game().entrants[seat];
        let request = match session.awaiting() {
            _ if self.now.has_asked => return,
            Awaiting::StandIn(fault) => {
                let middling = Entrant::built_in(V::Rules::middle_level());
                EasyRequest::new("No move", format!("{}'s player {fault}.\n\nWho takes the seat?", V::seat_name(seat)))
                    .answer(middling.name::<V::Rules>(), Message::Seat(seat, middling.clone()))
                    .answer("_Retry", Message::Seat(seat, entrant.clone()))
                    .answer("_Human", Message::Seat(seat, Entrant::HUMAN))
            }
            // The blow that has brought this about is seen first.
            Awaiting::Resignation(_) if self.trailing.is_none() => {
                EasyRequest::new("Resignation", format!("{} offers to resign.", entrant.name::<V::Rules>()))
                    .answer("_Accept", Message::Resignation(true))
                    .answer("_Fight on", Message::Resignation(false))
            }
            _ => return,
        };
        self.now.has_asked = true;
        out.ask(request);
    }

    pub(super) fn seats_window(lineup: &Lineup, seats: Vec<Seat>) -> Window<'_, Message<V::Message>> {
        let top = |row: i32| 4 + row * ROW_PITCH;
        let choices = (0..).zip(seats.clone()).flat_map(|(row, seat)| {
            lineup.gadgets::<V::Rules, _>(seat, Rect::new(100, top(row), 130, 14), Message::Propose, Message::Pick)
        });
        let bottom = top(seats.len() as i32) + 2;
        Window::new("seats", "Who plays?", 236, bottom + 18)
            .flags(WindowFlags::MODAL)
            .on_close(Message::CloseSeats(false))
            .on_key(Key::Return, Message::CloseSeats(true))
            .on_key(Key::Escape, Message::CloseSeats(false))
            .gadgets(choices)
            .gadgets([
                Gadget::button(Rect::new(6, bottom, 64, 14), "_OK", Message::CloseSeats(true)),
                Gadget::button(Rect::new(166, bottom, 64, 14), "_Cancel", Message::CloseSeats(false)),
            ])
            .paint(move |canvas| {
                for (row, &seat) in (0..).zip(&seats) {
                    V::paint_badge(canvas, Point::new(12, top(row) + 7), seat);
                    canvas.text(Point::new(24, top(row) + 3), V::seat_name(seat), Pen::BLACK);
                }
            })
    }
}
