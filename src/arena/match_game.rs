//! A game of a match that has come to its end.

use std::time::Duration;

use super::schedule::Fixture;
use crate::game::{Ending, Game, PerSeat, Rules, Seat};

pub struct MatchGame<R: Rules> {
    /// Counted from 1.
    pub number: u64,
    pub fixture: Fixture,
    pub game: Game<R>,
    /// How often each seat was asked, and how long it took in all.
    pub thinking: PerSeat<(u64, Duration)>,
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
