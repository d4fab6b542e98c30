//! A floating-point copy of the network, with backpropagation.
//!
//! A variable named `by_x` holds the gradient of the loss with respect to `x`.

use std::ops::Range;

use barricadewb::internals::barricade::players::evaluator::features::PAWN_FEATURES;
use barricadewb::internals::barricade::players::evaluator::layer::WEIGHT_ONE;
use barricadewb::internals::barricade::players::evaluator::network::{
    COMPARISON, OPINION, SEAT_INPUTS, SUMMARY, TRAITS, softmax,
};
use barricadewb::internals::barricade::players::evaluator::ranker::{MOVE_FEATURES, RANKER_UNITS};
use barricadewb::internals::barricade::players::evaluator::scale::{ONE, Signal};
use barricadewb::internals::game::Random;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, Axis, s};

use crate::lesson::{Example, Lesson, Ranking};

/// A matrix of weights, activations or gradients.
pub type Matrix = Array2<f32>;

/// The number of inputs and outputs of each layer.
const SHAPES: [(usize, usize); 9] = [
    (PAWN_FEATURES, TRAITS),
    (SEAT_INPUTS, SUMMARY),
    (SUMMARY, 2 * COMPARISON),
    (COMPARISON, OPINION),
    (OPINION, 2),
    (MOVE_FEATURES, RANKER_UNITS),
    (RANKER_UNITS, 1),
    (MOVE_FEATURES, RANKER_UNITS),
    (RANKER_UNITS, 1),
];
/// The indices of the evaluator's layers.
pub const EVALUATOR: Range<usize> = 0..5;
/// The indices of the layers of the step ranker and of the field ranker.
pub const RANKERS: [Range<usize>; 2] = [5..7, 7..9];

/// The largest activation that the evaluator's fixed-point format can hold.
const CEILING: f32 = Signal::MAX as f32 / ONE as f32;

/// The weight of the drift's error in the loss, relative to the error of the winning chance.
const DRIFT_WEIGHT: f32 = 0.02;

/// A move that loses this much winning chance has a weight of 1 in a ranker's loss.
const TELLING_LOSS: f32 = 0.005;

/// The weights of all layers. Each matrix has a row for each input, and then a row of biases.
#[derive(Clone)]
pub struct Model(pub [Matrix; 9]);

/// Sums of squared errors.
#[derive(Clone, Copy, Default)]
pub struct Errors {
    /// The part of the error in winning chance that all the examples of a lesson share.
    pub shared: f32,
    /// The rest of the error in winning chance. Only this part can lead to choosing the wrong move.
    pub misleading: f32,
    pub drift: f32,
    pub count: f32,
}

fn real(signal: Signal) -> f32 {
    f32::from(signal) * (1.0 / ONE as f32)
}

impl Model {
    pub fn zero() -> Model {
        Model(SHAPES.map(|(inputs, outputs)| Matrix::zeros((inputs + 1, outputs))))
    }

    /// Creates random weights. The output layers start at zero, so that the first games are a plain race.
    pub fn random(dice: &mut Random) -> Model {
        let mut model = Model::zero();
        for layer in model.0.iter_mut().filter(|layer| layer.ncols() > 2) {
            let spread = (3.0 / layer.nrows() as f32).sqrt();
            layer.map_inplace(|weight| *weight = spread * (dice.below(2001) as f32 / 1000.0 - 1.0));
        }
        model
    }

