//! Handing a seat to somebody else in mid-game.

use super::{Message, Table};
use crate::engine::TableView;
use crate::game::{Entrant, Rules, Seat, TURN_LIMIT};
use crate::graphics::{Pen, Point, Rect};
use crate::intuition::{Gadget, Key, Window, WindowFlags};

const ROW_PITCH: i32 = 17;

impl<V: TableView> Table<V> {
    pub(super) fn hand_over(&mut self, seat: Seat, entrant: Entrant) {
        self.lineup.entrants[seat] = entrant.clone();
        self.tape.game.entrants[seat] = entrant;
        self.computers[seat] = None;
        self.rewrites += 1;
        // At the turn limit, who sits at any seat decides whether the game is drawn.
        if seat == self.game().to_move() || self.tape.len() >= TURN_LIMIT {
            self.restart_turn();
        }
    }

    pub(super) fn seats_window(&self) -> Window<'_, Message<V::Message>> {
        let seats = self.game().rules().seats();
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
