//! Wald's sequential probability ratio test (SPRT), applied to the rounds between two players.

use std::str::FromStr;

use super::sample::Sample;

/// The accepted error rate, for both false positives and false negatives.
const ERROR: f64 = 0.05;
const MOST_ELO: f64 = 1000.0;

/// A test of whether the first player is `elo[1]` Elo points stronger than the second, rather than only `elo[0]`.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo: [f64; 2],
}

impl Sprt {
    /// Returns the magnitude of the log-likelihood ratio at which the test decides, in either direction.
    pub fn bound() -> f64 {
        ((1.0 - ERROR) / ERROR).ln()
    }

    /// Returns the normal approximation to the log-likelihood ratio, given the first player's `points`.
    pub fn ratio(self, points: Sample) -> f64 {
        let Some(share) = points.share() else { return 0.0 };
        let [low, high] = self.elo.map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        (high - low) * (2.0 * share - low - high) / (2.0 * points.cautious_variance(share.clamp(low, high)))
    }

    /// Returns `Some(true)` if the test accepts `elo[1]`, `Some(false)` if it accepts `elo[0]`, or `None` if undecided.
    pub fn verdict(self, points: Sample) -> Option<bool> {
        let ratio = self.ratio(points);
        (ratio.abs() >= Sprt::bound()).then_some(ratio > 0.0)
    }
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Sprt, String> {
        let elo = |word: &str| word.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= MOST_ELO);
        match text.split_once(',').map(|(low, high)| (elo(low), elo(high))) {
            Some((Some(low), Some(high))) if low < high => Ok(Sprt { elo: [low, high] }),
            _ => Err(format!("give two Elo differences from -{MOST_ELO} to {MOST_ELO}, the smaller first, as in 0,20")),
        }
    }
}
