//! Plays a match's games on one worker thread (a job), which has its own instance of each player.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::contest::Contest;
use super::match_game::MatchGame;
use crate::game::{
    Comment, Date, Dice, Ending, Fault, Game, Origin, PerSeat, Playable, Player, Question, Reply, Role, Seat,
    SeededDice,
};
use crate::protocol::{self, Log, OutsidePlayer, PlayerError, RoutinePlayer};

/// The number of consecutive turns for which the adjudicator must name the same winner before the game is ended.
const SURE_TURNS: usize = 6;

/// An error that aborts the match. No player forfeits a game because of it.
#[derive(Clone, Debug)]
pub enum RefereeError {
    /// The player at this index in the list of entrants cannot be run at all.
    Player(usize, String),
    /// This program ran short of file descriptors, processes or memory.
    OutOfResources(String),
}

/// A lock that lets only one job at a time try an outside player until that player is known to run, so that a mistyped
/// command causes only one error message.
#[derive(Default)]
pub struct Probation {
    is_passed: AtomicBool,
    on_trial: Mutex<()>,
}

enum Contestant<R> {
    /// A built-in opponent or an AMOS routine, which runs inside this process.
    Inside(Box<dyn Player<R>>),
    Process(OutsidePlayer),
}

/// The state of one job, which plays games one after another with its own instances of the players.
pub struct Referee<'a, R: Playable> {
    contest: &'a Contest<R>,
    probations: &'a [Probation],
    stop: &'a AtomicBool,
    /// This job's player instances, indexed like the list of entrants and created on first use.
    bench: Vec<Option<Contestant<R>>>,
    log: Option<Log>,
}

impl<'a, R: Playable> Referee<'a, R> {
    pub fn new(contest: &'a Contest<R>, probations: &'a [Probation], stop: &'a AtomicBool) -> Self {
        let bench = contest.entrants.iter().map(|_| None).collect();
        Referee { contest, probations, stop, bench, log: contest.keeps_logs.then(Log::default) }
    }

