//! Playing a match on all cores.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::match_game::MatchGame;
use super::schedule::Schedule;
use super::tally::Tally;
use crate::game::{
    Comment, Date, Dice, Ending, Entrant, Fault, Game, PerSeat, Playable, Player, Question, Role, SeededDice,
};
use crate::protocol;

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

/// One thread's computer players, by their place in the match's list.
type Bench<R> = Vec<Option<Box<dyn Player<R>>>>;

impl<R: Playable> Contest<R> {
    /// Plays until the games are done or `stop` is raised, which discards those in progress.
    ///
    /// `watch` sees every game that counts, on the thread that played it.
    pub fn play(&self, jobs: usize, stop: &AtomicBool, watch: impl Fn(&MatchGame<R>) + Sync) -> Result<Tally, String> {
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

    fn play_game(&self, index: u64, bench: &mut Bench<R>, stop: &AtomicBool) -> Option<MatchGame<R>> {
        let fixture = (index < self.games).then(|| self.schedule.fixture(index))?;
        let rules = &self.boards[fixture.board];
        let mut places = PerSeat::<usize>::default();
        for (seat, &place) in rules.seats().into_iter().zip(&fixture.players) {
            places[seat] = place;
            // A built-in player begins afresh, so that nothing depends on which games this thread has had.
            if bench[place].is_none() || matches!(self.entrants[place].role, Role::Level(_)) {
                bench[place] = protocol::player(&self.entrants[place].role, self.timeout);
            }
        }
        let entrants = PerSeat::from_fn(|seat| self.entrants[places[seat]].clone());
        let mut game = Game::new(rules.clone(), entrants, fixture.seed);
        let mut thinking = PerSeat::<(u64, Duration)>::default();
        let mut dice = SeededDice::new(fixture.seed);
        game.date = Some(Date::today());
        while game.outcome().is_none() && !stop.load(Ordering::Relaxed) {
            let (seat, roll) = (game.to_move(), dice.roll(game.turns().len()));
            let player = bench[places[seat]].as_deref_mut().expect("a match has no human");
            if let Err(Fault(cause)) = self.play_turn(&mut game, roll, player, &mut thinking[seat], stop) {
                game.end(Ending::Forfeited(seat, cause)).expect("the game was still open");
            }
        }
        // A player that was cut short has neither failed nor moved as it would have.
        (!stop.load(Ordering::Relaxed)).then_some(MatchGame { number: index + 1, fixture, game, thinking })
    }

    fn play_turn(
        &self,
        game: &mut Game<R>,
        roll: R::Roll,
        player: &mut dyn Player<R>,
        (questions, time): &mut (u64, Duration),
        withdrawn: &AtomicBool,
    ) -> Result<(), Fault> {
        let (seat, mut reply) = (game.to_move(), None);
        if game.can_move(roll) {
            let (rules, position, asked) = (game.rules().as_ref(), game.position(), Instant::now());
            let answer = player.choose(&Question { rules, position, roll, time: self.move_time, withdrawn });
            *questions += 1;
            *time += asked.elapsed();
            reply = Some(answer?);
        }
        let action = reply.as_ref().map(|reply| reply.action);
        game.play(roll, action).map_err(|why| Fault(format!("made an illegal move: {why}")))?;
        if let Some(comment) = reply.and_then(|reply| reply.comment) {
            game.comment(Comment::said(0, seat, &comment));
        }
        Ok(())
    }
}
