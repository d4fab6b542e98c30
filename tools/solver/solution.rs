//! Solves a small two-player game exactly, by value iteration over all reachable positions.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use barricadewb::internals::barricade::players::evaluator::Fingerprint;
use barricadewb::internals::barricade::rules::{Barricade, Move, Position};
use barricadewb::internals::game::{Die, Rules};

/// The iteration ends when no chance changes by more than this.
const PRECISION: f32 = 1e-6;
const MOST_SWEEPS: usize = 3000;

/// Every reachable position of a game, with the winning chance of the seat to move under perfect play.
pub struct Solution {
    numbers: HashMap<Position, u32, BuildHasherDefault<Fingerprint>>,
    /// A chance for each position, in the order of their `numbers`.
    pub chances: Vec<f32>,
}

/// Returns every legal move for a roll, or a single `None` (a skip) if there is none.
pub fn all_moves(rules: &Barricade, position: &Position, die: Die) -> Vec<Option<Move>> {
    let mut moves = Vec::new();
    for step in rules.steps(position, die) {
        let fields = rules.stone_fields(position, step);
        moves.extend(fields.into_iter().map(|field| Some(step.with_stone(field))));
        moves.extend(fields.is_empty().then_some(Some(step)));
    }
    if moves.is_empty() { vec![None] } else { moves }
}

impl Solution {
    /// Returns `None` if the game has more than `most` positions.
    pub fn of(rules: &Barricade, most: usize) -> Option<Solution> {
        let mut positions = vec![rules.start(0)];
        let mut numbers: HashMap<_, _, _> = [(positions[0], 0)].into_iter().collect();
        // The successors of roll `r` in position `p` are `successors[ends[6p + r]..ends[6p + r + 1]]`.
        let (mut successors, mut ends) = (Vec::<u32>::new(), vec![0]);
        let mut next = 0;
        while let Some(&position) = positions.get(next) {
            for die in Die::ALL {
                let moves = if position.winner.is_some() { Vec::new() } else { all_moves(rules, &position, die) };
                for after in moves.into_iter().map(|action| rules.after(&position, action)) {
                    successors.push(*numbers.entry(after).or_insert_with(|| {
                        positions.push(after);
                        positions.len() as u32 - 1
                    }));
                }
                ends.push(successors.len() as u32);
            }
            if positions.len() > most {
                return None;
            }
            next += 1;
        }
        // In a finished game, the seat to move is the one that has lost.
        let mut chances: Vec<f32> =
            positions.iter().map(|position| if position.winner.is_some() { 0.0 } else { 0.5 }).collect();
        let open: Vec<usize> =
            (0..positions.len()).rev().filter(|&number| positions[number].winner.is_none()).collect();
        for _ in 0..MOST_SWEEPS {
            let mut largest_change = 0.0_f32;
            for &number in &open {
                let left_to_rival = |roll: &[u32]| {
                    let choices = &successors[roll[0] as usize..roll[1] as usize];
                    choices.iter().map(|&after| chances[after as usize]).fold(1.0, f32::min)
                };
                let chance = 1.0 - ends[6 * number..][..7].windows(2).map(left_to_rival).sum::<f32>() / 6.0;
                largest_change = largest_change.max((chance - chances[number]).abs());
                chances[number] = chance;
            }
            if largest_change < PRECISION {
                break;
            }
        }
        Some(Solution { numbers, chances })
    }

    /// Returns the winning chance of the seat to move, before it rolls.
    pub fn chance(&self, position: &Position) -> f32 {
        self.chances[self.numbers[position] as usize]
    }
}