    /// Serialises the weights in the format that the evaluator's `Network::from_bytes` reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.0.iter().flatten();
        weights.flat_map(|weight| ((weight * WEIGHT_ONE as f32).round() as i16).to_le_bytes()).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Model> {
        let mut model = Model::zero();
        if bytes.len() != 2 * model.0.iter().map(Matrix::len).sum::<usize>() {
            return None;
        }
        for (weight, &pair) in model.0.iter_mut().flatten().zip(bytes.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(pair)) / WEIGHT_ONE as f32;
        }
        Some(model)
    }

    /// Returns the gradient of the loss for the evaluator's layers, and adds to `errors`. Errors that differ between
    /// the examples of a lesson get an extra weight of `contrast`.
    pub fn gradient(&self, lessons: &[&Lesson], contrast: f32, errors: &mut Errors) -> [Matrix; 5] {
        let batch = Batch::new(lessons);
        let [characterise, summarise, compare, weigh, conclude, ..] = &self.0;
        let traits = rectified(forward(characterise, &batch.pawns));
        let inputs = batch.pooled(&traits);
        let summaries = rectified(forward(summarise, &inputs));
        let views = forward(compare, &summaries);
        let of_rivals = batch.mean_of_rivals(&views.slice(s![.., COMPARISON..]).to_owned());
        let comparisons = rectified(of_rivals + views.slice(s![.., ..COMPARISON]));
        let opinions = rectified(forward(weigh, &comparisons));
        let by_outputs = batch.slopes(lessons, &forward(conclude, &opinions), contrast, errors);

        let by_opinions = where_active(backward(conclude, &by_outputs), &opinions);
        let by_comparisons = where_active(backward(weigh, &by_opinions), &comparisons);
        let mut by_views = Matrix::zeros(views.dim());
        by_views.slice_mut(s![.., ..COMPARISON]).assign(&by_comparisons);
        by_views.slice_mut(s![.., COMPARISON..]).assign(&batch.mean_of_rivals(&by_comparisons));
        let by_summaries = where_active(backward(compare, &by_views), &summaries);
        let by_pooled = by_summaries.dot(&summarise.slice(s![..3 * TRAITS, ..]).t());
        let by_traits = where_active(batch.unpooled(&by_pooled), &traits);
        [
            slope(&batch.pawns, &by_traits),
            slope(&inputs, &by_summaries),
            slope(&summaries, &by_views),
            slope(&comparisons, &by_opinions),
            slope(&opinions, &by_outputs),
        ]
    }

    /// Returns the gradient of a ranker's loss. The loss is the cross-entropy of picking the best move, with each other
    /// move weighted by how much worse it is.
    pub fn ranker_gradient(&self, layers: Range<usize>, rankings: &[&Ranking]) -> [Matrix; 2] {
        let (notice, conclude) = (&self.0[layers.start], &self.0[layers.start + 1]);
        let features: Vec<_> =
            rankings.iter().flat_map(|ranking| &ranking.features).map(|features| features.map(real)).collect();
        let features = Matrix::from(features);
        let hidden = rectified(forward(notice, &features));
        let mut by_scores = forward(conclude, &hidden);
        let mut rest = rows_mut::<1>(&mut by_scores).as_flattened_mut();
        for Ranking { losses, .. } in rankings {
            let scores = rest.split_off_mut(..losses.len()).expect("a score for each move");
            let best = losses.iter().position(|&loss| loss == 0.0).expect("the best loses nothing");
            let of_best = scores[best];
            for (score, loss) in scores.iter_mut().zip(losses) {
                *score = (loss / TELLING_LOSS).min(4.0) * (*score - of_best).min(20.0).exp();
            }
            let of_others: f32 = scores.iter().sum();
            scores[best] = -of_others;
            scores.iter_mut().for_each(|odds| *odds /= 1.0 + of_others);
        }
        let by_hidden = where_active(backward(conclude, &by_scores), &hidden);
        [slope(&features, &by_hidden), slope(&hidden, &by_scores)]
    }
}

fn forward(layer: &Matrix, inputs: &Matrix) -> Matrix {
    let (weights, bias) = layer.view().split_at(Axis(0), inputs.ncols());
    let mut outputs = bias.broadcast((inputs.nrows(), layer.ncols())).expect("one row of biases").to_owned();
    general_mat_mul(1.0, inputs, &weights, 1.0, &mut outputs);
    outputs
}

fn backward(layer: &Matrix, by_outputs: &Matrix) -> Matrix {
    by_outputs.dot(&layer.slice(s![..-1, ..]).t())
}

fn slope(inputs: &Matrix, by_outputs: &Matrix) -> Matrix {
    let mut slope = Matrix::zeros((inputs.ncols() + 1, by_outputs.ncols()));
    general_mat_mul(1.0, &inputs.t(), by_outputs, 0.0, &mut slope.slice_mut(s![..-1, ..]));
    slope.row_mut(inputs.ncols()).assign(&by_outputs.sum_axis(Axis(0)));
    slope
}

fn rectified(sums: Matrix) -> Matrix {
    sums.mapv_into(|sum| sum.clamp(0.0, CEILING))
}

fn where_active(mut slopes: Matrix, outputs: &Matrix) -> Matrix {
    slopes.zip_mut_with(outputs, |slope, &output| {
        // A unit that is saturated at the ceiling still passes a gradient that would lower it.
        let responds = (output > 0.0) & ((output < CEILING) | (*slope > 0.0));
        *slope = if responds { *slope } else { 0.0 };
    });
    slopes
}

/// Examples laid out as matrices, with a row for each pawn or for each seat.
struct Batch<'a> {
    pawns: Matrix,
    members: Vec<Member<'a>>,
    seats: usize,
}

struct Member<'a> {
    example: &'a Example,
    first_pawn: usize,
    seats: Range<usize>,
}

