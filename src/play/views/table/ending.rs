//! The end of a game: placings and figures in the panel, and for a moment confetti over the board.

use chrono::Local;

use crate::audio::Cue;
use crate::game::{Game, Outcome, PerSeat, Random, Rules, Seat, Session};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::{self, LINE_PITCH};
use crate::play::look::Mood;
use crate::play::look::panel::{self, BOARD_FRAME, COLUMNS, PANEL};
use crate::play::look::{Played, TableView};
use crate::play::profile::library::Summary;
use crate::play::profile::results::{Ledger, tonight};

const CARD_HEIGHT: i32 = 29;
const PLACES: [&str; 4] = ["Winner", "2nd", "3rd", "4th"];

/// By then the last flake has fallen out of sight.
const CONFETTI_FRAMES: u32 = 220;
const FLAKES: usize = 140;

/// What the panel shows once the game is over.
pub struct EndPanel {
    winner: Option<Seat>,
    /// Each with its place from 0, the best first. Equal seats share a place.
    placings: Vec<(Seat, usize)>,
    figures: PerSeat<[usize; 2]>,
    /// Of the people in a rated game, with what the game did to it.
    ratings: PerSeat<Option<(i32, i32)>>,
    pub score: Option<String>,
    /// The people here have lost, which is nothing to celebrate.
    is_defeat: bool,
    /// Frames since the end, while they matter.
    age: Option<u32>,
}

impl EndPanel {
    /// As a game that ended long ago shows it.
    pub fn of<V: TableView>(game: &Game<V::Rules>) -> Option<EndPanel> {
        let winner = Outcome::winner(game.outcome()?);
        let seats = game.rules().seats();
        let behind = |seat| (Some(seat) != winner, V::to_go(game.rules(), game.position(), seat));
        let place = |seat| seats.iter().filter(|&&other| behind(other) < behind(seat)).count();
        let mut placings: Vec<_> = seats.iter().map(|&seat| (seat, place(seat))).collect();
        placings.sort_by_key(|&(_, place)| place);
        let mut figures = PerSeat::<[usize; 2]>::default();
        for played in Played::all_after(game, 0) {
            for (figure, counts) in figures[played.seat].iter_mut().zip(V::count(&played)) {
                *figure += usize::from(counts);
            }
        }
        Some(EndPanel {
            winner,
            placings,
            figures,
            ratings: PerSeat::default(),
            score: None,
            is_defeat: false,
            age: None,
        })
    }

    /// It has only just come about.
    pub fn fresh<R: Rules>(self, session: &Session<R>) -> EndPanel {
        let has_people = session.game().rules().seats().into_iter().any(|seat| session.is_here(seat));
        let is_defeat = has_people && self.winner.is_some_and(|winner| !session.is_here(winner));
        EndPanel { age: self.winner.map(|_| 0), is_defeat, ..self }
    }

    pub fn add_results<V: TableView>(&mut self, ledger: &Ledger, game: &Game<V::Rules>) {
        let summary = Summary::of(game);
        let games = ledger.tonight(Local::now().fixed_offset());
        self.score =
            Some(tonight::score(&games, &tonight::games_of_its_people(&games, &summary), V::seat_name, COLUMNS));
        let is_latest = ledger.games().next_back().is_some_and(|(_, latest)| latest.id == summary.id);
        let counts = ledger.games().any(|(_, counted)| counted.id == summary.id && counted.is_rated());
        let rated: &[_] = if summary.is_rated() && counts { &summary.players } else { &[] };
        for player in rated {
            let standing = ledger.standing(&player.who).filter(|standing| standing.rated_games > 0);
            self.ratings[player.seat()] =
                standing.map(|standing| (standing.rating(), if is_latest { standing.last_change() } else { 0 }));
        }
    }

    /// Lets a frame pass, and says whether the picture changed.
    pub fn tick(&mut self, heard: &mut Vec<Cue>) -> bool {
        let Some(age) = self.age else { return false };
        if age == 0 {
            heard.push(if self.is_defeat { Cue::Loss } else { Cue::Win });
        }
        self.age = (age < CONFETTI_FRAMES && !self.is_defeat).then_some(age + 1);
        true
    }

    pub fn paint<V: TableView>(&self, canvas: &mut Canvas<'_>, game: &Game<V::Rules>) {
        canvas.fill(PANEL, Pen::GREY);
        for (nth, &(seat, place)) in (0..).zip(&self.placings) {
            let (mood, place) = match self.winner {
                Some(winner) => (if seat == winner { Mood::Won } else { Mood::Lost }, PLACES[place]),
                None => (Mood::Calm, "Draw"),
            };
            let figure = match self.ratings[seat] {
                Some((rating, 0)) => rating.to_string(),
                Some((rating, change)) => {
                    text::fitting(8, format!("{rating} {change:+}"), format!("{rating}{change:+}"))
                }
                None => format!("{} {}", V::FIGURES[0], self.figures[seat][0]),
            };
            let card = Rect { y: PANEL.y + nth * CARD_HEIGHT, h: CARD_HEIGHT, ..PANEL };
            let face = (seat, &game.entrants[seat], mood);
            panel::paint_card::<V>(canvas, card, face, mood == Mood::Won, &[place.into(), figure]);
        }
        let total = |nth: usize| (V::FIGURES[nth], self.figures.0.iter().map(|figures| figures[nth]).sum());
        let top = PANEL.y + self.placings.len() as i32 * CARD_HEIGHT + 3;
        for (row, (label, figure)) in (0..).zip([("Turns", game.turns().len()), total(0), total(1)]) {
            canvas.text(Point::new(PANEL.x + 1, top + row * LINE_PITCH), &format!("{label:<6}{figure:>6}"), Pen::BLACK);
        }
        if let (Some(age @ 1..), Some(winner)) = (self.age, self.winner) {
            paint_confetti(&mut canvas.within(BOARD_FRAME.inset(2, 2)), age as i32, V::seat_pen(winner));
        }
    }
}

/// Each flake sways, and turns from face to edge as it falls.
fn paint_confetti(canvas: &mut Canvas<'_>, age: i32, colour: Pen) {
    let mut chance = Random::new(0);
    for pen in [colour, Pen::YELLOW, colour, Pen::WHITE].into_iter().cycle().take(FLAKES) {
        let [x, delay, speed, phase] = [BOARD_FRAME.w as usize, 70, 12, 32].map(|limit| chance.below(limit) as i32);
        let turn = (age + phase) % 32;
        let at = Point::new(x + (turn - 16).abs() / 2 - 4, (age - delay) * (15 + speed) / 10 - 4);
        let flake = if turn / 4 % 2 == 0 { Rect::new(at.x, at.y, 3, 2) } else { Rect::new(at.x + 1, at.y, 2, 3) };
        canvas.fill(flake.offset(Point::new(1, 1)), Pen::BLACK);
        canvas.fill(flake, pen);
    }
}
