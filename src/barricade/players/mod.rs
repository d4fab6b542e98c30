//! The computer players.

mod review;

pub use review::review;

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
    const CHARACTERS: &'static [Character] = &[
        Character { name: "Dodo", style: "Dawdles, and gets home by accident" },
        Character { name: "Puppy", style: "Fetches every stone it can reach" },
        Character { name: "Hare", style: "Races one pawn and never looks back" },
        Character { name: "Mouse", style: "Hides from whatever could hit it" },
        Character { name: "Bull", style: "Hits first and thinks afterwards" },
        Character { name: "Sheep", style: "Keeps its flock together" },
        Character { name: "Badger", style: "Steady, with a little of everything" },
        Character { name: "Beaver", style: "Builds walls across your way" },
        Character { name: "Cheetah", style: "Takes risks to get there first" },
        Character { name: "Tortoise", style: "Slow, safe and hard to catch" },
        Character { name: "Wolf", style: "Hunts the pawn that has come far" },
        Character { name: "Spider", style: "Walls you in, then strolls home" },
        Character { name: "Fox", style: "Sly and sound, with no bad habits" },
        Character { name: "Owl", style: "Weighs your every reply" },
        Character { name: "Sphinx", style: "Sees several turns ahead" },
    ];

    fn built_in(_level: u8) -> Box<dyn Player<Barricade>> {
        Box::new(Runner)
    }
}
