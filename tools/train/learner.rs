//! The Muon optimiser: gradient descent with momentum, in which each layer's update is orthogonalised.
//!
//! Many features are strongly correlated, and the useful information is in their small differences. A plain gradient
//! barely responds to those, whereas an orthogonalised one gives every direction the same weight.

use std::ops::Range;

use crate::lesson::{Lesson, Ranking};
use crate::model::{EVALUATOR, Errors, Matrix, Model};

/// The number of lessons per forward and backward pass. It is small so that the matrices stay in the CPU cache.
const CHUNK: usize = 32;
const MOMENTUM: f32 = 0.92;
const DECAY: f32 = 0.04;
/// The share that each new set of weights has in the moving average, [`Learner::settled`].
const SETTLING: f32 = 0.01;
/// The limit on a weight's magnitude, so that it fits the evaluator's fixed-point format.
const LARGEST: f32 = 7.9;

/// The weights being trained, and the optimiser's state.
pub struct Learner {
    model: Model,
    momentum: Model,
    /// A moving average of `model`, which smooths out the noise of single updates. Self-play uses these weights.
    pub settled: Model,
    pub errors: Errors,
}

impl Learner {
    pub fn new(model: Model) -> Learner {
        Learner { settled: model.clone(), model, momentum: Model::zero(), errors: Errors::default() }
    }

    /// Updates the evaluator's layers by one gradient step on these lessons.
    pub fn study(&mut self, lessons: &[&Lesson], rate: f32, contrast: f32) {
        let gradients = lessons.chunks(CHUNK).map(|chunk| self.model.gradient(chunk, contrast, &mut self.errors));
        let add = |mut sum: [Matrix; 5], gradient: [Matrix; 5]| {
            for (sum, slope) in sum.iter_mut().zip(&gradient) {
                *sum += slope;
            }
            sum
        };
        let gradient = gradients.reduce(add).expect("a batch is not empty");
        self.descend(EVALUATOR.zip(gradient), rate);
    }

    /// Updates the ranker made of `layers` by one gradient step on these rankings.
    pub fn drill(&mut self, layers: Range<usize>, rankings: &[&Ranking], rate: f32) {
        let gradient = self.model.ranker_gradient(layers.clone(), rankings);
        self.descend(layers.zip(gradient), rate);
    }

    fn descend(&mut self, slopes: impl Iterator<Item = (usize, Matrix)>, rate: f32) {
        for (layer, slope) in slopes {
            let (weights, momentum) = (&mut self.model.0[layer], &mut self.momentum.0[layer]);
            momentum.zip_mut_with(&slope, |momentum, slope| *momentum = MOMENTUM * *momentum + slope);
            // A layer with few outputs spreads its update over few directions, so it gets a lower rate.
            let rate = if weights.ncols() > 2 { rate } else { rate / 4.0 };
            let step = orthogonalised(slope + MOMENTUM * &*momentum);
            weights.zip_mut_with(&step, |weight, step| {
                *weight = (*weight - rate * (step + DECAY * *weight)).clamp(-LARGEST, LARGEST);
            });
            self.settled.0[layer].zip_mut_with(weights, |settled, weight| *settled += SETTLING * (weight - *settled));
        }
    }
}

/// Brings the singular values of a tall matrix close to 1, by the Newton-Schulz iteration of Jordan and others.
fn orthogonalised(mut matrix: Matrix) -> Matrix {
    matrix /= matrix.iter().map(|value| value * value).sum::<f32>().sqrt() + 1e-20;
    for _ in 0..5 {
        let square = matrix.t().dot(&matrix);
        let factor = 2.0315 * square.dot(&square) - 4.775 * square;
        matrix = matrix.dot(&factor) + 3.4445 * matrix;
    }
    matrix
}
