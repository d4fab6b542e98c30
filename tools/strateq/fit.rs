//! Logistic regression by Newton's method.

use ndarray::{Array1, Array2, Axis};

/// The strength of the L2 penalty that keeps each weight near its previous value, as a number of samples.
const INERTIA: f64 = 100.0;

/// Adjusts `weights` so that the logistic function of `figures` times `weights` approximates `chances`. Returns the
/// mean squared error before and after.
pub fn fit(weights: &mut Array1<f32>, figures: &Array2<f32>, chances: &Array1<f32>) -> [f32; 2] {
    let predict = |weights: &Array1<f32>| figures.dot(weights).mapv(|sum| 1.0 / (1.0 + (-sum).exp()));
    let error = |weights: &Array1<f32>| (predict(weights) - chances).pow2().mean().unwrap_or_default();
    let (old, before) = (weights.clone(), error(weights));
    for _ in 0..4 {
        let predicted = predict(weights);
        let slope =
            figures.t().dot(&(chances - &predicted)).mapv(f64::from) + (&old - &*weights).mapv(f64::from) * INERTIA;
        let spread = figures * &predicted.mapv(|chance| (chance * (1.0 - chance)).max(0.01)).insert_axis(Axis(1));
        let curvature = figures.t().dot(&spread).mapv(f64::from) + Array2::<f64>::eye(weights.len()) * INERTIA;
        *weights += &solve(curvature, slope).mapv(|step| step as f32);
    }
    [before, error(weights)]
}

/// Solves a linear system by Gauss-Jordan elimination. The matrix is positive definite, so no pivoting is needed.
fn solve(mut matrix: Array2<f64>, mut right: Array1<f64>) -> Array1<f64> {
    for pivot in 0..right.len() {
        let (row, end) = (matrix.row(pivot).to_owned(), right[pivot]);
        for other in (0..right.len()).filter(|&other| other != pivot) {
            let factor = matrix[[other, pivot]] / row[pivot];
            matrix.row_mut(other).scaled_add(-factor, &row);
            right[other] -= factor * end;
        }
    }
    right / matrix.diag()
}
