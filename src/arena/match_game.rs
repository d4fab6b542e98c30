//! A game of a match that has come to its end.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use super::schedule::Fixture;
use crate::game::{Ending, Game, Notation, PerSeat, Roll, Rules, Seat};

pub struct MatchGame<R: Rules> {
    /// Counted from 1.
    pub number: u64,
    pub fixture: Fixture,
    pub game: Game<R>,
    /// How often each seat was asked, and how long it took in all.
    pub thinking: PerSeat<(u64, Duration)>,
    pub log: Option<String>,
    /// The same for games that began alike and went the same way, whoever played them.
    pub(super) course: u64,
}

impl<R: Notation> MatchGame<R> {
    pub(super) fn new(
        number: u64,
        fixture: Fixture,
        game: Game<R>,
        thinking: PerSeat<(u64, Duration)>,
        log: Option<String>,
    ) -> Self {
        let mut course = DefaultHasher::new();
        (fixture.board, game.rules().write_position(game.start())).hash(&mut course);
        game.turns().iter().for_each(|turn| (turn.roll.die(), turn.action.map(R::write_move)).hash(&mut course));
        MatchGame { number, fixture, game, thinking, log, course: course.finish() }
    }
}

impl<R: Rules> MatchGame<R> {
    /// Each seat, with its player's place in the match's list.
    pub fn seating(&self) -> impl Iterator<Item = (Seat, usize)> {
        self.game.rules().seats().into_iter().zip(self.fixture.players.iter().copied())
    }

    /// Who forfeited and why, if anyone did.
    pub fn forfeit(&self) -> Option<(Seat, &str)> {
        match self.game.ending() {
            Some(Ending::Forfeited(seat, cause)) => Some((*seat, cause)),
            _ => None,
        }
    }
}
