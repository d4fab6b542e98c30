//! The end-of-game display: placings and statistics in the panel, and a short shower of confetti over the board.

use chrono::Local;

use crate::audio::Cue;
use crate::game::{Entrant, Game, Outcome, PerSeat, Random, Role, Rules, Seat, Session};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::{self, LINE_PITCH};
use crate::intuition::{Relief, bevel};
use crate::play::look::Mood;
use crate::play::look::panel::{self, BOARD_FRAME, COLUMNS, PANEL};
use crate::play::look::{Names, Played, TableView};
use crate::play::profile::library::{Summary, Who};
use crate::play::profile::results::{Ledger, tonight};

const CARD_HEIGHT: i32 = 29;
const PLACES: [&str; 4] = ["Winner", "2nd", "3rd", "4th"];

/// The duration of the confetti, which is long enough for the last flake to fall out of view.
const CONFETTI_FRAMES: u32 = 220;
const FLAKES: usize = 140;

/// What the panel shows once the game is over.
pub struct EndPanel {
    winner: Option<Seat>,
    /// Each seat with its place, counted from 0, best first. Tied seats share a place.
    placings: Vec<(Seat, usize)>,
    figures: PerSeat<[usize; 2]>,
    /// Each person's rating after a rated game, and the change that the game made.
    ratings: PerSeat<Option<(i32, i32)>>,
    pub score: Option<String>,
    /// A sentence that says how the game was won.
    pub story: Option<String>,
    /// Whether a banner with `story` covers the bottom of the board. A click toggles it.
    has_banner: bool,
    /// The entrants of the suggested next game, after a duel between a person and an opponent.
    pub next_duel: Option<[Entrant; 2]>,
    /// Whether the people at this machine have lost. A defeat gets no confetti.
    is_defeat: bool,
    /// The number of frames since the game ended, or `None` if the celebration is not running.
    age: Option<u32>,
}

