//! The order in which the search tries actions.

use super::appraisal::{Appraisal, Score};
use crate::strateq::rules::{Action, Position, Side, Strateq};

const HISTORY_SLOTS: usize = 2048;
/// More than any gain and history together, so that fights come before manoeuvres.
const FIGHT_BONUS: Score = 1 << 24;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub action: Action,
    pub gain: Score,
    /// The highest is tried first.
    promise: Score,
}

/// Which actions are worth a place.
#[derive(Clone, Copy)]
pub enum Wanted {
    Fights,
    /// The fights, and the manoeuvres that gain more than `least_gain`. `first` is tried before all others.
    All {
        least_gain: Score,
        first: Option<Action>,
    },
}

/// The untried actions of every node on the way down, in one stack, so that no node allocates.
pub struct MoveOrder {
    candidates: Vec<Candidate>,
    /// How often each action has refuted another, by [`history_slot`].
    history: [[Score; HISTORY_SLOTS]; 2],
}

impl MoveOrder {
    pub fn new() -> MoveOrder {
        MoveOrder { candidates: Vec::with_capacity(4096), history: [[0; HISTORY_SLOTS]; 2] }
    }

    /// Where the next node's candidates will begin.
    pub fn top(&self) -> usize {
        self.candidates.len()
    }

    /// Adds a node's candidates, and returns how many actions it looked at.
    pub fn add(&mut self, rules: &Strateq, appraisal: &Appraisal<'_>, position: &Position, wanted: Wanted) -> usize {
        let first = if let Wanted::All { first, .. } = wanted { first } else { None };
        let mut count = 0;
        let mut add = |action, bonus: Score, least_gain| {
            count += 1;
            let gain = appraisal.gain(position, action);
            if gain > least_gain {
                let promise = if Some(action) == first { Score::MAX } else { gain + bonus };
                self.candidates.push(Candidate { action, gain, promise });
            }
        };
        rules.fights(position, |action| add(action, FIGHT_BONUS, Score::MIN));
        if let Wanted::All { least_gain, .. } = wanted {
            let history = &self.history[position.to_move];
            rules.manoeuvres(position, |action| add(action, history[history_slot(action)], least_gain));
        }
        count
    }

    /// Takes the most promising candidate above `floor`. Most nodes need only one or two, so sorting would not pay.
    pub fn take_best(&mut self, floor: usize) -> Option<Candidate> {
        let (n, _) = self.candidates[floor..].iter().enumerate().max_by_key(|(_, candidate)| candidate.promise)?;
        Some(self.candidates.swap_remove(floor + n))
    }

    pub fn drop_to(&mut self, floor: usize) {
        self.candidates.truncate(floor);
    }

    /// Remembers that an action refuted another, with `depth` turns to go.
    pub fn reward(&mut self, side: Side, action: Action, depth: u8) {
        let refutations = &mut self.history[side][history_slot(action)];
        *refutations = (*refutations + Score::from(depth).pow(2)).min(1 << 16);
    }
}

/// A few actions share each slot, which costs only a little of the order.
fn history_slot(action: Action) -> usize {
    let (first, second) = match action {
        Action::Move { from, to } | Action::Fight { from, target: to } => (from.index(), to.index()),
        Action::Build { kind, at } => (192 + kind.index(), at.index()),
    };
    (first * 197 + second) % HISTORY_SLOTS
}
