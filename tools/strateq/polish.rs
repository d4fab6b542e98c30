//! Simultaneous perturbation: all weights are nudged at once, and moved the way that did better.
//!
//! A fit learns what goes with winning. This learns what brings it about, but too slowly to start from nothing.

use barricadewb::internals::game::{Random, Rules, derive_seed};
use barricadewb::internals::strateq::players::evaluator::{Quality, Weights};
use barricadewb::internals::strateq::rules::{Side, Strateq};
use ndarray::Array1;
use rayon::prelude::*;

use crate::selfplay::Contender;

/// Most games have taken their course by then, and how far one side leads tells more than who wins.
const TURNS: usize = 70;
/// In log-odds. A greater lead counts as this.
const CLEAR_LEAD: f32 = 2.5;
/// The part of a nudge by which a lead of 1 moves a weight.
const PACE: f32 = 0.004;
/// The games between two steps.
const BATCH: u64 = 100;

/// Cyan's lead after the first turns, as the `judge` sees it.
fn lead(rules: &Strateq, seed: u64, contenders: [&Contender; 2], judge: &Contender) -> f32 {
    let mut position = rules.start(seed);
    for _ in 0..TURNS {
        if rules.outcome(&position).is_some() {
            return if position.to_move == Side::Cyan { -CLEAR_LEAD } else { CLEAR_LEAD };
        }
        position = rules.after(&position, contenders[position.to_move].choose(&position, seed).map(|best| best.action));
    }
    (judge.choose(&position, seed).map_or(0, |best| best.score) as f32 / 1000.0).clamp(-CLEAR_LEAD, CLEAR_LEAD)
}

fn shifted(weights: &Weights, by: &Array1<f32>) -> Weights {
    let mut weights = weights.clone();
    weights.numbers().zip(by).for_each(|(weight, shift)| *weight += shift);
    weights
}

/// `keep` is given the weights after every step.
pub fn polish<E>(
    rules: &Strateq,
    start: &Weights,
    games: u64,
    positions: u64,
    seed: u64,
    keep: impl Fn(&Weights) -> Result<(), E>,
) -> Result<(), E> {
    let mut nudges: Weights = include_str!("nudges.txt").parse().expect("it is well formed");
    let nudges: Array1<f32> = nudges.numbers().map(|nudge| *nudge).collect();
    let mut weights = start.clone();
    let judge = Contender::learner(rules, start, positions);
    for first in (0..games).step_by(BATCH as usize) {
        let try_one = |nth| {
            let seed = derive_seed(seed, nth);
            let mut dice = Random::new(seed);
            let mut sign = || [-1.0, 1.0][dice.below(2)];
            let mut signs: Vec<f32> = (0..2 * Quality::COUNT).map(|_| sign()).collect();
            // The two weights of a term go the same way, or they would mostly shift the worth of being to move.
            while signs.len() < nudges.len() {
                signs.extend([sign(); 2]);
            }
            let nudge = Array1::from(signs) * &nudges;
            let [cyan, purple] =
                [&nudge, &-&nudge].map(|by| Contender::learner(rules, &shifted(&weights, by), positions));
            nudge * (PACE * lead(rules, seed, [&cyan, &purple], &judge))
        };
        let steps: Vec<Array1<f32>> = (first..first + BATCH).into_par_iter().map(try_one).collect();
        weights = steps.iter().fold(weights, |weights, step| shifted(&weights, step));
        keep(&weights)?;
    }
    Ok(())
}
