//! Simultaneous perturbation: all weights are nudged at once, and moved the way that won.
//!
//! Regression learns what goes with winning. This learns what brings it about, but too slowly to start from nothing.

use barricadewb::internals::game::{Random, derive_seed};
use barricadewb::internals::strateq::players::Officer;
use barricadewb::internals::strateq::players::appraisal::Weights;
use ndarray::{Array1, Axis, s};
use rayon::prelude::*;

use crate::selfplay::{self, learner};
use crate::tables;

/// By how much the nudge of one weight changes what two turns gain, in log-odds.
const NUDGE: f32 = 0.03;
const LONGEST_NUDGE: f32 = 0.3;
/// The part of a nudge by which a pair of won games moves a weight.
const PACE: f32 = 0.035;
/// The pairs of games between two steps.
const BATCH: u64 = 50;

/// For each weight, from how much its figure varies between one turn of a player and the next.
fn nudges(weights: &Weights, positions: u64) -> Array1<f32> {
    let officer = Officer { mind: learner(positions), weights, uses_all_time: false };
    let changes = |seed| {
        let rules = tables::any(&mut Random::new(seed));
        let (history, _) = selfplay::play(&rules, seed, [&officer; 2], None);
        let figures = selfplay::figures(&rules, history.iter().map(|(position, _)| position).step_by(2), weights);
        (&figures.slice(s![1.., ..]) - &figures.slice(s![..-1, ..])).pow2().mean_axis(Axis(0))
    };
    let squares: Vec<_> = (0..60).into_par_iter().filter_map(changes).collect();
    let mean =
        squares.iter().fold(Array1::<f32>::zeros(squares[0].len()), |sum, game| sum + game) / squares.len() as f32;
    mean.mapv(|square| (NUDGE / square.sqrt()).min(LONGEST_NUDGE))
}

fn shifted(weights: &Weights, by: &Array1<f32>) -> Weights {
    let mut weights = weights.clone();
    weights.numbers().zip(by).for_each(|(weight, shift)| *weight += shift);
    weights
}

/// `keep` is given the weights after every step.
pub fn polish<E>(
    mut weights: Weights,
    pairs: u64,
    positions: u64,
    seed: u64,
    keep: impl Fn(&Weights) -> Result<(), E>,
) -> Result<(), E> {
    let nudges = nudges(&weights, positions);
    for first in (0..pairs).step_by(BATCH as usize) {
        let try_one = |nth| {
            let seed = derive_seed(seed, nth);
            let mut dice = Random::new(seed);
            // The two weights of a line go the same way, or they would mostly shift the worth of being to move.
            let signs: Array1<f32> = (0..nudges.len() / 2).flat_map(|_| [[-1.0, 1.0][dice.below(2)]; 2]).collect();
            let (nudge, rules) = (signs * &nudges, tables::any(&mut dice));
            let [up, down] = [shifted(&weights, &nudge), shifted(&weights, &-&nudge)];
            let [up, down] =
                [&up, &down].map(|weights| Officer { mind: learner(positions), weights, uses_all_time: false });
            let [as_red, against_red] =
                [[&up, &down], [&down, &up]].map(|officers| selfplay::play(&rules, seed, officers, None).1);
            nudge * (PACE * (as_red - against_red))
        };
        let steps: Vec<Array1<f32>> = (first..first + BATCH).into_par_iter().map(try_one).collect();
        weights = steps.iter().fold(weights, |weights, step| shifted(&weights, step));
        keep(&weights)?;
    }
    Ok(())
}
