//! Barricade's built-in opponents, and the hints and game reviews that use the same search.
//!
//! Every opponent values positions with the [`evaluator`], a small neural network trained by self-play. Levels 1 to 12
//! add a bias and noise to its evaluations, as set by their temperament. Levels 13 to 15 search with it.

pub mod evaluator;
mod hints;
mod impatience;
mod ladder;
mod review;
mod search;
mod temperament;
#[cfg(test)]
mod tests;
mod transpositions;

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub use ladder::wits;
pub use review::review;
pub use temperament::MoveEffects;

use super::rules::{Barricade, Move};
use crate::game::{
    Character, Coach, Fault, Game, Hint, Level, Measure, Player, Question, Reply, Review, Roster, Rules,
};
use evaluator::network::{GameKind, Network, Skill};
use evaluator::{BoardCache, Breadth, Evaluator};
use impatience::Impatience;
use ladder::{DEEPEST, LADDER, Mind};
use search::{Limits, Search};

/// The search budget for one move when no thinking time is given, in the units of [`Limits::effort`].
const EFFORT: usize = 400_000;

/// A search stops this long before nine tenths of its thinking time are over, so that the reply arrives in time.
const MARGIN: Duration = Duration::from_micros(300);

/// A built-in opponent of one level.
pub struct Computer {
    /// The index of this opponent in [`LADDER`].
    rung: usize,
    /// Overrides the level's skill factor from [`wits`], so that `tools/ladder.rs` can tune it.
    wits: Option<f32>,
    /// The evaluator's caches, kept from move to move.
    memory: Option<BoardCache>,
}

impl Computer {
    pub fn new(level: Level, wits: Option<f32>) -> Computer {
        Computer { rung: Barricade::rung(level), wits, memory: None }
    }
}

fn search<'a>(
    question: &Question<'a, Barricade>,
    skill: Skill,
    depth: usize,
    memory: &'a mut Option<BoardCache>,
) -> Search<'a> {
    let Question { rules, time, withdrawn, .. } = *question;
    let deadline = time.and_then(|time| Instant::now().checked_add((time - time / 10).saturating_sub(MARGIN)));
    let effort = if time.is_some() { usize::MAX } else { EFFORT };
    let network = Network::built_in(skill, GameKind::of(rules));
    Search::new(Evaluator::with_network(rules, network, memory), Limits { depth, effort, deadline, withdrawn })
}

fn winning_move(&Question { rules, position, roll, .. }: &Question<'_, Barricade>) -> Option<Move> {
    rules.steps(position, roll).find(|&step| rules.after(position, Some(step)).winner.is_some())
}

impl Player<Barricade> for Computer {
    fn choose(&mut self, question: &Question<'_, Barricade>) -> Result<Reply<Move>, Fault> {
        let Question { rules, position, roll, turns, .. } = *question;
        if let Some(action) = winning_move(question) {
            return Ok(Reply { chance: Some(1.0), ..action.into() });
        }
        let impatience = Impatience::after(turns, rules);
        let choice = match LADDER[self.rung].1 {
            Mind::Taste(temperament) => {
                let wits = self.wits.unwrap_or_else(|| wits(GameKind::of(rules))[self.rung]);
                let mut search = search(question, Skill::Amateur, 1, &mut self.memory);
                impatience.raise_progress(temperament.with_wits(wits)).favourite(&mut search, position, roll)
            }
            Mind::Foresight(depth) => {
                let mut search = search(question, Skill::Expert, depth, &mut self.memory);
                search.evaluator.haste = impatience.raise_haste(search.evaluator.haste);
                search.ranking(position, roll, Breadth::ROOT).first().map(|best| (best.action, best.evaluation))
            }
        };
        let (action, evaluation) = choice.ok_or_else(|| Fault("has no move".into()))?;
        Ok(Reply { chance: Some(evaluation.chances[position.to_move]), ..action.into() })
    }
}

impl Coach for Barricade {
    const MEASURE: Measure = Measure { heading: "The race home", unit: "Steps", counts_down: true };

    fn review(game: &Game<Barricade>, withdrawn: &AtomicBool) -> Option<Review<Move>> {
        review(game, withdrawn)
    }

    fn cost(question: &Question<'_, Barricade>, action: Move, better: Move) -> f32 {
        review::cost(question, action, better)
    }

    fn finishes(action: Move, begun: Move) -> bool {
        action.bare() == begun
    }

    fn hints_to_finish(question: &Question<'_, Barricade>, step: Move) -> Vec<Hint<Move>> {
        let mut memory = None;
        let mut search = search(question, Skill::Expert, DEEPEST, &mut memory);
        let fields = question.rules.stone_fields(question.position, step);
        let ranking = search.rank(question.position, fields.into_iter().map(|field| step.with_stone(field)).collect());
        let moves: Vec<Move> = ranking.into_iter().map(|rated| rated.action).collect();
        hints::explained(&mut search.evaluator, question.position, &moves)
    }

    fn hints(question: &Question<'_, Barricade>) -> Vec<Hint<Move>> {
        let mut memory = None;
        let mut search = search(question, Skill::Expert, DEEPEST, &mut memory);
        let every_step = Breadth { margin: f32::MAX, ..Breadth::ROOT };
        let ranking =
            search.ranking(question.position, question.roll, every_step).into_iter().map(|rated| rated.action);
        let moves: Vec<Move> = winning_move(question).into_iter().chain(ranking).collect();
        hints::explained(&mut search.evaluator, question.position, &moves)
    }
}

impl Roster for Barricade {
    const CHARACTERS: &'static [Character] = &Character::all_of(&LADDER);

    fn built_in(level: Level) -> Box<dyn Player<Barricade>> {
        Box::new(Computer::new(level, None))
    }
}
