//! The review of a finished game: winning chances over time, luck, and the humans' worst moves.

use super::errand::Errand;
use super::view::Move;
use super::{Reviewer, TableView, Thinking};
use crate::game::{Game, Mistake, Review, Rules, Seat};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{Gadget, Key, Relief, Row, Window, WindowFlags, bevel, text};

const CHART: Rect = Rect::new(22, 13, 284, 72);
const LIST: Rect = Rect::new(4, 152, 228, 77);

#[derive(Clone, Copy, Debug)]
pub enum Message {
    Select(usize),
    /// Shows the selected mistake on the board.
    Show,
    Close,
}

pub struct Reviewing<V: TableView> {
    game: Game<V::Rules>,
    errand: Errand<Option<Review<Move<V>>>>,
    review: Option<Review<Move<V>>>,
    selected: usize,
}

impl<V: TableView> Reviewing<V> {
    pub fn new(game: &Game<V::Rules>, reviewer: Reviewer<V::Rules>, thinking: Thinking) -> Self {
        let copy = game.clone();
        let errand = Errand::start(thinking, move |withdrawn| reviewer(&copy, withdrawn));
        Reviewing { game: game.clone(), review: errand.poll().flatten(), errand, selected: 0 }
    }

    /// Says whether the review has just arrived.
    pub fn tick(&mut self) -> bool {
        self.errand.poll().map(|review| self.review = review).is_some()
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index;
    }

    pub fn selected(&self) -> Option<Mistake<Move<V>>> {
        self.mistakes().get(self.selected).copied()
    }

    fn mistakes(&self) -> &[Mistake<Move<V>>] {
        self.review.as_ref().map_or(&[], |review| &review.mistakes)
    }

    pub fn window(&self) -> Window<'_, Message> {
        let row = |index: usize| {
            let Mistake { turn, cost, .. } = self.mistakes()[index];
            let seat = V::seat_name(self.game.turns()[turn].seat);
            Row::plain(format!("Turn {:<5} {seat:<6} {:>4.0}%", turn + 1, -100.0 * cost))
        };
        let selected = self.selected().map(|_| self.selected);
        let button = |y, label, message| Gadget::button(Rect::new(236, y, 72, 14), label, message);
        Window::full("review", format!("Review: {}", V::title(self.game.rules())))
            .flags(if self.review.is_none() { WindowFlags::BUSY } else { WindowFlags::empty() })
            .on_close(Message::Close)
            .on_key(Key::Escape, Message::Close)
            .on_key(Key::Return, Message::Show)
            .gadgets([
                Gadget::listview(LIST, self.mistakes().len(), row, selected, Message::Select),
                button(LIST.y, "_Show", Message::Show).enabled(selected.is_some()),
                button(LIST.bottom() - 14, "_Close", Message::Close),
            ])
            .paint(|canvas| self.paint(canvas))
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        canvas.text(Point::new(4, 3), "Chances of winning, turn by turn", Pen::WHITE);
        bevel(canvas, CHART.inset(-2, -1), Relief::Recessed);
        let Some(review) = &self.review else {
            let waiting = "Going over the game...";
            return canvas.text(text::centred(CHART, waiting), waiting, Pen::BLACK);
        };
        let seats = self.game.rules().seats();
        self.paint_chart(canvas, review, &seats);

        let luckiest = seats.iter().copied().max_by(|&a, &b| review.luck[a].total_cmp(&review.luck[b]));
        let heading = luckiest.map(|seat| format!("The dice favoured {}", V::seat_name(seat)));
        canvas.text(Point::new(4, 91), &heading.unwrap_or_default(), Pen::WHITE);
        for (y, &seat) in (101..).step_by(text::LINE_PITCH as usize).zip(&seats) {
            let player = self.game.entrants[seat].name::<V::Rules>();
            let line = format!("{:<7}{player:<11}luck {:>+4.0}%", V::seat_name(seat), 100.0 * review.luck[seat]);
            canvas.text(Point::new(CHART.x, y), &line, Pen::BLACK);
        }
        let heading = match review.mistakes[..] {
            [] if self.game.has_human() => "No human move gave much away",
            [] => "No human took part",
            _ => "Worst moves, and the chance they cost",
        };
        canvas.text(Point::new(4, LIST.y - 11), heading, Pen::WHITE);
    }

    /// The chances are stacked in the order of the seats, so the bands can be told apart without colour.
    fn paint_chart(&self, canvas: &mut Canvas<'_>, review: &Review<Move<V>>, seats: &[Seat]) {
        let last_turn = review.chances.len() - 1;
        for x in 0..CHART.w {
            let turn = x as f32 * last_turn as f32 / (CHART.w - 1) as f32;
            let [before, after] = [turn.floor(), turn.ceil()].map(|turn| review.chances[last_turn.min(turn as usize)]);
            let mut above = 0.0;
            for &seat in seats {
                let top = (above * CHART.h as f32).round() as i32;
                canvas.fill(Rect::new(CHART.x + x, CHART.y + top, 1, CHART.h - top), V::seat_pen(seat));
                if (1..CHART.h).contains(&top) {
                    canvas.plot(Point::new(CHART.x + x, CHART.y + top), Pen::BLACK);
                }
                above += before[seat] + (after[seat] - before[seat]) * turn.fract();
            }
        }
        for (nth, &seat) in (0..).zip(seats) {
            V::paint_badge(canvas, Point::new(10, CHART.y + CHART.h * (2 * nth + 1) / (2 * seats.len() as i32)), seat);
        }
        if let Some(mistake) = self.selected() {
            let x = ((mistake.turn + 1) * (CHART.w - 1) as usize / last_turn.max(1)) as i32;
            canvas.fill(Rect { x: CHART.x + x, w: 1, ..CHART }, Pen::WHITE);
        }
    }
}
