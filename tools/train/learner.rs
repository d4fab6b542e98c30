//! Gradient descent by Muon: momentum, with every direction of a layer's step made equally long.
//!
//! Many features say nearly the same thing, and what matters is how they differ. A plain gradient is all but blind to
//! such small differences; an orthogonalised one is not.

use std::ops::Range;

use crate::lesson::{Lesson, Ranking};
use crate::model::{EVALUATOR, Errors, Matrix, Model};

/// Lessons go through the network this many at a time, so that the matrices stay in the processor's cache.
const CHUNK: usize = 32;
const MOMENTUM: f32 = 0.92;
const DECAY: f32 = 0.04;
/// The share of each new set of weights in the running mean.
const SETTLING: f32 = 0.01;
/// The evaluator stores no larger weight.
const LARGEST: f32 = 7.9;

pub struct Learner {
    model: Model,
    momentum: Model,
    /// A running mean of `model`, in which the jitter of single steps cancels. This is the one that plays.
    pub settled: Model,
    pub errors: Errors,
}

impl Learner {
    pub fn new(model: Model) -> Learner {
        Learner { settled: model.clone(), model, momentum: Model::zero(), errors: Errors::default() }
    }

    /// Takes the evaluator one step towards these lessons.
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

    /// Takes the ranker that has these `layers` one step towards these rankings.
    pub fn drill(&mut self, layers: Range<usize>, rankings: &[&Ranking], rate: f32) {
        let gradient = self.model.ranker_gradient(layers.clone(), rankings);
        self.descend(layers.zip(gradient), rate);
    }

    fn descend(&mut self, slopes: impl Iterator<Item = (usize, Matrix)>, rate: f32) {
        for (layer, slope) in slopes {
            let (weights, momentum) = (&mut self.model.0[layer], &mut self.momentum.0[layer]);
            momentum.zip_mut_with(&slope, |momentum, slope| *momentum = MOMENTUM * *momentum + slope);
            // A layer with few outputs has few directions to share the step's length.
            let rate = if weights.ncols() > 2 { rate } else { rate / 4.0 };
            let step = orthogonalised(slope + MOMENTUM * &*momentum);
            weights.zip_mut_with(&step, |weight, step| {
                *weight = (*weight - rate * (step + DECAY * *weight)).clamp(-LARGEST, LARGEST);
            });
            self.settled.0[layer].zip_mut_with(weights, |settled, weight| *settled += SETTLING * (weight - *settled));
        }
    }
}

/// A tall matrix with its singular values brought near 1, by the Newton-Schulz iteration of Jordan and others.
fn orthogonalised(mut matrix: Matrix) -> Matrix {
    matrix /= matrix.iter().map(|value| value * value).sum::<f32>().sqrt() + 1e-20;
    for _ in 0..5 {
        let square = matrix.t().dot(&matrix);
        let factor = 2.0315 * square.dot(&square) - 4.775 * square;
        matrix = matrix.dot(&factor) + 3.4445 * matrix;
    }
    matrix
}
