//! Computes Elo ratings for a round robin by fitting the Bradley-Terry model to all games at once.

use std::f64::consts::LN_10;

use super::sample::{ADDED, Sample, Z};
use super::tally::Tally;

/// The number of Elo points in one unit of log-odds.
const ELO: f64 = 400.0 / LN_10;

/// A player's Elo rating and its margin of error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The rating, on a scale where the mean of all rated players is 0.
    pub elo: f64,
    /// Half the width of the 95% confidence interval.
    pub margin: f64,
}

/// Returns each player's rating, or `None` for a player that has not played.
pub fn ratings(tally: &Tally) -> Vec<Option<Rating>> {
    let rated: Vec<usize> = (0..tally.players.len()).filter(|&place| tally.players[place].wins.rounds > 0).collect();
    let points = |a, b| tally.meetings.get(&[rated[a], rated[b]]).map(|meeting| meeting.points).unwrap_or_default();
    let mut ratings = vec![None; tally.players.len()];
    for (&place, rating) in rated.iter().zip(Model::new(rated.len(), points).fit()) {
        ratings[place] = Some(rating);
    }
    ratings
}

/// A Bradley-Terry model: the results of each pair of players, and the strengths that are fitted to them.
pub(super) struct Model {
    /// Each pair of players, with the first player's points: two for a win and one for a draw.
    pairs: Vec<(usize, usize, Sample)>,
    /// The number of virtual games added to each pair as a prior, half of them won. They add up to one game per player,
    /// and keep the rating finite for a player that wins or loses every game.
    imagined: f64,
    /// Each player's strength, in log-odds.
    strengths: Vec<f64>,
}

impl Model {
    pub(super) fn new(players: usize, points: impl Fn(usize, usize) -> Sample) -> Model {
        let pairs = (0..players).flat_map(|b| (0..b).map(move |a| (a, b))).map(|(a, b)| (a, b, points(a, b)));
        Model { pairs: pairs.collect(), imagined: 1.0 / (players as f64 - 1.0), strengths: vec![0.0; players] }
    }

    /// Maximises the likelihood by Newton's method, and returns the ratings. Every step keeps the mean strength at 0.
    pub(super) fn fit(mut self) -> Vec<Rating> {
        for _ in 0..200 {
            let (response, surplus) = (self.response(), self.surplus());
            let step: Vec<f64> =
                response.iter().map(|row| row.iter().zip(&surplus).map(|(a, b)| a * b).sum()).collect();
            let longest = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
            // Limit the step size, because a long step would overshoot where the likelihood is nearly flat.
            self.strengths.iter_mut().zip(step).for_each(|(strength, part)| *strength += part / longest.max(1.0));
            if longest < 1e-9 {
                break;
            }
        }
        let rate = |(strength, row): (&f64, Vec<f64>)| Rating {
            elo: ELO * strength,
            margin: ELO * Z * self.variance(&row).sqrt(),
        };
        self.strengths.iter().zip(self.response()).map(rate).collect()
    }

    fn chance(&self, a: usize, b: usize) -> f64 {
        1.0 / (1.0 + (self.strengths[b] - self.strengths[a]).exp())
    }

    fn games(&self, points: &Sample) -> f64 {
        points.weight() * points.possible as f64 / 2.0 + self.imagined
    }

    /// Returns how many more games each player has won than the current strengths predict.
    fn surplus(&self) -> Vec<f64> {
        let mut surplus = vec![0.0; self.strengths.len()];
        for &(a, b, points) in &self.pairs {
            let more = (points.weight() * points.scored as f64 + self.imagined) / 2.0
                - self.games(&points) * self.chance(a, b);
            surplus[a] += more;
            surplus[b] -= more;
        }
        surplus
    }

    /// Returns the inverse of the log-likelihood's curvature matrix: how far each strength moves for one more win by
    /// each player.
    fn response(&self) -> Vec<Vec<f64>> {
        // Only differences in strength matter. Adding 1 to every entry makes the matrix invertible, and cancels out
        // wherever the result is used.
        let mut curvature = vec![vec![1.0; self.strengths.len()]; self.strengths.len()];
        for &(a, b, points) in &self.pairs {
            let weight = self.games(&points) * self.chance(a, b) * self.chance(b, a);
            curvature[a][a] += weight;
            curvature[b][b] += weight;
            curvature[a][b] -= weight;
            curvature[b][a] -= weight;
        }
        invert(curvature)
    }

    /// Returns the variance of one player's strength, from the observed scatter of the rounds (the sandwich estimator).
    fn variance(&self, response: &[f64]) -> f64 {
        let parts = self.pairs.iter().map(|&(a, b, points)| {
            // In a short match, every round can be even by chance. Virtual rounds for each player allow for that.
            let scatter = points.scatter(self.chance(a, b), ADDED * self.imagined / 2.0) / 4.0;
            (response[a] - response[b]).powi(2) * (scatter + self.imagined / 4.0)
        });
        parts.sum()
    }
}

/// Inverts a matrix in place by Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for column in 0..matrix.len() {
        let mut pivot_row = matrix.remove(column);
        let pivot = std::mem::replace(&mut pivot_row[column], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[column]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix.insert(column, pivot_row);
    }
    matrix
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::arena::sample::RepeatCounts;
    use crate::game::Random;

    /// Builds a sample of two-game rounds from the first player's number of wins in each round.
    fn points(wins: impl Iterator<Item = u64>) -> Sample {
        let mut points = Sample::default();
        wins.for_each(|won| points.add_round(2 * won, 4, RepeatCounts { games: 2, fresh: 2 }));
        points
    }

    #[test]
    fn three_wins_in_four_are_191_points() {
        let ratings = Model::new(2, |_, _| points((0..5000).map(|round| 1 + round % 2))).fit();
        assert_eq!([ratings[0].elo, ratings[1].elo].map(|elo| (2.0 * elo).round()), [191.0, -191.0]);
    }

    #[test]
    fn winning_or_losing_everything_gives_finite_ratings_in_order() {
        for (players, rounds) in [(2, 1), (3, 100_000), (15, 10), (64, 1)] {
            let ratings = Model::new(players, |_, _| points((0..rounds).map(|_| 2))).fit();
            assert!(ratings.iter().all(|rating| rating.elo.is_finite() && (1.0..1e5).contains(&rating.margin)));
            assert!(ratings.is_sorted_by(|a, b| a.elo > b.elo), "{ratings:?}");
        }
    }

    #[test]
    fn the_intervals_hold_the_true_ratings_about_95_times_in_100() {
        let truth = [200.0, 50.0, -50.0, -200.0];
        let dice = RefCell::new(Random::new(1));
        let play = |a: usize, b: usize| {
            let chance = 1.0 / (1.0 + 10_f64.powf((truth[b] - truth[a]) / 400.0));
            let won = || u64::from((dice.borrow_mut().below(10_000) as f64) < 10_000.0 * chance);
            // Both games of a round have the same result. Counting games instead of rounds would miss this correlation.
            points((0..50).map(|_| 2 * won()))
        };
        let ratings = (0..500).flat_map(|_| Model::new(4, play).fit().into_iter().zip(truth));
        let held = ratings.filter(|(rating, truth)| (rating.elo - truth).abs() <= rating.margin).count();
        assert!((1860..=1940).contains(&held), "{held}");
    }
}
