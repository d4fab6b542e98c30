//! Plays the games of a match in parallel on a thread pool.

use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::match_game::MatchGame;
use super::referee::{Probation, Referee, RefereeError};
use super::schedule::Schedule;
use super::sprt::Sprt;
use super::tally::Tally;
use crate::game::{Adjudicator, Entrant, Playable};

/// The configuration of a match: its players, boards, schedule and limits.
pub struct Contest<R: Playable> {
    /// The players, none of whom is human.
    pub entrants: Vec<Entrant>,
    /// The rules for each board. Each has as many seats as there are players in one of the schedule's groups.
    pub boards: Vec<Arc<R>>,
    /// A start position for every game, replacing the one that the rules derive from the game's seed.
    pub start: Option<R::Position>,
    pub schedule: Schedule,
    pub games: u64,
    pub move_time: Option<Duration>,
    pub timeout: Duration,
    /// A sequential test that can end the match early. It requires exactly two entrants.
    pub sprt: Option<Sprt>,
    pub adjudicator: Option<Adjudicator<R>>,
    pub accepts_resignations: bool,
    pub keeps_logs: bool,
}

/// The results so far, and the finished games that cannot be counted until earlier games finish.
struct Scorebook<R: Playable> {
    tally: Tally,
    early: BTreeMap<u64, MatchGame<R>>,
}

impl<R: Playable> Contest<R> {
    /// Plays on `jobs` threads until all games are done, the sequential test is decided, an error occurs or `stop` is
    /// set. Games that are still in progress are then discarded.
    ///
    /// `watch` is called for every game that is counted, with the tally up to and including that game.
    pub fn play(
        &self,
        jobs: usize,
        stop: &AtomicBool,
        watch: impl Fn(&MatchGame<R>, &Tally) + Sync,
    ) -> (Tally, Option<RefereeError>) {
        let tally = Tally::new(self.entrants.len(), self.boards.len());
        let pool = match rayon::ThreadPoolBuilder::new().num_threads(self.games.min(jobs as u64) as usize).build() {
            Ok(pool) => pool,
            Err(error) => {
                return (tally, Some(RefereeError::OutOfResources(format!("cannot start the jobs: {error}"))));
            }
        };
        let (book, trouble) = (Mutex::new(Scorebook { tally, early: BTreeMap::new() }), OnceLock::new());
        let probations: Vec<Probation> = self.entrants.iter().map(|_| Probation::default()).collect();
        // Handing out games in order keeps few rounds unfinished at a time, which keeps the tally small.
        let next = AtomicU64::new(0);
        pool.broadcast(|_| {
            let mut referee = Referee::new(self, &probations, stop);
            for index in
                std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&index| index < self.games)
            {
                match referee.play(index) {
                    Ok(Some(played)) => {
                        self.count(played, &mut book.lock(), stop, &watch);
                    }
                    Ok(None) => break,
                    Err(what) => {
                        trouble.get_or_init(|| what);
                        stop.store(true, Ordering::Relaxed);
                    }
                }
            }
        });
        (book.into_inner().tally.closed(), trouble.into_inner())
    }

    /// Adds a finished game to the tally. With a sequential test, games are added in schedule order: otherwise short
    /// games would weigh more, and the verdict would depend on the number of jobs.
    fn count(
        &self,
        played: MatchGame<R>,
        book: &mut Scorebook<R>,
        stop: &AtomicBool,
        watch: impl Fn(&MatchGame<R>, &Tally),
    ) {
        let Scorebook { tally, early } = book;
        let Some(sprt) = self.sprt else {
            tally.add(&played);
            return watch(&played, tally);
        };
        early.insert(played.number, played);
        while sprt.verdict(tally.duel()).is_none()
            && let Some(played) = early.remove(&(tally.totals.games + 1))
        {
            tally.add(&played);
            watch(&played, tally);
        }
        if sprt.verdict(tally.duel()).is_some() {
            stop.store(true, Ordering::Relaxed);
        }
    }
}
