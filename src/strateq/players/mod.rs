//! The computer players: one search, at six degrees of care.

mod appraisal;
mod move_order;
mod search;
#[cfg(test)]
mod tests;
mod transpositions;

use super::rules::{Action, Strateq};
use crate::game::{Character, Coach, Fault, Player, Question, Reply, Roster};
use appraisal::Score;

/// How hard a level tries.
#[derive(Clone, Copy)]
struct Effort {
    /// How many turns it looks ahead, at most.
    depth: u8,
    /// How many blows of an exchange it follows beyond that.
    blows: u8,
    /// The most work for one answer, in pieces and actions looked at. `None` is the top level's, which time replaces.
    work: Option<u64>,
    /// By how much it may overrate an action.
    whim: Score,
}

const EFFORTS: [Effort; Strateq::CHARACTERS.len()] = [
    Effort { depth: 1, blows: 0, work: Some(100_000), whim: 200 },
    Effort { depth: 1, blows: 0, work: Some(100_000), whim: 12 },
    Effort { depth: 1, blows: 2, work: Some(100_000), whim: 12 },
    Effort { depth: 3, blows: 4, work: Some(100_000), whim: 6 },
    Effort { depth: 32, blows: 6, work: Some(500_000), whim: 2 },
    Effort { depth: 32, blows: 6, work: None, whim: 0 },
];

impl Player<Strateq> for Effort {
    fn choose(&mut self, question: &Question<'_, Strateq>) -> Result<Reply<Action>, Fault> {
        search::best_action(question, *self).map(Reply::from).ok_or_else(|| Fault("has no move".into()))
    }
}

impl Roster for Strateq {
    const CHARACTERS: &'static [Character] = &[
        Character { name: "Recruit", rating: 680, style: "Wanders about and hits what he meets" },
        Character { name: "Corporal", rating: 1000, style: "Grabs and charges, heedless of danger" },
        Character { name: "Sergeant", rating: 1920, style: "Sees the blow that comes back" },
        Character { name: "Captain", rating: 2650, style: "Plans three turns ahead" },
        Character { name: "General", rating: 3100, style: "Lays traps, and sees through yours" },
        Character { name: "Marshal", rating: 3730, style: "Searches as deep as time allows" },
    ];

    fn built_in(level: u8) -> Box<dyn Player<Strateq>> {
        Box::new(EFFORTS[usize::from(level) - 1])
    }
}

impl Coach for Strateq {}
