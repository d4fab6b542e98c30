//! Each person's wins, losses and rating.
//!
//! Ratings use the Glicko system, updated after every game. The opponents' ratings are fixed, which anchors the scale.
//! In a game of more than two, the winner counts as beating each other player, and the losers have no result against
//! each other.

use std::collections::HashMap;

use skillratings::Outcomes;
use skillratings::glicko::{GlickoConfig, GlickoRating, glicko_rating_period};

use crate::game::{Level, Roster};
use crate::play::profile::library::{End, Summary, Who};

const NEWCOMER: GlickoRating = GlickoRating { rating: 1000.0, deviation: 200.0 };

/// How far a person's strength may drift between games. This keeps a game worth about 20 points in the long run.
const DRIFT: GlickoConfig = GlickoConfig { c: 10.0 };

/// The Glicko rating deviation of a built-in opponent.
const MEASURED: f64 = 20.0;

/// A person's results against one other player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub wins: usize,
    pub losses: usize,
    pub draws: usize,
    /// Whether at least one of the wins was in a rated game.
    pub has_beaten: bool,
}

/// A person's results and rating.
#[derive(Clone, Debug)]
pub struct Standing {
    pub who: Who,
    /// The person's name, as it was spelt in their latest game.
    pub name: String,
    pub games: usize,
    pub wins: usize,
    pub rated_games: usize,
    strength: GlickoRating,
    /// The rating before the last rated game.
    before: f64,
    /// The identity, name and score of each player that this person has faced, in order of first meeting.
    pub opponents: Vec<(Who, String, Score)>,
}

impl Standing {
    pub fn newcomer(name: &str) -> Standing {
        Standing {
            who: Who::Person(name.to_lowercase()),
            name: name.into(),
            games: 0,
            wins: 0,
            rated_games: 0,
            strength: NEWCOMER,
            before: NEWCOMER.rating,
            opponents: Vec::new(),
        }
    }

    pub fn rating(&self) -> i32 {
        self.strength.rating.round() as i32
    }

    /// Returns the change in rating from the last rated game.
    pub fn last_change(&self) -> i32 {
        self.rating() - self.before.round() as i32
    }

    pub fn against(&self, who: &Who) -> Score {
        self.opponents.iter().find(|(known, ..)| known == who).map(|&(.., score)| score).unwrap_or_default()
    }

    /// Returns the opponent to recommend: the weakest unbeaten one that either has defeated this person or is rated at
    /// most 25 points below them. Falls back to the strongest opponent.
    pub fn next_opponent<R: Roster>(&self) -> Level {
        let is_worth_trying = |&level: &Level| {
            let Score { losses, has_beaten, .. } = self.against(&Who::Level(level));
            !has_beaten && (losses > 0 || i32::from(R::character(level).rating) >= self.rating() - 25)
        };
        R::levels().find(is_worth_trying).unwrap_or(R::top_level())
    }

    fn score_against(&mut self, who: &Who, name: &str) -> &mut Score {
        let index = self.opponents.iter().position(|(known, ..)| known == who).unwrap_or(self.opponents.len());
        if index == self.opponents.len() {
            self.opponents.push((who.clone(), name.into(), Score::default()));
        }
        &mut self.opponents[index].2
    }

    /// Adds a game to this standing. `strengths` holds each player's rating before the game, where it is known.
    fn count(&mut self, game: &Summary, strengths: &[Option<GlickoRating>]) {
        let has_won = game.winner().is_some_and(|winner| winner.who == self.who);
        self.games += 1;
        self.wins += usize::from(has_won);
        let (mut results, mut met) = (Vec::new(), Vec::new());
        for (place, rival) in game.players.iter().enumerate() {
            let outcome = match game.end {
                _ if rival.who == self.who => continue,
                End::Won(_) if has_won => Outcomes::WIN,
                End::Won(winner) if winner == place => Outcomes::LOSS,
                End::Drawn => Outcomes::DRAW,
                End::Won(_) | End::Abandoned | End::Unfinished => continue,
            };
            results.extend(strengths[place].map(|strength| (strength, outcome)));
            // An opponent that fills several seats counts once in the score: beating three Badgers is one win.
            if !met.contains(&&rival.who) {
                met.push(&rival.who);
                let score = self.score_against(&rival.who, &rival.name);
                match outcome {
                    Outcomes::WIN => score.wins += 1,
                    Outcomes::LOSS => score.losses += 1,
                    Outcomes::DRAW => score.draws += 1,
                }
                score.has_beaten |= has_won && game.is_rated();
            }
        }
        if game.is_rated() {
            self.before = self.strength.rating;
            if !results.is_empty() {
                self.rated_games += 1;
                self.strength = glicko_rating_period(&self.strength, &results, &DRIFT);
            }
        }
    }
}

/// Computes the standings from finished `games`, given oldest first. The person who played most recently comes first.
pub fn of<'a, R: Roster>(games: impl Iterator<Item = &'a Summary>) -> Vec<Standing> {
    let mut people: HashMap<&Who, (usize, Standing)> = HashMap::new();
    for (number, game) in games.enumerate() {
        let strength = |who: &Who| match who {
            Who::Person(_) => Some(people.get(who).map_or(NEWCOMER, |(_, standing)| standing.strength)),
            Who::Level(level) => {
                let character = R::CHARACTERS.get(R::rung(*level))?;
                Some(GlickoRating { rating: character.rating.into(), deviation: MEASURED })
            }
            Who::OutsidePlayer(_) => None,
        };
        let strengths: Vec<_> = game.players.iter().map(|player| strength(&player.who)).collect();
        for player in game.players.iter().filter(|player| matches!(player.who, Who::Person(_))) {
            let (last_game, standing) =
                people.entry(&player.who).or_insert_with(|| (usize::MAX, Standing::newcomer(&player.name)));
            if *last_game != number {
                *last_game = number;
                standing.name.clone_from(&player.name);
                standing.count(game, &strengths);
            }
        }
    }
    let mut people: Vec<_> = people.into_values().collect();
    people.sort_by(|(a, one), (b, other)| b.cmp(a).then_with(|| one.name.cmp(&other.name)));
    people.into_iter().map(|(_, standing)| standing).collect()
}
