//! The result of one finished game of a match.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use super::schedule::Fixture;
use crate::game::{Ending, Game, Notation, PerSeat, Roll, Rules, Seat};

/// A finished game, with its place in the schedule, the players' thinking times and its log.
pub struct MatchGame<R: Rules> {
    /// The game's number in the match, counted from 1.
    pub number: u64,
    pub fixture: Fixture,
    pub game: Game<R>,
    /// For each seat, the number of moves that it was asked for and its total thinking time.
    pub thinking: PerSeat<(u64, Duration)>,
    pub log: Option<String>,
    /// A hash of the board, start position, rolls and moves, for detecting repeated games. It ignores who played.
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
    /// Returns each seat with the index of its player in the match's list of entrants.
    pub fn seating(&self) -> impl Iterator<Item = (Seat, usize)> {
        self.game.rules().seats().into_iter().zip(self.fixture.players.iter().copied())
    }

    /// Returns the seat that forfeited and the reason, if the game ended in a forfeit.
    pub fn forfeit(&self) -> Option<(Seat, &str)> {
        match self.game.ending() {
            Some(Ending::Forfeited(seat, cause)) => Some((*seat, cause)),
            _ => None,
        }
    }
}
