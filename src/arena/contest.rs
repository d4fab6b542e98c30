//! Playing a match on all cores.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::schedule::{Fixture, Schedule};
use super::tally::Tally;
use crate::game::{Entrant, Fault, Game, PerSeat, Playable, Player, Question, Rules, Seat};

pub struct Contest<R> {
    /// None of them is human.
    pub entrants: Vec<Entrant>,
    /// Each has as many seats as the schedule's tables.
    pub boards: Vec<Arc<R>>,
    pub schedule: Schedule,
    pub games: u64,
    pub move_time: Option<Duration>,
    pub timeout: Duration,
}

/// A game of a match that has come to its end.
pub struct Played<R: Rules> {
    /// Counted from 1.
    pub number: u64,
    pub fixture: Fixture,
    pub game: Game<R>,
    /// Why the seat to move forfeited, if it did.
    pub fault: Option<Fault>,
    /// How often each seat was asked, and how long it took in all.
    pub thinking: PerSeat<(u64, Duration)>,
}

impl<R: Rules> Played<R> {
    /// Each seat, with its player's place in the match's list.
    pub fn seating(&self) -> impl Iterator<Item = (Seat, usize)> {
        self.game.rules().seats().into_iter().zip(self.fixture.players.iter().copied())
    }

    /// A forfeit is a win for the other player, if there is just one.
    pub fn winner(&self) -> Option<Seat> {
        match (&self.fault, &self.game.rules().seats()[..]) {
            (None, _) => self.game.outcome()?.winner(),
            (Some(_), &[first, second]) => Some(if self.game.to_move() == first { second } else { first }),
            (Some(_), _) => None,
        }
    }
}

/// One thread's computer players, by their place in the match's list.
type Bench<R> = Vec<Option<Box<dyn Player<R>>>>;

impl<R: Playable> Contest<R> {
    /// Plays until the games are done or `stop` is raised, which discards those in progress.
    ///
    /// `watch` sees every game that counts, on the thread that played it.
    pub fn play(&self, jobs: usize, stop: &AtomicBool, watch: impl Fn(&Played<R>) + Sync) -> Result<Tally, String> {
        let jobs = self.games.min(jobs as u64) as usize;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
        let pool = pool.map_err(|error| format!("cannot start {jobs} jobs: {error}"))?;
        let tally = Mutex::new(Tally::new(self.entrants.len(), self.boards.len()));
        // Handing out games in order keeps few rounds open at a time, and so keeps the tally small.
        let next = AtomicU64::new(0);
        pool.broadcast(|_| {
            let mut bench: Bench<R> = self.entrants.iter().map(|_| None).collect();
            while let Some(played) = self.play_game(next.fetch_add(1, Ordering::Relaxed), &mut bench, stop) {
                tally.lock().expect("another job has panicked").add(&played);
                watch(&played);
            }
        });
        Ok(tally.into_inner().expect("a job has panicked").closed())
    }

    fn play_game(&self, index: u64, bench: &mut Bench<R>, stop: &AtomicBool) -> Option<Played<R>> {
        let fixture = (index < self.games).then(|| self.schedule.fixture(index))?;
        let rules = &self.boards[fixture.board];
        let mut places = PerSeat::<usize>::default();
        for (seat, &place) in rules.seats().into_iter().zip(&fixture.players) {
            places[seat] = place;
            // A built-in player begins afresh, so that nothing depends on which games this thread has had.
            if bench[place].is_none() || matches!(self.entrants[place], Entrant::Level(_)) {
                bench[place] = super::player(&self.entrants[place], self.timeout);
            }
        }
        let entrants = PerSeat::from_fn(|seat| self.entrants[places[seat]].clone());
        let mut game = Game::new(rules.clone(), entrants, fixture.seed);
        let mut thinking = PerSeat::<(u64, Duration)>::default();
        let mut fault = None;
        while fault.is_none() && game.outcome().is_none() && !stop.load(Ordering::Relaxed) {
            let seat = game.to_move();
            let player = bench[places[seat]].as_deref_mut().expect("a match has no human");
            fault = self.play_turn(&mut game, player, &mut thinking[seat], stop).err();
        }
        // A player that was cut short has neither failed nor moved as it would have.
        (!stop.load(Ordering::Relaxed)).then_some(Played { number: index + 1, fixture, game, fault, thinking })
    }

    fn play_turn(
        &self,
        game: &mut Game<R>,
        player: &mut dyn Player<R>,
        (questions, time): &mut (u64, Duration),
        withdrawn: &AtomicBool,
    ) -> Result<(), Fault> {
        let action = game.can_move().then(|| {
            let (rules, position, roll) = (game.rules().as_ref(), game.position(), game.roll());
            let asked = Instant::now();
            let answer = player.choose(&Question { rules, position, roll, time: self.move_time, withdrawn });
            *questions += 1;
            *time += asked.elapsed();
            answer.map(|reply| reply.action)
        });
        game.play(action.transpose()?).map_err(|why| Fault(format!("made an illegal move: {why}")))
    }
}
