//! Accumulates a match's results as running sums.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use super::match_game::MatchGame;
use super::sample::{RepeatCounts, Sample};
use crate::game::{Ending, Outcome, PerSeat, Series, derive_seed};

/// The maximum number of game hashes that are stored for detecting repeated games.
const MOST_COURSES: usize = 1 << 21;

/// One player's results.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// The games won, out of the games played.
    pub wins: Sample,
    /// The points scored: two for a win and one for a draw.
    pub points: Sample,
    pub draws: u64,
    pub forfeits: u64,
    pub resignations: u64,
    questions: u64,
    thinking: Duration,
}

impl Standing {
    pub fn losses(&self) -> u64 {
        self.wins.possible - self.wins.scored - self.draws
    }

    pub fn ms_per_move(&self) -> f64 {
        self.thinking.as_secs_f64() * 1000.0 / self.questions.max(1) as f64
    }
}

/// The statistics for one board, or for all boards together.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub games: u64,
    pub draws: u64,
    pub turns: u64,
    /// The length of the longest game, in turns.
    pub longest: u64,
    pub seat_wins: PerSeat<u64>,
    /// The number of moves that sent a pawn back, or `None` if the rules have no such moves.
    pub hits: Option<u64>,
}

/// The results of the two-player games between one pair of players.
#[derive(Clone, Debug, Default)]
pub struct Meeting {
    pub wins: [u64; 2],
    pub draws: u64,
    /// The first player's points: two for a win and one for a draw.
    pub points: Sample,
}

/// A round in which some games have not finished yet.
#[derive(Debug, Default)]
struct OpenRound {
    novelty: RepeatCounts,
    draws: u64,
    /// Each player's wins, keyed by the player's index in the list of entrants.
    wins: BTreeMap<usize, u64>,
}

/// The accumulated results of a match: overall, per board, per player and per pair of players.
#[derive(Debug, Default)]
pub struct Tally {
    pub rounds: u64,
    pub distinct_games: u64,
    pub adjudicated: u64,
    pub totals: Totals,
    pub boards: Vec<Totals>,
    pub players: Vec<Standing>,
    /// The results of each pair, keyed by the two players' indices in the list of entrants, lower index first.
    pub meetings: BTreeMap<[usize; 2], Meeting>,
    open: BTreeMap<u64, OpenRound>,
    /// The hashes of the games seen so far. The first set ignores the players; the second includes who had which seat.
    courses: [HashSet<u64>; 2],
}

/// Returns whether a game's hash is new, and stores it unless the set is full.
fn is_fresh(known: &mut HashSet<u64>, course: u64) -> bool {
    if known.len() < MOST_COURSES { known.insert(course) } else { !known.contains(&course) }
}

impl Tally {
    pub(super) fn new(players: usize, boards: usize) -> Tally {
        Tally {
            boards: vec![Totals::default(); boards],
            players: vec![Standing::default(); players],
            ..Tally::default()
        }
    }

    /// Returns the first entrant's points against the second.
    pub fn duel(&self) -> Sample {
        self.meetings.get(&[0, 1]).map(|meeting| meeting.points).unwrap_or_default()
    }

    pub(super) fn add<R: Series>(&mut self, played: &MatchGame<R>) {
        let winner = played.game.outcome().and_then(Outcome::winner);
        let drawn = u64::from(played.game.outcome() == Some(Outcome::Drawn));
        let turns = played.game.turns().len() as u64;
        let hits = R::IS_HIT.map(|is_hit| {
            let (mut position, mut hits) = (played.game.start().clone(), 0);
            for turn in played.game.turns() {
                hits += u64::from(turn.action.is_some_and(|action| is_hit(&position, action)));
                position = played.game.rules().after(&position, turn.action);
            }
            hits
        });
        for totals in [&mut self.totals, &mut self.boards[played.fixture.board]] {
            totals.games += 1;
            totals.hits = hits.map(|hits| hits + totals.hits.unwrap_or(0));
            totals.draws += drawn;
            totals.turns += turns;
            totals.longest = totals.longest.max(turns);
            if let Some(seat) = winner {
                totals.seat_wins[seat] += 1;
            }
        }

        let mut round = self.open.remove(&played.fixture.round).unwrap_or_default();
        let seated =
            played.fixture.players.iter().fold(played.course, |course, &place| derive_seed(course, place as u64));
        self.distinct_games += u64::from(is_fresh(&mut self.courses[0], played.course));
        self.adjudicated += u64::from(matches!(played.game.ending(), Some(Ending::Adjudicated(_))));
        round.novelty.games += 1;
        round.novelty.fresh += u64::from(is_fresh(&mut self.courses[1], seated));
        round.draws += drawn;
        for (seat, place) in played.seating() {
            *round.wins.entry(place).or_default() += u64::from(winner == Some(seat));
            let (standing, (questions, thinking)) = (&mut self.players[place], played.thinking[seat]);
            standing.draws += drawn;
            standing.forfeits += u64::from(played.forfeit().is_some_and(|(loser, _)| loser == seat));
            standing.resignations += u64::from(played.game.ending() == Some(&Ending::Resigned(seat)));
            standing.questions += questions;
            standing.thinking += thinking;
        }
        if round.novelty.games == round.wins.len() as u64 {
            self.close(round);
        } else {
            self.open.insert(played.fixture.round, round);
        }
    }

    /// Finishes the tally by counting each incomplete round with the games that it has.
    pub(super) fn closed(mut self) -> Tally {
        std::mem::take(&mut self.open).into_values().for_each(|round| self.close(round));
        self
    }

    fn close(&mut self, OpenRound { novelty, draws, wins }: OpenRound) {
        self.rounds += 1;
        let (games, wins) = (novelty.games, Vec::from_iter(wins));
        for &(place, won) in &wins {
            self.players[place].wins.add_round(won, games, novelty);
            self.players[place].points.add_round(2 * won + draws, 2 * games, novelty);
        }
        if let [(first, won), (second, lost)] = wins[..] {
            let meeting = self.meetings.entry([first, second]).or_default();
            meeting.wins = [meeting.wins[0] + won, meeting.wins[1] + lost];
            meeting.draws += draws;
            meeting.points.add_round(2 * won + draws, 2 * games, novelty);
        }
    }
}
