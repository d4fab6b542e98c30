//! The review of a finished game: chances and the game's own measure over time, luck, accuracy, and the worst moves.

mod charts;

use crate::engine::{Job, Workers};
use crate::game::{Coach, Game, Mistake, Review, Role, Roll, Rules, Seat};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::{self, LINE_PITCH};
use crate::intuition::{Button, Gadget, Input, Key, Pick, Row, Window, WindowFlags};
use crate::play::look::{Move, Names, Situation, TableView};
use charts::Charts;

const LIST: Rect = Rect::new(4, 163, 222, 42);
/// The area that shows the better move for the selected mistake, and the reason for it.
const ADVICE: Rect = Rect::new(4, LIST.bottom() + 1, 304, 3 * LINE_PITCH);

/// A message from the review's gadgets, keys and charts.
#[derive(Clone, Copy, Debug)]
pub enum Message {
    Select(usize),
    /// Shows the selected mistake on the board.
    Show,
    Practise,
    /// Reports the turn in the charts that the pointer is over, or `None` if it is outside them.
    Point(Option<usize>),
    /// Shows the position after this many turns.
    GoTo(usize),
    Close,
}

/// How the user leaves the review.
pub enum Exit<M> {
    Close,
    /// Starts the practice mode, to retry each mistake.
    Practise,
    /// Opens the replay viewer just before this mistake.
    Mistake(Mistake<M>),
    /// Opens the replay viewer after this many turns.
    Turn(usize),
}

/// The state of the review window, including the job that computes the review.
pub struct ReviewView<V: TableView> {
    coming: Option<Job<Option<Review<Move<V>>>>>,
    review: Option<Review<Move<V>>>,
    selected: usize,
    pointed_at: Option<usize>,
}

impl<V: TableView> ReviewView<V> {
    pub fn new(game: &Game<V::Rules>, workers: &Workers) -> Self {
        let game = game.clone();
        let coming = workers.think(move |withdrawn| {
            let mut review = V::Rules::review(&game, withdrawn)?;
            review.mistakes.retain(|mistake| is_reviewed(&game, mistake.seat));
            Some(review)
        });
        let mut view = ReviewView { coming: Some(coming), review: None, selected: 0, pointed_at: None };
        view.tick();
        view
    }

    /// Collects the computed review. Returns whether it has just arrived.
    pub fn tick(&mut self) -> bool {
        let Some(review) = Job::collect(&mut self.coming) else { return false };
        self.review = review.unwrap_or_default();
        true
    }

    pub fn update(&mut self, message: Message) -> Option<Exit<Move<V>>> {
        match message {
            Message::Select(index) => {
                self.selected = index;
                self.pointed_at = None;
            }
            Message::Point(turn) => self.pointed_at = turn,
            Message::Show => return self.selected().map(Exit::Mistake),
            Message::Practise => return Some(Exit::Practise),
            Message::GoTo(turn) => return Some(Exit::Turn(turn)),
            Message::Close => return Some(Exit::Close),
        }
        None
    }

    fn selected(&self) -> Option<Mistake<Move<V>>> {
        self.mistakes().get(self.selected).cloned()
    }

    pub fn mistakes(&self) -> &[Mistake<Move<V>>] {
        self.review.as_ref().map_or(&[], |review| &review.mistakes)
    }

