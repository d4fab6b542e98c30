//! Measures the luck of a roll, so that it can be subtracted from a game's result.
//!
//! The six rolls' luck sums to zero, however wrong the evaluator is. Subtracting it therefore leaves the mean result
//! unchanged, and removes much of the noise.

use barricadewb::internals::barricade::players::evaluator::{Breadth, Evaluation, Evaluator};
use barricadewb::internals::barricade::rules::Position;
use barricadewb::internals::game::{Die, PerSeat, Rules};

/// Returns each seat's chance after the best move for `die`, minus the mean of that chance over all six rolls.
pub fn luck(evaluator: &mut Evaluator<'_>, position: &Position, die: Die) -> PerSeat<f32> {
    let (rules, haste) = (evaluator.rules, evaluator.haste);
    let worth = |evaluation: &Evaluation| evaluation.worth(position.to_move, haste);
    let mut moves = Vec::new();
    let by_roll = Die::ALL.map(|die| {
        evaluator.shortlist(position, die, Breadth::NARROW, &mut moves);
        let evaluations = moves.iter().map(|&action| evaluator.evaluate(&rules.after(position, Some(action))));
        let best = evaluations.max_by(|a, b| worth(a).total_cmp(&worth(b)));
        best.unwrap_or_else(|| evaluator.evaluate(&rules.after(position, None)))
    });
    by_roll[die.index()].plus(-1.0, &Evaluation::mean(&by_roll)).chances
}
