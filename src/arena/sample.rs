//! Score statistics, summed by round. The games of a round share their dice, so only whole rounds are independent.

/// The normal quantile for a two-sided 95% confidence interval.
pub const Z: f64 = 1.959_964;

/// The number of won rounds, and also of lost rounds, that the Agresti-Coull interval adds to the sample.
pub const ADDED: f64 = Z * Z / 2.0;

/// The number of games played, and how many of them did not repeat an earlier game with the same players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RepeatCounts {
    pub games: u64,
    pub fresh: u64,
}

/// Running sums of one player's scores per round. They are integers, so the order in which rounds finish cannot affect
/// the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    pub rounds: u64,
    /// The points that were scored.
    pub scored: u64,
    /// The maximum number of points that could have been scored.
    pub possible: u64,
    scored_squares: u64,
    possible_squares: u64,
    products: u64,
    novelty: RepeatCounts,
}

impl Sample {
    pub fn add_round(&mut self, scored: u64, possible: u64, RepeatCounts { games, fresh }: RepeatCounts) {
        self.novelty = RepeatCounts { games: self.novelty.games + games, fresh: self.novelty.fresh + fresh };
        self.rounds += 1;
        self.scored += scored;
        self.possible += possible;
        self.scored_squares += scored * scored;
        self.possible_squares += possible * possible;
        self.products += scored * possible;
    }

    pub fn share(&self) -> Option<f64> {
        (self.possible > 0).then(|| self.scored as f64 / self.possible as f64)
    }

    /// Returns the weight of each round as evidence: the fraction of games that were not repeats, since a repeated game
    /// gives no new information.
    pub fn weight(&self) -> f64 {
        self.novelty.fresh as f64 / self.novelty.games.max(1) as f64
    }

    /// Returns the weighted sum, over rounds, of the squared difference between the score and the score that `share`
    /// predicts. The sum includes `added` virtual won rounds and as many lost ones. Without those, a few rounds with
    /// identical results would suggest certainty.
    pub fn scatter(&self, share: f64, added: f64) -> f64 {
        let Sample { scored_squares, products, possible_squares, .. } = *self;
        let seen = scored_squares as f64 - 2.0 * share * products as f64 + share * share * possible_squares as f64;
        self.weight() * seen.max(0.0) + added * self.round().powi(2) * (share.powi(2) + (1.0 - share).powi(2))
    }

    /// Returns the mean number of points available in a round.
    fn round(&self) -> f64 {
        self.possible as f64 / self.rounds.max(1) as f64
    }

    /// Returns a conservative estimate of the score share's variance, assuming that the true share is near `share`.
    pub fn cautious_variance(&self, share: f64) -> f64 {
        self.scatter(share, 1.0) / (self.weight() * self.possible as f64).powi(2)
    }

    /// Returns the 95% Agresti-Coull confidence interval for the score share.
    pub fn interval(&self) -> [f64; 2] {
        let Some(share) = self.share() else { return [0.0, 1.0] };
        let possible = self.weight() * self.possible as f64 + 2.0 * ADDED * self.round();
        let centre = (self.weight() * self.scored as f64 + ADDED * self.round()) / possible;
        let margin = Z * self.scatter(centre, ADDED).sqrt() / possible;
        [(centre - margin).clamp(0.0, share), (centre + margin).clamp(share, 1.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(rounds: impl IntoIterator<Item = u64>, possible: u64) -> Sample {
        let mut sample = Sample::default();
        rounds.into_iter().for_each(|scored| sample.add_round(scored, possible, RepeatCounts { games: 1, fresh: 1 }));
        sample
    }

    #[test]
    fn rounds_of_one_game_give_the_agresti_coull_interval() {
        let [low, high] = sample((0..100).map(|game| u64::from(game < 70)), 1).interval();
        assert!((low - 0.6039).abs() < 1e-4 && (high - 0.7813).abs() < 1e-4, "{low} {high}");
    }

    #[test]
    fn games_that_always_end_alike_count_as_one() {
        let wins = || (0..50).map(|round| u64::from(round < 30));
        assert_eq!(sample(wins().map(|won| 2 * won), 2).interval(), sample(wins(), 1).interval());
    }

    #[test]
    fn winning_everything_leaves_some_doubt() {
        let [low, high] = sample([2; 5], 2).interval();
        assert!((0.4..0.6).contains(&low) && high == 1.0, "{low} {high}");
    }
}