    /// Plays the game at `index` in the schedule. Returns `None` if the match is stopped meanwhile.
    pub fn play(&mut self, index: u64) -> Result<Option<MatchGame<R>>, RefereeError> {
        let Contest { schedule, boards, entrants, start, adjudicator, .. } = self.contest;
        let fixture = schedule.fixture(index);
        let rules = &boards[fixture.board];
        let mut places = PerSeat::<usize>::default();
        for (seat, &place) in rules.seats().into_iter().zip(&fixture.players) {
            places[seat] = place;
            self.call(place);
        }
        let start = start.clone().unwrap_or_else(|| rules.start(fixture.seed));
        let entrants = PerSeat::from_fn(|seat| entrants[places[seat]].clone());
        let mut game = Game::from_position(rules.clone(), entrants, start, Some(fixture.seed));
        let (mut thinking, mut dice) = (PerSeat::<(u64, Duration)>::default(), SeededDice::new(fixture.seed));
        let mut sure = (None, 0);
        game.date = Some(Date::today());
        while game.outcome().is_none() && !self.is_stopped() {
            let (seat, roll) = (game.to_move(), dice.roll(game.turns().len()));
            let mut ending = self.play_turn(&mut game, roll, places[seat], &mut thinking[seat])?;
            if let (Some(adjudicator), None, None) = (adjudicator, &ending, game.outcome()) {
                let winner = adjudicator(rules, game.position());
                sure = (winner, if winner == sure.0 { sure.1 + 1 } else { 1 });
                if winner.is_some() && sure.1 >= SURE_TURNS {
                    ending = Some(Ending::Adjudicated(winner));
                }
            }
            if let Some(ending) = ending {
                game.end(ending).expect("the game was still open");
            }
        }
        // Discard the game: an interrupted player has not really failed, and may not have made its normal move.
        if self.is_stopped() {
            return Ok(None);
        }
        let log = self.log.as_ref().map(Log::take);
        Ok(Some(MatchGame::new(index + 1, fixture, game, thinking, log)))
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Prepares the player at index `place` for a game. A built-in opponent is recreated every time, so that results do
    /// not depend on which games this job has played before.
    fn call(&mut self, place: usize) {
        let entrant = &self.contest.entrants[place];
        match (&entrant.role, &mut self.bench[place]) {
            (Role::Level(level), seat) => *seat = Some(Contestant::Inside(R::built_in(*level))),
            (Role::Outside(origin), seat @ None) => {
                let log = self.log.as_ref().map(|log| log.of(entrant.name::<R>()));
                *seat = Some(match origin {
                    Origin::Command(command) => {
                        Contestant::Process(OutsidePlayer::new(command, self.contest.timeout, log))
                    }
                    Origin::Routine(file) => Contestant::Inside(Box::new(RoutinePlayer::new(file, log))),
                });
            }
            _ => {}
        }
    }

    /// Plays one turn. Returns the game's ending if the player resigns or forfeits instead of moving.
    fn play_turn(
        &mut self,
        game: &mut Game<R>,
        roll: R::Roll,
        place: usize,
        (questions, time): &mut (u64, Duration),
    ) -> Result<Option<Ending>, RefereeError> {
        let (seat, mut reply) = (game.to_move(), None);
        if game.can_move(roll) {
            self.log.iter().for_each(|log| log.begin_turn(game.turns().len() + 1, seat));
            let (rules, position, turns) = (game.rules().as_ref(), game.position(), game.turns().len());
            let question = Question {
                turns,
                time: self.contest.move_time,
                withdrawn: self.stop,
                ..Question::new(rules, position, roll)
            };
            *questions += 1;
            match self.ask(place, &question, time)? {
                Ok(answer) => reply = Some(answer),
                Err(Fault(cause)) => return Ok(Some(Ending::Forfeited(seat, cause))),
            }
        }
        Ok(self.carry_out(game, seat, roll, reply))
    }

    fn carry_out(
        &self,
        game: &mut Game<R>,
        seat: Seat,
        roll: R::Roll,
        reply: Option<Reply<R::Move>>,
    ) -> Option<Ending> {
        let resigns =
            self.contest.accepts_resignations && game.can_resign() && reply.as_ref().is_some_and(|reply| reply.resigns);
        if !resigns && let Err(why) = game.play(roll, reply.as_ref().map(|reply| reply.action)) {
            return Some(Ending::Forfeited(seat, format!("made an illegal move: {why}")));
        }
        if let Some(comment) = reply.and_then(|reply| reply.comment) {
            game.comment(Comment::said(0, seat, &comment));
        }
        resigns.then_some(Ending::Resigned(seat))
    }

    /// Asks the player at index `place` for a move, and adds its thinking time to `time`.
    fn ask(
        &mut self,
        place: usize,
        question: &Question<'_, R>,
        time: &mut Duration,
    ) -> Result<Result<Reply<R::Move>, Fault>, RefereeError> {
        let outsider = match self.bench[place].as_mut().expect("a match has no human") {
            Contestant::Process(outsider) => outsider,
            Contestant::Inside(player) => {
                let answer = timed(time, || player.choose(question));
                if let (Some(log), Ok(reply)) = (&self.log, &answer) {
                    let log = log.of(self.contest.entrants[place].name::<R>());
                    log.request(&protocol::request(question).to_string());
                    log.reply(protocol::reply(question, reply).to_string().as_bytes());
                }
                return Ok(answer);
            }
        };
        let Probation { is_passed, on_trial } = &self.probations[place];
        let mut trial = None;
        if !is_passed.load(Ordering::Relaxed) {
            trial = Some(on_trial.lock());
        }
        // Another job may have seen the player run while this one waited for the lock.
        if is_passed.load(Ordering::Relaxed) {
            trial = None;
        }
        if question.is_withdrawn() {
            return Ok(Err(Fault("was not asked".into())));
        }
        let trouble = match timed(time, || outsider.ask(question)) {
            Err(PlayerError::OutOfResources(cause)) => RefereeError::OutOfResources(cause),
            Err(PlayerError::Unstartable(cause)) => RefereeError::Player(place, cause),
            Err(PlayerError::ExitedWithoutReading(cause)) if trial.is_some() => RefereeError::Player(place, cause),
            answer => {
                is_passed.store(true, Ordering::Relaxed);
                return Ok(answer.map_err(Fault::from));
            }
        };
        // Set `stop` before the probation lock is released, so that no other job tries the player again.
        self.stop.store(true, Ordering::Relaxed);
        Err(trouble)
    }
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    *total += began.elapsed();
    result
}
