//! The computer players.

use super::rules::{Barricade, Move};
use crate::game::{Character, Fault, Player, Question, Roster};

/// Takes the step that ends nearest an exit.
struct Runner;

impl Player<Barricade> for Runner {
    fn choose(&mut self, question: &Question<'_, Barricade>) -> Result<Move, Fault> {
        let Question { rules, position, roll, .. } = *question;
        let distance = |to| rules.board().exits().ripples(rules.board().open()).position(|ring| ring.contains(to));
        let step = rules.steps(position, roll).min_by_key(|step| distance(step.to));
        let step = step.ok_or_else(|| Fault("has no move".into()))?;
        Ok(Move { stone: rules.stone_fields(position, step).first(), ..step })
    }
}

impl Roster for Barricade {
    const CHARACTERS: &'static [Character] = &[Character { name: "Runner", style: "Runs for the exit" }];

    fn built_in(_level: u8) -> Box<dyn Player<Barricade>> {
        Box::new(Runner)
    }
}