impl<'a> Batch<'a> {
    fn new(lessons: &[&'a Lesson]) -> Batch<'a> {
        let (mut features, mut members, mut seats) = (Vec::new(), Vec::new(), 0);
        for example in lessons.iter().copied().flatten() {
            let first_pawn = features.len() / PAWN_FEATURES;
            members.push(Member { example, first_pawn, seats: seats..seats + example.seats.len() });
            features.extend(example.pawns.as_flattened().iter().copied().map(real));
            seats += example.seats.len();
        }
        let pawns = Matrix::from_shape_vec((features.len() / PAWN_FEATURES, PAWN_FEATURES), features);
        Batch { pawns: pawns.expect("whole rows"), members, seats }
    }

    /// Calls `link` with a seat's row, one of its three pools, a pawn's row, and that pawn's weight in the pool.
    fn for_each_link(&self, mut link: impl FnMut(usize, usize, usize, f32)) {
        for Member { example, first_pawn, seats } in &self.members {
            for (seat, described) in seats.clone().zip(&example.seats) {
                link(seat, 0, first_pawn + described.rows().start, 1.0);
                link(seat, 1, first_pawn + usize::from(described.runner_up), 1.0);
                for row in described.rows() {
                    link(seat, 2, first_pawn + row, real(example.shares[row]));
                }
            }
        }
    }

    fn pooled(&self, traits: &Matrix) -> Matrix {
        let mut inputs = Matrix::zeros((self.seats, SEAT_INPUTS));
        let (rows, traits) = (rows_mut::<SEAT_INPUTS>(&mut inputs), rows::<TRAITS>(traits));
        for (row, seat) in rows.iter_mut().zip(self.members.iter().flat_map(|member| &member.example.seats)) {
            row[3 * TRAITS..].copy_from_slice(&seat.features.map(real));
        }
        self.for_each_link(|seat, pool, pawn, weight| add(&mut rows[seat][pool * TRAITS..], weight, &traits[pawn]));
        inputs
    }

    fn unpooled(&self, by_pooled: &Matrix) -> Matrix {
        let mut by_traits = Matrix::zeros((self.pawns.nrows(), TRAITS));
        let (pawns, seats) = (rows_mut::<TRAITS>(&mut by_traits), rows::<{ 3 * TRAITS }>(by_pooled));
        self.for_each_link(|seat, pool, pawn, weight| add(&mut pawns[pawn], weight, &seats[seat][pool * TRAITS..]));
        by_traits
    }

    /// Returns, for each seat, the mean of its rivals' rows. The operation is symmetric, so backpropagation uses it
    /// too.
    fn mean_of_rivals(&self, by_seat: &Matrix) -> Matrix {
        let mut means = Matrix::zeros(by_seat.dim());
        let (sums, by_seat) = (rows_mut::<COMPARISON>(&mut means), rows::<COMPARISON>(by_seat));
        for Member { seats, .. } in &self.members {
            for seat in seats.clone() {
                for rival in seats.clone().filter(|&rival| rival != seat) {
                    add(&mut sums[seat], 1.0 / (seats.len() - 1) as f32, &by_seat[rival]);
                }
            }
        }
        means
    }

    /// Returns the gradient of the loss with respect to the outputs. The loss is the cross-entropy of the chances, plus
    /// the squared error of the drift, plus the squares of the parts of both errors that differ within a lesson.
    fn slopes(&self, lessons: &[&Lesson], outputs: &Matrix, contrast: f32, errors: &mut Errors) -> Matrix {
        let mut slopes = Matrix::zeros(outputs.dim());
        let (by_seat, outputs) = (rows_mut::<2>(&mut slopes), rows::<2>(outputs));
        let mut rest = &self.members[..];
        for lesson in lessons {
            let members = rest.split_off(..lesson.len()).expect("a member for each example");
            let (mut shared, mut all_chances) = ([[0.0; 2]; 4], Vec::new());
            for Member { example, seats, .. } in members {
                let outputs = &outputs[seats.clone()];
                let chances = softmax(std::array::from_fn(|nth| outputs.get(nth).map_or(f32::MIN, |output| output[0])));
                all_chances.push(chances);
                for (nth, seat) in seats.clone().enumerate() {
                    by_seat[seat] = [chances[nth] - example.chances[nth], outputs[nth][1] - example.drift[nth]];
                    add(&mut shared[nth], 1.0 / members.len() as f32, &by_seat[seat]);
                }
            }
            for (Member { seats, .. }, chances) in members.iter().zip(all_chances) {
                let by_seat = &mut by_seat[seats.clone()];
                let unshared = |nth: usize, output: usize| by_seat[nth][output] - shared[nth][output];
                let weighted: f32 = (0..seats.len()).map(|nth| chances[nth] * unshared(nth, 0)).sum();
                for (([chance, drift], shared), likely) in by_seat.iter_mut().zip(shared).zip(chances) {
                    errors.shared += shared[0].powi(2);
                    errors.misleading += (*chance - shared[0]).powi(2);
                    errors.drift += drift.powi(2);
                    errors.count += 1.0;
                    *chance += contrast * 2.0 * likely * (*chance - shared[0] - weighted);
                    *drift = DRIFT_WEIGHT * (*drift + contrast * (*drift - shared[1]));
                }
            }
        }
        slopes
    }
}

fn rows<const WIDTH: usize>(matrix: &Matrix) -> &[[f32; WIDTH]] {
    matrix.as_slice().expect("it is stored row by row").as_chunks().0
}

fn rows_mut<const WIDTH: usize>(matrix: &mut Matrix) -> &mut [[f32; WIDTH]] {
    matrix.as_slice_mut().expect("it is stored row by row").as_chunks_mut().0
}

/// Adds `weight` times `values` to `sums`, up to the length of the shorter slice.
fn add(sums: &mut [f32], weight: f32, values: &[f32]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += weight * value;
    }
}
