//! Tests the statistics on simulated matches with known true strengths. `--nocapture` shows the measured rates.

use super::rating::Model;
use super::sample::{RepeatCounts, Sample};
use super::sprt::Sprt;
use crate::game::Random;

/// A simulated pair of players, defined by their Elo difference and the rates of even results.
#[derive(Clone, Copy, Debug)]
struct Pairing {
    elo: f64,
    draws: f64,
    /// The fraction of rounds that the dice decide, in which each player wins one game.
    lopsided: f64,
}

const KINDS: [(f64, f64); 3] = [(0.0, 0.0), (0.3, 0.0), (0.0, 0.3)];

impl Pairing {
    fn all(elo: f64) -> impl Iterator<Item = Pairing> {
        KINDS.into_iter().map(move |(draws, lopsided)| Pairing { elo, draws, lopsided })
    }

    fn score(self) -> f64 {
        1.0 / (1.0 + 10_f64.powf(-self.elo / 400.0))
    }

    fn play_round(self, points: &mut Sample, dice: &mut Random) {
        let mut happens = |chance: f64| (dice.below(1 << 20) as f64) < chance * f64::from(1 << 20);
        let wins = 0.5 + (self.score() - 0.5) / (1.0 - self.draws - self.lopsided);
        let is_lopsided = happens(self.lopsided);
        let mut game = || if happens(self.draws) { 1 } else { 2 * u64::from(happens(wins)) };
        points.add_round(if is_lopsided { 2 } else { game() + game() }, 4, RepeatCounts { games: 2, fresh: 2 });
    }

    fn play(self, rounds: usize, dice: &mut Random) -> Sample {
        let mut points = Sample::default();
        (0..rounds).for_each(|_| self.play_round(&mut points, dice));
        points
    }
}

fn rate(trials: usize, mut happens: impl FnMut() -> bool) -> f64 {
    (0..trials).filter(|_| happens()).count() as f64 / trials as f64
}

/// Asserts that an interval contains the true value in about 95% of simulated matches. Short matches may be more
/// conservative than long ones, because with few possible results no interval can reach exactly 95%.
fn assert_covers(what: &str, holds: impl Fn(Pairing, Sample) -> bool) {
    let mut dice = Random::new(1);
    for (rounds, fair) in [(2, 0.9..=1.0), (5, 0.9..=1.0), (15, 0.9..=1.0), (50, 0.925..=0.99), (300, 0.93..=0.97)] {
        for pairing in [0.0, 100.0, 250.0].into_iter().flat_map(Pairing::all) {
            let held = rate(2000, || holds(pairing, pairing.play(rounds, &mut dice)));
            println!("{what}, {rounds} rounds, {pairing:?}: {held:.3}");
            assert!(fair.contains(&held), "{rounds} rounds, {pairing:?}: {held}");
        }
    }
}

#[test]
fn the_interval_holds_the_true_score_95_times_in_100() {
    assert_covers("score", |pairing, points| {
        let [low, high] = points.interval();
        (low..=high).contains(&pairing.score())
    });
}

#[test]
fn the_margin_holds_the_true_rating_95_times_in_100() {
    assert_covers("Elo", |pairing, points| {
        let rating = Model::new(2, |_, _| points).fit()[0];
        (rating.elo - pairing.elo / 2.0).abs() <= rating.margin
    });
}

#[test]
fn the_sequential_test_errs_at_most_5_times_in_100_either_way() {
    let mut dice = Random::new(2);
    for elo in [[0.0, 30.0], [-50.0, 0.0], [0.0, 100.0], [100.0, 250.0]] {
        let sprt = Sprt { elo };
        for (pairing, is_better) in
            [false, true].into_iter().flat_map(|is| Pairing::all(elo[usize::from(is)]).map(move |p| (p, is)))
        {
            let wrong = rate(2000, || {
                let mut points = Sample::default();
                while sprt.verdict(points).is_none() {
                    pairing.play_round(&mut points, &mut dice);
                }
                sprt.verdict(points) != Some(is_better)
            });
            println!("test of {elo:?}, {pairing:?}: {wrong:.3}");
            // A true error rate of 5% is measured as over 6.3% only once in 250 runs.
            assert!(wrong <= 0.063, "{elo:?}, {pairing:?}: {wrong}");
            // A test with a wide Elo range overshoots its bounds within a round or two, so it rarely errs. A narrow
            // test has no reason to err much less than 5%.
            assert!(elo[1] - elo[0] > 50.0 || wrong >= 0.02, "{elo:?}, {pairing:?}: {wrong}");
        }
    }
}

#[test]
fn one_round_repeated_proves_no_more_than_it_did() {
    let (mut once, mut often) = (Sample::default(), Sample::default());
    once.add_round(4, 4, RepeatCounts { games: 2, fresh: 2 });
    (0..64).for_each(|round| often.add_round(4, 4, RepeatCounts { games: 2, fresh: if round == 0 { 2 } else { 0 } }));
    assert_eq!(often.interval(), once.interval());
    assert_eq!(Model::new(2, |_, _| often).fit(), Model::new(2, |_, _| once).fit());
    assert_eq!(Sprt { elo: [0.0, 50.0] }.verdict(often), None);
}
