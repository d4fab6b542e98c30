//! Plays games between two players for the tuner, and extracts the evaluator's features from their positions.

use barricadewb::internals::game::{Outcome, Question, Random, Rules};
use barricadewb::internals::strateq::players::Skill;
use barricadewb::internals::strateq::players::battle::Battle;
use barricadewb::internals::strateq::players::evaluator::{Evaluator, Score, Weights};
use barricadewb::internals::strateq::players::search::{Limits, Rated};
use barricadewb::internals::strateq::rules::{Position, Side, Strateq};
use ndarray::Array2;

/// When `play` is given `dice`, one action in this many is chosen at random, so that training sees bad positions too.
const BLUNDERS: usize = 30;

/// A player for one set of rules, with its own skill and weights.
pub struct Contender {
    pub skill: Skill,
    pub evaluator: Evaluator,
}

impl Contender {
    pub fn learner(rules: &Strateq, weights: &Weights, positions: u64) -> Contender {
        let limits = Limits::positions(positions);
        let skill = Skill { limits, noise: 20, carelessness: 0, is_loyal: false, resign_threshold: 5_000 };
        Contender { skill, evaluator: Evaluator::new(rules, weights) }
    }

    pub fn choose(&self, position: &Position, variety: u64) -> Option<Rated> {
        let rules = self.evaluator.rules();
        let question = Question { variety, ..Question::new(rules, position, ()) };
        self.skill.choose(&question, &self.evaluator, rules.actions(position))
    }
}

/// Plays one game. Returns each position with its search score, and Cyan's result: 1 for a win, 0.5 for a draw and 0
/// for a loss.
pub fn play(seed: u64, contenders: [&Contender; 2], mut dice: Option<&mut Random>) -> (Vec<(Position, Score)>, f32) {
    let rules = contenders[0].evaluator.rules();
    let (mut position, mut history) = (rules.start(seed), Vec::<(Position, Score)>::new());
    loop {
        let mover_loses = f32::from(position.to_move == Side::Purple);
        if let Some(outcome) = rules.outcome(&position) {
            return (history, if outcome == Outcome::Drawn { 0.5 } else { mover_loses });
        }
        let (contender, actions) = (contenders[position.to_move], rules.actions(&position));
        let blunder = dice.as_mut().and_then(|dice| actions.get(dice.below(BLUNDERS * actions.len())).copied());
        let best = contender.choose(&position, seed);
        let (score, threshold) = (best.map_or(0, |best| best.score), contender.skill.resign_threshold);
        // End the game early when both sides' scores agree that it is decided.
        if score < -threshold && history.last().is_some_and(|&(_, last)| last > threshold) {
            return (history, mover_loses);
        }
        let next = rules.after(&position, blunder.or(best.map(|best| best.action)));
        history.push((position, score));
        position = next;
    }
}

/// Returns the feature matrix, with a row for each position. It depends on `weights`, because attacks are measured by
/// the values of the pieces.
pub fn figures<'a>(rules: &Strateq, positions: impl Iterator<Item = &'a Position>, weights: &Weights) -> Array2<f32> {
    let (evaluator, columns) = (Evaluator::new(rules, weights), weights.clone().numbers().count());
    let mut figures = Vec::new();
    for position in positions {
        figures.extend(evaluator.figures(&Battle::new(&evaluator.geometry, position)).numbers().map(|figure| *figure));
    }
    Array2::from_shape_vec((figures.len() / columns, columns), figures).expect("every row is whole")
}