    pub fn window<'a>(&'a self, game: &'a Game<V::Rules>) -> Window<'a, Message> {
        let names = Names::of::<V>(game);
        let row = move |index: usize| {
            let Mistake { turn, seat, chance, steps, .. } = self.mistakes()[index];
            let lost = |amount: f32, unit| if amount < 0.5 { String::new() } else { format!("{:.0}{unit}", -amount) };
            let (name, chance, steps) = (&names[seat], lost(100.0 * chance, "%"), lost(steps, ""));
            Row::plain(format!("{:<5}{name:<10.9}{chance:>4}{steps:>5}", turn + 1))
        };
        let selected = self.selected().map(|_| self.selected);
        let button = |y, label, message| Gadget::button(Rect::new(228, y, 80, 14), label, message);
        let charts = charts(game);
        Window::full("review", format!("Review: {}", V::title(game.rules())))
            .flags(if self.coming.is_some() { WindowFlags::BUSY } else { WindowFlags::empty() })
            .on_close(Message::Close)
            .on_key(Key::Escape, Message::Close)
            .on_key(Key::Return, Message::Show)
            .listen(move |input| match input {
                Input::Pointer(at) => Some(Message::Point(charts.turn_at(at))),
                Input::Press(at, Button::Left, _) => charts.turn_at(at).map(Message::GoTo),
                _ => None,
            })
            .gadgets([
                Gadget::highlighting_list(LIST, self.mistakes().len(), row, selected, |pick| match pick {
                    Pick::DoubleClicked(_) => Message::Show,
                    Pick::Clicked(row) | Pick::Keyed(row) => Message::Select(row),
                }),
                button(LIST.y, "_Show", Message::Show).enabled(selected.is_some()),
                button(LIST.y + 14, "_Try again", Message::Practise)
                    .enabled(self.mistakes().iter().any(|mistake| game.entrants[mistake.seat].is_human())),
                button(LIST.bottom() - 14, "_Close", Message::Close),
            ])
            .paint(|canvas| self.paint(canvas, game))
    }

    fn paint(&self, canvas: &mut Canvas<'_>, game: &Game<V::Rules>) {
        let Some(review) = &self.review else {
            let waiting = if self.coming.is_some() { "Going over the game..." } else { "The review has failed." };
            return canvas.text(text::centred(Rect::new(0, 0, 312, LIST.y), waiting), waiting, Pen::BLACK);
        };
        let seats = game.rules().seats();
        let marked = self.pointed_at.or(self.selected().map(|mistake| mistake.turn + 1));
        charts(game).paint::<V>(canvas, review, &seats, marked);
        Self::paint_seats(canvas, game, review, &seats);
        let heading = match review.mistakes[..] {
            [] if seats.iter().any(|&seat| is_reviewed(game, seat)) => "No serious mistakes".into(),
            [] => "Only built-in players took part".into(),
            _ => format!("Turn Player    Win {}", V::Rules::MEASURE.unit),
        };
        canvas.text(Point::new(LIST.x + 4, LIST.y - 10), &heading, Pen::WHITE);
        if let Some(Mistake { turn, better, reason, .. }) = self.selected() {
            let (position, names) = (game.position_after(turn), Names::of::<V>(game));
            let then = Situation { rules: &**game.rules(), position: &position, roll: game.turns()[turn].roll };
            let why = reason.map(|reason| format!(": {}", reason.tell(|seat| names[seat].into()))).unwrap_or_default();
            text::paragraph(canvas, ADVICE, &format!("Better, {}{why}.", V::spell(then, better)), Pen::BLACK);
        }
    }

    fn paint_seats(canvas: &mut Canvas<'_>, game: &Game<V::Rules>, review: &Review<Move<V>>, seats: &[Seat]) {
        let at = |row: i32| Point::new(26, seats_top(game) + row * LINE_PITCH);
        let with_die = |words| if <V::Rules as Rules>::Roll::has_die() { words } else { "" };
        canvas.text(at(0), &format!("{:<12}{:<15}Accuracy", "Player", with_die("Luck")), Pen::WHITE);
        for (row, &seat) in (1..).zip(seats) {
            charts::paint_key::<V>(canvas, Rect::new(6, at(row).y + 2, 16, 3), seat);
            let (player, luck) = (Names::of::<V>(game)[seat].to_owned(), with_die(review.luck_in_words(seat)));
            let accuracy = review.accuracy[seat].map_or("-".into(), |share| format!("{:.0}%", 100.0 * share));
            canvas.text(at(row), &format!("{player:<12}{luck:<15}{accuracy:>8}"), Pen::BLACK);
        }
    }
}

/// Returns whether a seat's mistakes are listed. Built-in opponents are left out, as they cannot learn from them.
fn is_reviewed(game: &Game<impl Rules>, seat: Seat) -> bool {
    !matches!(game.entrants[seat].role, Role::Level(_))
}

/// Returns the y coordinate of the heading above the rows of luck and accuracy.
fn seats_top(game: &Game<impl Rules>) -> i32 {
    LIST.y - 13 - LINE_PITCH * (game.rules().seats().len() as i32 + 1)
}

fn charts(game: &Game<impl Rules>) -> Charts {
    Charts::above(seats_top(game) - 3, game.turns().len())
}
