//! Scores summed by rounds. The games of a round share their dice, so only whole rounds are independent.

/// The normal quantile of a two-sided 95% interval.
pub const Z: f64 = 1.959_964;

/// Sums over rounds. They are whole numbers, so the order in which rounds finish cannot change a digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    pub rounds: u64,
    /// The points that were scored.
    pub scored: u64,
    /// The points that could have been.
    pub possible: u64,
    scored_squares: u64,
    possible_squares: u64,
    products: u64,
}

impl Sample {
    pub fn add_round(&mut self, scored: u64, possible: u64) {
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

    /// The sum over rounds of the squared difference between the score and what `share` predicts.
    pub fn scatter(&self, share: f64) -> f64 {
        let Sample { scored_squares, products, possible_squares, .. } = *self;
        (scored_squares as f64 - 2.0 * share * products as f64 + share * share * possible_squares as f64).max(0.0)
    }

    /// The 95% interval of the share.
    ///
    /// As in Agresti and Coull's interval, about two rounds won and two lost are added first. Without them a few
    /// rounds that all ended alike would pass for certainty.
    pub fn interval(&self) -> [f64; 2] {
        let Some(share) = self.share() else { return [0.0, 1.0] };
        let (added, round) = (Z * Z / 2.0, self.possible as f64 / self.rounds as f64);
        let possible = self.possible as f64 + 2.0 * added * round;
        let centre = (self.scored as f64 + added * round) / possible;
        let scatter = self.scatter(centre) + added * round * round * (centre.powi(2) + (1.0 - centre).powi(2));
        let margin = Z * scatter.sqrt() / possible;
        [(centre - margin).clamp(0.0, share), (centre + margin).clamp(share, 1.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Random;

    fn sample(rounds: impl IntoIterator<Item = u64>, possible: u64) -> Sample {
        let mut sample = Sample::default();
        rounds.into_iter().for_each(|scored| sample.add_round(scored, possible));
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

    #[test]
    fn the_interval_holds_the_truth_about_95_times_in_100() {
        let mut dice = Random::new(1);
        let mut holds = || {
            let mut round = || (0..2).filter(|_| dice.below(10) < 7).count() as u64;
            let [low, high] = sample((0..100).map(|_| round()), 2).interval();
            (low..=high).contains(&0.7)
        };
        let held = (0..2000).filter(|_| holds()).count();
        assert!((1880..=1950).contains(&held), "{held}");
    }
}
