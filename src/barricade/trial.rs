//! Tests a board by playing 200 quick computer games on it and collecting statistics.

use std::sync::atomic::{AtomicBool, Ordering};

use super::rules::{Barricade, Board, HouseRules};
use crate::game::{Die, Level, PerSeat, Question, Random, Roll, Roster, Rules, Seat, counted};

const GAMES: usize = 200;
/// Two opponents of medium strength, who swap seats after each game.
const PLAYERS: [Level; 2] = [Level::new(7), Level::new(9)];
const PAWNS: u8 = 2;
/// The number of turns after which a game is abandoned.
const LONGEST_GAME: usize = 1000;
/// A seat that wins more than this share of the finished games has an advantage. On a fair board, luck alone reaches
/// this share in about one trial in 200.
const FAIR_SHARE: f32 = 0.6;

/// Statistics of test games between a board's first two seats.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The number of turns in each game, in ascending order.
    lengths: Vec<usize>,
    wins: PerSeat<usize>,
    pub games_without_hit: usize,
    /// How often a pawn was hit on each field. `stones` likewise counts how often a stone was put there.
    pub hits: [u32; 256],
    pub stones: [u32; 256],
}

impl Trial {
    /// Plays the games, which are the same on every run. Returns `None` if it is cancelled by setting `withdrawn`.
    pub fn of(board: &Board, withdrawn: &AtomicBool) -> Option<Trial> {
        let seats = &board.seats()[..2];
        let pawns = PerSeat::from_fn(|seat| if seats.contains(&seat) { PAWNS } else { 0 });
        let rules = Barricade::new(board.clone(), pawns, HouseRules::empty()).expect("a board has two seats");
        let mut players = PLAYERS.map(Barricade::built_in);
        let mut trial = Trial {
            lengths: Vec::new(),
            wins: PerSeat::default(),
            games_without_hit: 0,
            hits: [0; 256],
            stones: [0; 256],
        };
        for game in 0..GAMES {
            let (mut dice, mut position) = (Random::new(game as u64), rules.start(0));
            let (mut turns, mut has_hit) = (0, false);
            while position.winner.is_none() && turns < LONGEST_GAME {
                let player = &mut players[(game + usize::from(position.to_move == seats[1])) % 2];
                let action = player
                    .choose(&Question { turns, ..Question::new(&rules, &position, Die::draw(&mut dice)) })
                    .ok()
                    .map(|reply| reply.action);
                if let Some(action) = action.filter(|action| position.pawn_at(action.to).is_some()) {
                    trial.hits[action.to.index()] += 1;
                    has_hit = true;
                }
                if let Some(field) = action.and_then(|action| action.stone) {
                    trial.stones[field.index()] += 1;
                }
                position = rules.after(&position, action);
                turns += 1;
            }
            trial.lengths.push(turns);
            trial.games_without_hit += usize::from(!has_hit);
            if let Some(winner) = position.winner {
                trial.wins[winner] += 1;
            }
            if withdrawn.load(Ordering::Relaxed) {
                return None;
            }
        }
        trial.lengths.sort_unstable();
        Some(trial)
    }

    pub fn games(&self) -> usize {
        self.lengths.len()
    }

    pub fn median_turns(&self) -> usize {
        self.lengths[self.games() / 2]
    }

    pub fn mean_hits(&self) -> f32 {
        self.hits.iter().sum::<u32>() as f32 / self.games() as f32
    }

    /// Returns the share of the games that each seat won.
    pub fn shares(&self) -> PerSeat<f32> {
        PerSeat::from_fn(|seat| self.wins[seat] as f32 / self.games() as f32)
    }

    /// Describes the game length, the hits and the balance in three sentences of at most 38 characters each.
    pub fn in_words(&self, colour: fn(Seat) -> &'static str) -> [String; 3] {
        let unfinished = self.games() - self.wins.0.iter().sum::<usize>();
        let length = match self.median_turns() {
            _ if 10 * unfinished >= self.games() => format!("{unfinished} of {} games never end.", self.games()),
            turns => format!("A game takes about {}.", counted(turns, "turn")),
        };
        let hits = match self.mean_hits() {
            ..0.05 => "Pawns never meet.".into(),
            hits @ ..1.0 => format!("Pawns seldom meet: {hits:.1} hits a game."),
            hits => format!("There are {hits:.1} hits a game."),
        };
        let best = Seat::ALL.into_iter().max_by_key(|&seat| self.wins[seat]).expect("there are seats");
        let balance = match self.wins[best] as f32 / (self.games() - unfinished).max(1) as f32 {
            _ if self.wins[best] == 0 => "Nobody wins.".into(),
            ..=FAIR_SHARE => "Both seats win about equally often.".into(),
            share => format!("{} wins {:.0} games of 10.", colour(best), 10.0 * share),
        };
        [length, hits, balance]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::barricade::rules::testing::{field, layout};

    fn trial(rows: &[&str]) -> Trial {
        Trial::of(&Board::new("Test", layout(rows)).unwrap(), &AtomicBool::new(false)).unwrap()
    }

    #[test]
    fn separate_lanes_of_unequal_length_are_called_so() {
        let [_, hits, balance] =
            trial(&["1 *", "", "2 + + + + +    *"]).in_words(|seat| ["Red", "Green"][seat.index()]);
        assert_eq!((hits.as_str(), balance.as_str()), ("Pawns never meet.", "Red wins 10 games of 10."));
    }

    #[test]
    fn hits_and_stones_are_counted_where_they_happen() {
        let trial = trial(&["12     +  *"]);
        assert!(trial.mean_hits() > 1.0 && trial.hits[field("g1").index()] > 0 && trial.hits[field("k1").index()] == 0);
        assert!(trial.stones.iter().sum::<u32>() as usize >= trial.games());
    }
}
