//! Gradient descent: back-propagation of the cross-entropy, and Adam.

use std::array;

use barricadewb::internals::barricade::players::judge::network::{Activity, COMPARISON, LEAK, Layer, Network, SUMMARY};
use barricadewb::internals::barricade::players::judge::{FEATURES, Features, vectorised};
use barricadewb::internals::game::Dice;

/// A position, and the chances that the network should have given its seats.
pub struct Example {
    pub seats: Vec<Features>,
    pub chances: [f32; 4],
}

/// One position from a game, or several that one roll could lead to.
pub type Lesson = Vec<Example>;

pub const MOST_EXAMPLES: usize = 4;

pub struct Learner {
    network: Box<Network>,
    /// A running mean of `network`, in which the jitter of single steps cancels. This is the one that plays.
    pub settled: Box<Network>,
    gradient: Box<Network>,
    momentum: Box<Network>,
    variance: Box<Network>,
    /// The second layer's weights with a row for each output, as errors need them on their way back.
    transposed: [[f32; SUMMARY]; 2 * COMPARISON],
    steps: u32,
}

pub fn random_network(dice: &mut Dice) -> Box<Network> {
    let mut network = Box::new(Network::ZERO);
    let spreads = [(1.0 / FEATURES as f32).sqrt(), 0.0, (3.0 / SUMMARY as f32).sqrt(), 0.0, 0.05];
    for (part, spread) in network.parts().into_iter().zip(spreads) {
        part.fill_with(|| spread * (dice.below(2001) as f32 / 1000.0 - 1.0));
    }
    network
}

impl Learner {
    pub fn new(network: Box<Network>) -> Learner {
        let transposed = [[0.0; SUMMARY]; 2 * COMPARISON];
        let zero = || Box::new(Network::ZERO);
        Learner {
            settled: network.clone(),
            network,
            gradient: zero(),
            momentum: zero(),
            variance: zero(),
            transposed,
            steps: 0,
        }
    }

    /// Takes one step towards these lessons, and returns the sum of the squared errors before it.
    ///
    /// An error that all the examples of a lesson share cannot mislead a choice between them, so what they do not
    /// share counts `contrast` times more.
    pub fn study<'a>(&mut self, lessons: impl Iterator<Item = &'a Lesson>, rate: f32, contrast: f32) -> f32 {
        vectorised(
            #[inline(always)]
            || {
                for (input, row) in self.network.compare.weights.iter().enumerate() {
                    self.transposed.iter_mut().zip(row).for_each(|(column, &weight)| column[input] = weight);
                }
                let mut squares = 0.0;
                let mut activities = [Activity::NONE; MOST_EXAMPLES];
                let mut errors = [[0.0; 4]; MOST_EXAMPLES];
                for lesson in lessons {
                    let mut shared = [0.0; 4];
                    for (nth, example) in lesson.iter().enumerate() {
                        let chances = self.network.chances(&example.seats, &mut activities[nth]);
                        errors[nth] = array::from_fn(|seat| chances[seat] - example.chances[seat]);
                        shared = array::from_fn(|seat| shared[seat] + errors[nth][seat] / lesson.len() as f32);
                    }
                    for ((example, activity), errors) in lesson.iter().zip(&activities).zip(&errors) {
                        let stressed = array::from_fn(|seat| errors[seat] + contrast * (errors[seat] - shared[seat]));
                        self.add_gradient(example, activity, stressed);
                    }
                    squares += shared.iter().map(|error| error * error).sum::<f32>();
                }
                self.descend(rate);
                squares
            },
        )
    }

    #[inline(always)]
    fn add_gradient(&mut self, example: &Example, activity: &Activity, errors: [f32; 4]) {
        let Learner { network, gradient, .. } = self;
        let seats = example.seats.len();
        let mut by_comparison = [[0.0; COMPARISON]; 4];
        let mut by_all = [0.0; COMPARISON];
        for seat in 0..seats {
            for (i, &active) in activity.comparisons[seat].iter().enumerate() {
                gradient.score[i] += errors[seat] * active;
                by_comparison[seat][i] = errors[seat] * network.score[i] * steepness(active);
                by_all[i] += by_comparison[seat][i];
            }
        }
        for ((features, summary), own) in example.seats.iter().zip(&activity.summaries).zip(&by_comparison) {
            let mut by_view = [0.0; 2 * COMPARISON];
            for i in 0..COMPARISON {
                (by_view[i], by_view[COMPARISON + i]) = (own[i], (by_all[i] - own[i]) / (seats - 1) as f32);
            }
            let mut by_summary = [0.0; SUMMARY];
            for (row, &by_view) in self.transposed.iter().zip(&by_view) {
                by_summary.iter_mut().zip(row).for_each(|(sum, weight)| *sum += by_view * weight);
            }
            by_summary.iter_mut().zip(summary).for_each(|(sum, &active)| *sum *= steepness(active));
            accumulate(&mut gradient.compare, summary, &by_view);
            accumulate(&mut gradient.summarise, features, &by_summary);
        }
    }

    #[inline(always)]
    fn descend(&mut self, rate: f32) {
        self.steps += 1;
        // Starting gently stands in for Adam's correction of its first estimates.
        let rate = rate * (self.steps as f32 / 1000.0).min(1.0);
        let (weights, settled) = (self.network.parts(), self.settled.parts());
        let (gradient, momentum, variance) = (self.gradient.parts(), self.momentum.parts(), self.variance.parts());
        for part in 0..weights.len() {
            let moments = momentum[part].iter_mut().zip(variance[part].iter_mut());
            let values = weights[part].iter_mut().zip(settled[part].iter_mut());
            for ((slope, (momentum, variance)), (weight, settled)) in gradient[part].iter_mut().zip(moments).zip(values)
            {
                // The tiny terms keep idle weights' moments from sinking to subnormal numbers, which are slow.
                *momentum += 0.1 * (*slope - *momentum) + 1e-20;
                *variance += 0.002 * (*slope * *slope - *variance) + 1e-12;
                *weight -= rate * (*momentum / variance.sqrt() + 0.02 * *weight);
                *settled += 0.003 * (*weight - *settled);
                *slope = 0.0;
            }
        }
    }
}

/// How fast a unit's output follows its sum.
#[inline(always)]
fn steepness(output: f32) -> f32 {
    if output > 0.0 { 1.0 } else { LEAK }
}

#[inline(always)]
fn accumulate<const IN: usize, const OUT: usize>(
    layer: &mut Layer<IN, OUT>,
    input: &[f32; IN],
    by_output: &[f32; OUT],
) {
    let by_output = *by_output;
    for (row, &value) in layer.weights.iter_mut().zip(input).chain([(&mut layer.bias, &1.0)]) {
        for (slope, by_output) in row.iter_mut().zip(&by_output) {
            *slope += value * by_output;
        }
    }
}
