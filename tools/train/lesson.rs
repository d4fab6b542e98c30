//! Training examples for the evaluator and for the move rankers.

use std::array;

use barricadewb::internals::barricade::players::evaluator::features::{PAWN_FEATURES, SeatDescription};
use barricadewb::internals::barricade::players::evaluator::network::DRIFT_UNIT;
use barricadewb::internals::barricade::players::evaluator::ranker::MoveFeatures;
use barricadewb::internals::barricade::players::evaluator::scale::Signal;
use barricadewb::internals::barricade::players::evaluator::{Evaluation, Evaluator};
use barricadewb::internals::barricade::rules::{Move, Position};
use barricadewb::internals::game::{Die, Random, Rules, Seat};

/// The most stone placements that are evaluated for one ranking.
const RANKED_FIELDS: usize = 48;

/// A group of examples: alternative positions that one roll could lead to.
pub type Lesson = Vec<Example>;

/// One position's features, and the target outputs for each seat.
pub struct Example {
    pub pawns: Vec<[Signal; PAWN_FEATURES]>,
    pub shares: Vec<Signal>,
    pub seats: Vec<SeatDescription>,
    pub chances: [f32; 4],
    pub drift: [f32; 4],
}

impl Example {
    /// Creates the example for an unfinished `position`, with `truth` as its target.
    pub fn new(evaluator: &mut Evaluator<'_>, position: &Position, truth: &Evaluation) -> Example {
        let work = evaluator.evaluate(position).work;
        let by_seat = |value: &dyn Fn(Seat) -> f32| {
            array::from_fn(|nth| evaluator.seats().get(nth).map_or(0.0, |&seat| value(seat)))
        };
        // A softmax never reaches 0, so a target of 0 would push the scores apart without limit.
        let possible = |seat| truth.chances[seat].max(0.0002);
        let total: f32 = evaluator.seats().iter().map(|&seat| possible(seat)).sum();
        let description = evaluator.description();
        Example {
            pawns: description.pawns().to_vec(),
            shares: description.shares().to_vec(),
            seats: description.seats().to_vec(),
            chances: by_seat(&|seat| possible(seat) / total),
            drift: by_seat(&|seat| (truth.forecast[seat] - work[seat]) / DRIFT_UNIT),
        }
    }
}

/// A training example for a ranker: each move's features, and how much worse than the best the evaluator finds it.
pub struct Ranking {
    pub features: Vec<MoveFeatures>,
    pub losses: Vec<f32>,
}

impl Ranking {
    fn new(features: Vec<MoveFeatures>, worths: &[f32]) -> Option<Ranking> {
        if worths.len() < 2 {
            return None;
        }
        let best = worths.iter().copied().reduce(f32::max)?;
        Some(Ranking { features, losses: worths.iter().map(|worth| best - worth).collect() })
    }

    /// Returns a ranking of the roll's pawn moves, and a ranking of the stone placements for one of them. Either is
    /// `None` if there is no choice to make.
    pub fn of_roll(
        evaluator: &mut Evaluator<'_>,
        position: &Position,
        die: Die,
        dice: &mut Random,
    ) -> [Option<Ranking>; 2] {
        let worth = |evaluator: &mut Evaluator<'_>, action: Move| {
            evaluator.evaluate(&evaluator.rules.after(position, Some(action))).worth(position.to_move, evaluator.haste)
        };
        let steps = evaluator.steps(position, die);
        let (steps, step_features) = (steps.moves.clone(), steps.features.clone());
        let (mut step_worths, mut of_fields) = (Vec::new(), None);
        for step in steps {
            let (ranker, with) = (&evaluator.network.field_ranker, evaluator.instructions);
            let endings = evaluator.endings(position, step, usize::MAX);
            let mut moves = Vec::new();
            let is_ranked = of_fields.is_none() && endings.moves.len() > 1;
            ranker.pick(endings, if is_ranked { RANKED_FIELDS / 2 } else { 4 }, f32::MAX, with, &mut moves);
            let features = is_ranked.then(|| {
                // Add random fields to the ranker's top choices, in case it missed the best one.
                let mut others: Vec<Move> =
                    endings.moves.iter().copied().filter(|other| !moves.contains(other)).collect();
                while moves.len() < RANKED_FIELDS && !others.is_empty() {
                    moves.push(others.swap_remove(dice.below(others.len())));
                }
                let place = |action| endings.moves.iter().position(|other| other == action).expect("it was listed");
                moves.iter().map(|action| endings.features[place(action)]).collect()
            });
            let worths: Vec<f32> = moves.into_iter().map(|action| worth(evaluator, action)).collect();
            step_worths.push(worths.iter().copied().fold(f32::MIN, f32::max));
            if let Some(features) = features {
                of_fields = Ranking::new(features, &worths);
            }
        }
        [Ranking::new(step_features, &step_worths), of_fields]
    }
}
