//! The opponents, hints and game review. All use the same search, which the weaker opponents run with tighter limits
//! and deliberate errors.

pub mod battle;
mod contempt;
pub mod evaluator;
mod hints;
mod ladder;
mod move_order;
mod officer;
mod reasons;
mod review;
mod scramble;
pub mod search;
#[cfg(test)]
mod tests;
mod transpositions;

pub use officer::Skill;

use std::sync::atomic::AtomicBool;

use super::routine::Routine;
use super::rules::{Action, Strateq};
use crate::game::{
    Adjudicator, Character, Coach, Game, Hint, Level, Measure, Player, Question, Review, Roster, RoutineLoader,
};
use ladder::LADDER;
use officer::Officer;

impl Roster for Strateq {
    const CHARACTERS: &'static [Character] = &Character::all_of(&LADDER);

    const LOAD_ROUTINE: Option<RoutineLoader<Strateq>> =
        Some(|path, print| Ok(Box::new(Routine::load(path, print).map_err(|error| error.cause)?)));

    fn built_in(level: Level) -> Box<dyn Player<Strateq>> {
        Box::new(Officer::new(Skill::of(level), level == Strateq::top_level()))
    }
}

impl Coach for Strateq {
    const MEASURE: Measure = Measure { heading: "Forces, in Chips", unit: "Chips", counts_down: false };
    const ADJUDICATOR: Option<Adjudicator<Strateq>> = Some(review::adjudicate);

    fn hints(question: &Question<'_, Strateq>) -> Vec<Hint<Action>> {
        hints::hints(question)
    }

    fn cost(question: &Question<'_, Strateq>, action: Action, better: Action) -> f32 {
        review::cost(question, action, better)
    }

    fn review(game: &Game<Strateq>, withdrawn: &AtomicBool) -> Option<Review<Action>> {
        review::review(game, withdrawn)
    }
}
