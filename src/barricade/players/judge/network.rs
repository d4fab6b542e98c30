//! The network that turns features into winning chances.
//!
//! ```text
//! a seat's features -> summary -+-> own view ---------------------+-> comparison -> score -> softmax over the seats
//!                               +-> what its rivals make of it    |
//!                                         (mean over the rivals) -+
//! ```
//!
//! Every seat goes through the same weights, so one network serves any number of seats and favours none.

use std::array;
use std::sync::LazyLock;

use super::features::{FEATURES, Features};

pub const SUMMARY: usize = 64;
pub const COMPARISON: usize = 32;

/// The share of a negative sum that a unit passes on, so that one which has fallen silent can still learn.
pub const LEAK: f32 = 1.0 / 16.0;

/// A matrix with a row for each input, and a bias.
#[derive(Clone)]
#[repr(align(64))]
pub struct Layer<const IN: usize, const OUT: usize> {
    pub weights: [[f32; OUT]; IN],
    pub bias: [f32; OUT],
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    const ZERO: Self = Layer { weights: [[0.0; OUT]; IN], bias: [0.0; OUT] };

    /// Two inputs at once, since fetching a weight takes longer than using it. Adding row by row keeps every sum in
    /// one order, however wide the processor's vectors are.
    #[inline(always)]
    fn apply(&self, [first, second]: [&[f32; IN]; 2]) -> [[f32; OUT]; 2] {
        /// So many sums of each input fit in the registers.
        const STRIP: usize = 32;
        let mut outputs = [self.bias; 2];
        for strip in 0..OUT / STRIP {
            let mut sums = [self.bias.as_chunks::<STRIP>().0[strip]; 2];
            for ((row, first), second) in self.weights.iter().zip(first).zip(second) {
                for (unit, weight) in row.as_chunks::<STRIP>().0[strip].iter().enumerate() {
                    sums[0][unit] += first * weight;
                    sums[1][unit] += second * weight;
                }
            }
            outputs[0].as_chunks_mut().0[strip] = sums[0];
            outputs[1].as_chunks_mut().0[strip] = sums[1];
        }
        outputs
    }
}

#[derive(Clone)]
pub struct Network {
    pub summarise: Layer<FEATURES, SUMMARY>,
    /// The first half of its output is for the seat itself, the second for its rivals.
    pub compare: Layer<SUMMARY, { 2 * COMPARISON }>,
    pub score: [f32; COMPARISON],
}

/// The values inside the network for each seat described, which training needs.
pub struct Activity {
    pub summaries: [[f32; SUMMARY]; 4],
    pub comparisons: [[f32; COMPARISON]; 4],
}

impl Activity {
    pub const NONE: Activity = Activity { summaries: [[0.0; SUMMARY]; 4], comparisons: [[0.0; COMPARISON]; 4] };
}

impl Network {
    pub const ZERO: Network = Network { summarise: Layer::ZERO, compare: Layer::ZERO, score: [0.0; COMPARISON] };

    /// The network that `tools/train` made.
    pub fn built_in() -> &'static Network {
        static TRAINED: LazyLock<Box<Network>> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")).expect("the weights fit the network"));
        &TRAINED
    }

    /// Reads little-endian `f32`s in the order of [`Network::parts`], if there are just enough.
    pub fn from_bytes(bytes: &[u8]) -> Option<Box<Network>> {
        let mut network = Box::new(Network::ZERO);
        let (numbers, rest) = bytes.as_chunks();
        let mut numbers = numbers.iter();
        for weight in network.parts().into_iter().flatten() {
            *weight = f32::from_le_bytes(*numbers.next()?);
        }
        (numbers.next().is_none() && rest.is_empty()).then_some(network)
    }

    /// Every weight.
    pub fn parts(&mut self) -> [&mut [f32]; 5] {
        let Network { summarise, compare, score } = self;
        [
            summarise.weights.as_flattened_mut(),
            &mut summarise.bias,
            compare.weights.as_flattened_mut(),
            &mut compare.bias,
            score,
        ]
    }

    /// The winning chances of two to four seats, in the order given.
    #[inline(always)]
    pub fn chances(&self, seats: &[Features], activity: &mut Activity) -> [f32; 4] {
        let mut views = [[0.0; 2 * COMPARISON]; 4];
        let summaries = activity.summaries.as_chunks_mut().0;
        for ((pair, summaries), views) in seats.chunks(2).zip(summaries).zip(views.as_chunks_mut().0) {
            *summaries = self.summarise.apply([&pair[0], &pair[pair.len() - 1]]);
            summaries.as_flattened_mut().iter_mut().for_each(|sum| *sum = rectified(*sum));
            *views = self.compare.apply(summaries.each_ref());
        }
        let mut of_all = [0.0; COMPARISON];
        for view in &views[..seats.len()] {
            of_all.iter_mut().zip(&view[COMPARISON..]).for_each(|(sum, view)| *sum += view);
        }
        let per_rival = 1.0 / (seats.len() - 1) as f32;
        let mut scores = [f32::MIN; 4];
        for ((view, comparison), score) in views.iter().zip(&mut activity.comparisons).zip(&mut scores[..seats.len()]) {
            for i in 0..COMPARISON {
                comparison[i] = rectified(view[i] + per_rival * (of_all[i] - view[COMPARISON + i]));
            }
            *score = dot(comparison, &self.score);
        }
        softmax(scores)
    }
}

#[inline(always)]
fn rectified(sum: f32) -> f32 {
    let leaked = LEAK * sum;
    if sum > leaked { sum } else { leaked }
}

/// Eight running sums, which a vector register can hold. `N` is a multiple of eight.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        sums = array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum()
}

/// `f32::exp` differs from platform to platform in its last bit, so this takes (1 + x/256)^256 for it.
#[inline(always)]
fn softmax(scores: [f32; 4]) -> [f32; 4] {
    let top = scores.into_iter().fold(f32::MIN, f32::max);
    let mut odds = scores.map(|score| 1.0 + (score - top).max(-30.0) / 256.0);
    for _ in 0..8 {
        odds = odds.map(|odds| odds * odds);
    }
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}
