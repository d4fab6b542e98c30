//! The review of a finished game: chances and the race over time, luck, accuracy, and the humans' worst moves.

mod charts;

use super::errand::Errand;
use super::view::Move;
use super::{TableView, Thinking};
use crate::game::{Game, Mistake, Review, Reviewer, Rules, Seat};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::{self, LINE_PITCH};
use crate::intuition::{Button, Gadget, Input, Key, Row, Window, WindowFlags};
use charts::Charts;

const LIST: Rect = Rect::new(4, 169, 244, 60);

#[derive(Clone, Copy, Debug)]
pub enum Message {
    Select(usize),
    /// Shows the selected mistake on the board.
    Show,
    /// The pointer is over the place in the charts for so many turns, or has left them.
    Point(Option<usize>),
    /// Shows the position after so many turns.
    GoTo(usize),
    Close,
}

pub struct Reviewing<V: TableView> {
    game: Game<V::Rules>,
    errand: Errand<Option<Review<Move<V>>>>,
    review: Option<Review<Move<V>>>,
    selected: usize,
    pointed_at: Option<usize>,
}

impl<V: TableView> Reviewing<V> {
    pub fn new(game: &Game<V::Rules>, reviewer: Reviewer<V::Rules>, thinking: Thinking) -> Self {
        let copy = game.clone();
        let errand = Errand::start(thinking, move |withdrawn| {
            let mut review = reviewer(&copy, withdrawn)?;
            review.mistakes.retain(|mistake| copy.entrants[mistake.seat].is_human());
            Some(review)
        });
        Reviewing { game: game.clone(), review: errand.poll().flatten(), errand, selected: 0, pointed_at: None }
    }

    /// Says whether the review has just arrived.
    pub fn tick(&mut self) -> bool {
        self.errand.poll().map(|review| self.review = review).is_some()
    }

    pub fn select(&mut self, index: usize) {
        (self.selected, self.pointed_at) = (index, None);
    }

    pub fn point_at(&mut self, turn: Option<usize>) {
        self.pointed_at = turn;
    }

    pub fn selected(&self) -> Option<Mistake<Move<V>>> {
        self.mistakes().get(self.selected).copied()
    }

    fn mistakes(&self) -> &[Mistake<Move<V>>] {
        self.review.as_ref().map_or(&[], |review| &review.mistakes)
    }

    /// Where the heading over the seats' lines stands.
    fn seats_top(&self) -> i32 {
        LIST.y - 13 - LINE_PITCH * (self.game.rules().seats().len() as i32 + 1)
    }

    fn charts(&self) -> Charts {
        Charts::above(self.seats_top() - 3, self.game.turns().len())
    }

    pub fn window(&self) -> Window<'_, Message> {
        let row = |index: usize| {
            let Mistake { turn, seat, chance, steps, .. } = self.mistakes()[index];
            let lost = |amount: f32, unit| if amount < 0.5 { String::new() } else { format!("{:.0}{unit}", -amount) };
            let (name, chance, steps) = (V::seat_name(seat), lost(100.0 * chance, "%"), lost(steps, ""));
            Row::plain(format!("{:<6}{name:<11}{chance:>4}{steps:>6}", turn + 1))
        };
        let selected = self.selected().map(|_| self.selected);
        let button = |y, label, message| Gadget::button(Rect::new(252, y, 56, 14), label, message);
        let charts = self.charts();
        Window::full("review", format!("Review: {}", V::title(self.game.rules())))
            .flags(if self.review.is_none() { WindowFlags::BUSY } else { WindowFlags::empty() })
            .on_close(Message::Close)
            .on_key(Key::Escape, Message::Close)
            .on_key(Key::Return, Message::Show)
            .listen(move |input| match input {
                Input::Pointer(at) => Some(Message::Point(charts.turn_at(at))),
                Input::Press(at, Button::Left) => charts.turn_at(at).map(Message::GoTo),
                _ => None,
            })
            .gadgets([
                Gadget::listview(LIST, self.mistakes().len(), row, selected, Message::Select),
                button(LIST.y, "_Show", Message::Show).enabled(selected.is_some()),
                button(LIST.bottom() - 14, "_Close", Message::Close),
            ])
            .paint(|canvas| self.paint(canvas))
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let Some(review) = &self.review else {
            let waiting = "Going over the game...";
            return canvas.text(text::centred(Rect::new(0, 0, 312, LIST.y), waiting), waiting, Pen::BLACK);
        };
        let seats = self.game.rules().seats();
        let marked = self.pointed_at.or(self.selected().map(|mistake| mistake.turn + 1));
        self.charts().paint::<V>(canvas, review, &seats, marked);
        self.paint_seats(canvas, review, &seats);
        let heading = match review.mistakes[..] {
            [] if self.game.has_human() => "No human move gave much away",
            [] => "No human took part",
            _ => "Turn  Mistakes by  Win Steps",
        };
        canvas.text(Point::new(LIST.x + 4, LIST.y - 10), heading, Pen::WHITE);
    }

    fn paint_seats(&self, canvas: &mut Canvas<'_>, review: &Review<Move<V>>, seats: &[Seat]) {
        let at = |row: i32| Point::new(26, self.seats_top() + row * LINE_PITCH);
        canvas.text(at(0), &format!("{:<12}{:<15}Accuracy", "Player", "Luck"), Pen::WHITE);
        for (row, &seat) in (1..).zip(seats) {
            charts::paint_key::<V>(canvas, Rect::new(6, at(row).y + 2, 16, 3), seat);
            let (player, luck) = (self.game.entrants[seat].name::<V::Rules>(), review.luck_in_words(seat));
            let accuracy = review.accuracy[seat].map_or("-".into(), |share| format!("{:.0}%", 100.0 * share));
            canvas.text(at(row), &format!("{player:<12}{luck:<15}{accuracy:>8}"), Pen::BLACK);
        }
    }
}
