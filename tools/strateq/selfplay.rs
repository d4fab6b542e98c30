//! Games between two minds, and what the appraisal sees in them.

use barricadewb::internals::game::{Outcome, Question, Random, Rules};
use barricadewb::internals::strateq::players::appraisal::{Appraisal, Score, Weights};
use barricadewb::internals::strateq::players::battle::Battle;
use barricadewb::internals::strateq::players::search::Limits;
use barricadewb::internals::strateq::players::{Mind, Officer};
use barricadewb::internals::strateq::rules::{Position, Side, Strateq};
use ndarray::Array2;

/// Where there are `dice`, one action in so many is chosen at random, so that bad positions are seen too.
const BLUNDERS: usize = 40;

pub fn learner(positions: u64) -> Mind {
    Mind { limits: Limits::positions(positions), whim: 20, carelessness: 0, is_loyal: false, despair: 5_000 }
}

/// Each position of a game with its score, and Red's share of the point.
pub fn play(
    rules: &Strateq,
    seed: u64,
    officers: [&Officer<'_>; 2],
    mut dice: Option<&mut Random>,
) -> (Vec<(Position, Score)>, f32) {
    let (mut position, mut history) = (rules.start(seed), Vec::<(Position, Score)>::new());
    loop {
        if let Some(outcome) = rules.outcome(&position) {
            return (history, if outcome == Outcome::Drawn { 0.5 } else { f32::from(position.to_move == Side::Blue) });
        }
        let (officer, actions) = (officers[position.to_move], rules.actions(&position));
        let blunder = dice.as_mut().and_then(|dice| actions.get(dice.below(BLUNDERS * actions.len())).copied());
        let best = officer.choose_among(&Question::new(rules, &position, ()), actions);
        let next = rules.after(&position, blunder.or(best.map(|best| best.action)));
        let score = best.map_or(0, |best| best.score);
        // Both sides agree that it is over.
        if score < -officer.mind.despair && history.last().is_some_and(|&(_, last)| last > officer.mind.despair) {
            return (history, f32::from(position.to_move == Side::Blue));
        }
        history.push((position, score));
        position = next;
    }
}

/// A row for each position. Blows count by the pieces' worth, so the figures depend on the weights too.
pub fn figures<'a>(rules: &Strateq, positions: impl Iterator<Item = &'a Position>, weights: &Weights) -> Array2<f32> {
    let columns = weights.clone().numbers().count();
    let mut figures = Vec::new();
    for position in positions {
        let appraisal = Appraisal::new(rules, position, weights);
        figures.extend(appraisal.figures(&Battle::new(&appraisal.geometry, position)).numbers().map(|figure| *figure));
    }
    Array2::from_shape_vec((figures.len() / columns, columns), figures).expect("every row is whole")
}
