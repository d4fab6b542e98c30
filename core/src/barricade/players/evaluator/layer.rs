//! One fully connected layer of the network, in fixed-point arithmetic.

use std::array;

use super::scale::{ONE, Signal};
use super::simd::{Instructions, PairWeights, STRIP};

/// The stored value of a weight of 1.
pub const WEIGHT_ONE: i32 = 4096;

/// A layer's weights and biases. `IN` must be even, and `OUT` a multiple of `STRIP`.
pub struct Layer<const IN: usize, const OUT: usize> {
    /// The weights, ordered by strip of [`STRIP`] outputs, and within a strip by pair of inputs.
    weights: Vec<PairWeights>,
    /// The biases, plus half of [`WEIGHT_ONE`] so that the final right shift rounds to nearest.
    bias: [i32; OUT],
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    /// Reads a layer from the front of `numbers`: a row of weights for each input, and then the biases.
    pub fn take(numbers: &mut &[i16]) -> Option<Self> {
        let (rows, _) = numbers.split_off(..(IN + 1) * OUT)?.as_chunks::<OUT>();
        let mut weights = Vec::with_capacity(IN / 2 * OUT / STRIP);
        for strip in (0..OUT).step_by(STRIP) {
            for [a, b] in rows[..IN].as_chunks().0 {
                weights.push(PairWeights(array::from_fn(|unit| [a[strip + unit], b[strip + unit]])));
            }
        }
        Some(Layer { weights, bias: rows[IN].map(|bias| i32::from(bias) * ONE + WEIGHT_ONE / 2) })
    }

    /// Writes a row of `outputs` for each row of `inputs`, raising any value below `floor` to it. Rows are processed in
    /// pairs, so an odd number of input rows needs one spare output row, which is overwritten.
    #[inline(always)]
    pub fn apply(&self, inputs: &[[Signal; IN]], outputs: &mut [[Signal; OUT]], floor: Signal, with: Instructions) {
        for (strip, (weights, &bias)) in self.weights.chunks_exact(IN / 2).zip(self.bias.as_chunks().0).enumerate() {
            for (pair, outputs) in inputs.chunks(2).zip(outputs.as_chunks_mut::<2>().0) {
                let mut sums = [bias; 2];
                with.accumulate(&mut sums, weights, [pair[0].as_chunks().0, pair[pair.len() - 1].as_chunks().0]);
                for (output, sums) in outputs.iter_mut().zip(&sums) {
                    for (output, sum) in output.as_chunks_mut::<STRIP>().0[strip].iter_mut().zip(sums) {
                        let signal = (sum >> WEIGHT_ONE.ilog2()).clamp(Signal::MIN.into(), Signal::MAX.into());
                        *output = (signal as Signal).max(floor);
                    }
                }
            }
        }
    }
}