impl EndPanel {
    /// Creates the panel without a banner or celebration. Returns `None` if the game is not over.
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
            story: winner.map(|winner| V::story(game, winner, &Names::of::<V>(game))),
            has_banner: false,
            next_duel: None,
            is_defeat: false,
            age: None,
        })
    }

    /// Turns on the banner and the celebration, for a game that has just ended.
    pub fn fresh<R: Rules>(self, session: &Session<R>) -> EndPanel {
        let has_people = session.game().rules().seats().into_iter().any(|seat| session.is_here(seat));
        let is_defeat = has_people && self.winner.is_some_and(|winner| !session.is_here(winner));
        EndPanel { age: self.winner.map(|_| 0), is_defeat, has_banner: true, ..self }
    }

    pub fn toggle_banner(&mut self) {
        // Ignore early clicks, as the user may have clicked several times to confirm the last move.
        if self.age.is_none_or(|age| age > 50) {
            self.has_banner ^= true;
        }
    }

    pub fn add_results<V: TableView>(&mut self, ledger: &Ledger, game: &Game<V::Rules>) {
        let summary = Summary::of(game);
        let games = ledger.tonight(Local::now().fixed_offset());
        self.score =
            Some(tonight::score(&games, &tonight::games_of_its_people(&games, &summary), V::seat_name, COLUMNS));
        if let [one, other] = &summary.players[..]
            && let Some((person, _)) = [(one, other), (other, one)].into_iter().find(|(person, rival)| {
                game.entrants[person.seat()].role == Role::Human && matches!(rival.who, Who::Level(_))
            })
            && let Some(standing) = ledger.standing(&person.who)
        {
            self.next_duel =
                Some([game.entrants[person.seat()].clone(), Entrant::built_in(standing.next_opponent::<V::Rules>())]);
        }
        let is_latest = ledger.games().next_back().is_some_and(|(_, latest)| latest.id == summary.id);
        let counts = ledger.games().any(|(_, counted)| counted.id == summary.id && counted.is_rated());
        let rated: &[_] = if summary.is_rated() && counts { &summary.players } else { &[] };
        for player in rated {
            let standing = ledger.standing(&player.who).filter(|standing| standing.rated_games > 0);
            self.ratings[player.seat()] =
                standing.map(|standing| (standing.rating(), if is_latest { standing.last_change() } else { 0 }));
        }
    }

    /// Advances the celebration by one frame. Returns whether a redraw is needed.
    pub fn tick(&mut self, heard: &mut Vec<Cue>) -> bool {
        let Some(age) = self.age else { return false };
        if age == 0 {
            heard.push(if self.is_defeat { Cue::Loss } else { Cue::Win });
        }
        self.age = (age < CONFETTI_FRAMES).then_some(age + 1);
        true
    }

    pub fn paint<V: TableView>(&self, canvas: &mut Canvas<'_>, game: &Game<V::Rules>) {
        canvas.fill(PANEL, Pen::GREY);
        let names = Names::of::<V>(game);
        for (nth, &(seat, place)) in (0..).zip(&self.placings) {
            let (mood, place) = match self.winner {
                Some(winner) => (if seat == winner { Mood::Won } else { Mood::Lost }, PLACES[place]),
                None => (Mood::Calm, "Draw"),
            };
            let card = Rect { y: PANEL.y + nth * CARD_HEIGHT, h: CARD_HEIGHT, ..PANEL };
            let lines = [place.into(), format!("{} {}", V::FIGURES[0], self.figures[seat][0])];
            panel::paint_card::<V>(
                canvas,
                card,
                (seat, &game.entrants[seat], mood),
                &names[seat],
                mood == Mood::Won,
                &lines,
            );
        }
        self.paint_figures::<V>(canvas, game.turns().len());
        if let (Some(winner), Some(story), true) = (self.winner, &self.story, self.has_banner) {
            paint_banner::<V>(canvas, winner, story, self.age.unwrap_or(0));
        }
        if let (Some(age @ 1..), Some(winner), false) = (self.age, self.winner, self.is_defeat) {
            paint_confetti(&mut canvas.within(BOARD_FRAME.inset(2, 2)), age as i32, V::seat_pen(winner));
        }
    }

    /// Draws the new ratings and then the game's totals, as many as fit under the cards.
    fn paint_figures<V: TableView>(&self, canvas: &mut Canvas<'_>, turns: usize) {
        let mut lines = Vec::new();
        for &(seat, _) in &self.placings {
            if let Some((rating, change)) = self.ratings[seat] {
                lines.push((Some(seat), format!("Rating{rating:>5}")));
                lines.extend(
                    (change != 0 && self.placings.len() == 2).then(|| (Some(seat), format!("Change{change:>+5}"))),
                );
            }
        }
        let total = |nth: usize| (V::FIGURES[nth], self.figures.0.iter().map(|figures| figures[nth]).sum());
        lines.extend(
            [("Turns", turns), total(0), total(1)].map(|(label, figure)| (None, format!("{label:<6}{figure:>5}"))),
        );
        let top = PANEL.y + self.placings.len() as i32 * CARD_HEIGHT + 3;
        for (y, (seat, line)) in (top..PANEL.bottom() - 6).step_by(LINE_PITCH as usize).zip(lines) {
            if let Some(seat) = seat {
                canvas.sprite(Point::new(PANEL.x + 1, y), &V::token(seat));
            }
            canvas.text(Point::new(PANEL.x + 9, y), &line, Pen::BLACK);
        }
    }
}

/// Draws the banner: how the game was won, under a row of the winner's pieces that jump in a wave.
fn paint_banner<V: TableView>(canvas: &mut Canvas<'_>, winner: Seat, story: &str, age: u32) {
    const PIECES: i32 = 7;
    const HEIGHT: i32 = 52;
    let area = Rect { y: BOARD_FRAME.bottom() - HEIGHT, h: HEIGHT, ..BOARD_FRAME };
    canvas.fill(area, Pen::GREY);
    bevel(canvas, area, Relief::Raised);
    for nth in 0..PIECES {
        let phase = (age as i32 - 4 * nth).max(0) % 24;
        let jump = phase * (24 - phase) / 18;
        V::paint_badge(canvas, Point::new(area.centre().x + 24 * (nth - PIECES / 2), area.y + 19 - jump), winner);
    }
    for (row, line) in (0..).zip(text::wrap(story, panel::NOTICE_COLUMNS, 2)) {
        let place = Rect { y: area.y + 30 + row * LINE_PITCH, h: LINE_PITCH, ..area };
        canvas.text(text::centred(place, &line), &line, Pen::BLACK);
    }
}

/// Draws the confetti at frame `age`. Each flake sways and flips as it falls.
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
