//! Handing a seat to somebody else in mid-game.

use super::{Message, Table};
use crate::engine::Outbox;
use crate::game::sitting::Awaiting;
use crate::game::{Entrant, Roster, Rules, Seat, Sitting};
use crate::graphics::{Pen, Point, Rect};
use crate::intuition::{EasyRequest, Gadget, Key, Window, WindowFlags};
use crate::play::computer::occupant;
use crate::play::view::TableView;

const ROW_PITCH: i32 = 17;

impl<V: TableView> Table<V> {
    pub(super) fn hand_over(&mut self, seat: Seat, entrant: Entrant, sitting: &mut Sitting<V::Rules>) {
        let (occupant, was_over) = (occupant(&entrant.role, &self.workers), sitting.game().outcome().is_some());
        sitting.hand_over(seat, entrant, occupant);
        if seat == sitting.game().to_move() || was_over != sitting.game().outcome().is_some() {
            self.restart_turn();
        }
    }

    /// Asks who is to take the seat of a computer that gave no move.
    pub fn offer_stand_in(&mut self, sitting: &Sitting<V::Rules>, out: &mut Outbox<Message<V::Message>>) {
        let (Awaiting::StandIn(fault), false) = (sitting.awaiting(), self.now.has_offered_stand_in) else { return };
        self.now.has_offered_stand_in = true;
        let (seat, middling) = (sitting.game().to_move(), Entrant::level(V::Rules::top_level() / 2));
        let text = format!("{}'s player {fault}.\n\nWho takes the seat?", V::seat_name(seat));
        let request = EasyRequest::new("No move", text)
            .answer(middling.name::<V::Rules>(), Message::Seat(seat, middling.clone()))
            .answer("_Retry", Message::Seat(seat, sitting.game().entrants[seat].clone()))
            .answer("_Human", Message::Seat(seat, Entrant::HUMAN));
        out.ask(request);
    }

    pub(super) fn seats_window(&self, sitting: &Sitting<V::Rules>) -> Window<'_, Message<V::Message>> {
        let seats = sitting.game().rules().seats();
        let top = |row: i32| 4 + row * ROW_PITCH;
        let cycles = (0..).zip(seats.clone()).map(|(row, seat)| {
            self.lineup.cycle::<V::Rules, _>(seat, Rect::new(100, top(row), 130, 14), Message::Seat)
        });
        let (close, bottom) = (Message::ShowSeats(false), top(seats.len() as i32) + 2);
        Window::new("seats", "Who plays?", 236, bottom + 18)
            .flags(WindowFlags::MODAL)
            .on_close(close.clone())
            .on_key(Key::Return, close.clone())
            .on_key(Key::Escape, close.clone())
            .gadgets(cycles)
            .gadgets([Gadget::button(Rect::new(86, bottom, 64, 14), "_OK", close)])
            .paint(move |canvas| {
                for (row, &seat) in (0..).zip(&seats) {
                    V::paint_badge(canvas, Point::new(12, top(row) + 7), seat);
                    canvas.text(Point::new(24, top(row) + 3), V::seat_name(seat), Pen::BLACK);
                }
            })
    }
}
