//! Features made uncorrelated, for the learner only.
//!
//! Many features say nearly the same thing, and what matters is how they differ. Gradient descent is slow to find
//! that, so it is shown `z` instead of the features `x`, where `x = mean + root · z` and `root` is the Cholesky
//! factor of their covariance. The change is linear, so it folds into the first layer and costs the players nothing.

use std::array;

use barricadewb::internals::barricade::players::judge::network::{Network, SUMMARY, dot};
use barricadewb::internals::barricade::players::judge::{FEATURES, Features, vectorised};

/// Added to every variance, so that a direction in which nothing varies is not blown up.
const FLOOR: f32 = 0.004;

pub struct Whitening {
    mean: Features,
    /// Lower triangular, as is its inverse.
    root: Vec<Features>,
    inverse: Vec<Features>,
}

impl Whitening {
    pub fn of(sample: &[Features]) -> Whitening {
        let count = sample.len() as f32;
        let mean: Features = array::from_fn(|i| sample.iter().map(|features| features[i]).sum::<f32>() / count);
        let mut covariance = vec![[0.0; FEATURES]; FEATURES];
        for features in sample {
            let centred: Features = array::from_fn(|i| features[i] - mean[i]);
            for (row, &factor) in covariance.iter_mut().zip(&centred) {
                row.iter_mut().zip(&centred).for_each(|(sum, &other)| *sum += f64::from(factor * other));
            }
        }
        let (mut root, mut inverse) = (vec![[0.0; FEATURES]; FEATURES], vec![[0.0; FEATURES]; FEATURES]);
        for i in 0..FEATURES {
            for j in 0..=i {
                let rest = covariance[i][j] as f32 / count - dot(&root[i], &root[j]);
                root[i][j] = if i == j { (rest + FLOOR).sqrt() } else { rest / root[j][j] };
            }
            inverse[i] = array::from_fn(|j| {
                let known: f32 = (j..i).map(|k| root[i][k] * inverse[k][j]).sum();
                (f32::from(i == j) - known) / root[i][i]
            });
        }
        Whitening { mean, root, inverse }
    }

    pub fn apply(&self, features: &mut Features) {
        let centred: Features = array::from_fn(|i| features[i] - self.mean[i]);
        vectorised(
            #[inline(always)]
            || {
                for (feature, row) in features.iter_mut().zip(&self.inverse) {
                    *feature = dot(row, &centred);
                }
            },
        );
    }

    /// The network that makes of whitened features what `network` makes of plain ones.
    pub fn absorb(&self, network: &Network) -> Box<Network> {
        let mut absorbed = through(&self.root, network);
        absorbed.summarise.bias = array::from_fn(|unit| network.summarise.bias[unit] + self.at_mean(network, unit));
        absorbed
    }

    /// The reverse of [`Whitening::absorb`].
    pub fn restore(&self, network: &Network) -> Box<Network> {
        let mut plain = through(&self.inverse, network);
        plain.summarise.bias = array::from_fn(|unit| network.summarise.bias[unit] - self.at_mean(&plain, unit));
        plain
    }

    fn at_mean(&self, plain: &Network, unit: usize) -> f32 {
        self.mean.iter().zip(&plain.summarise.weights).map(|(mean, row)| mean * row[unit]).sum()
    }
}

/// `network` with its input multiplied by `matrix` first.
fn through(matrix: &[Features], network: &Network) -> Box<Network> {
    let mut result = Box::new(network.clone());
    for (input, row) in result.summarise.weights.iter_mut().enumerate() {
        *row = [0.0; SUMMARY];
        for (factors, weights) in matrix.iter().zip(&network.summarise.weights) {
            row.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += factors[input] * weight);
        }
    }
    result
}
