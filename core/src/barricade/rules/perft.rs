//! Perft: counts the possible sequences of turns, to check the rules against another implementation.

use std::hint::black_box;

use super::{Barricade, Move, Position};
use crate::game::Rules;

/// Returns the number of ways to play `depth` turns. A skipped turn counts as one way, and a won game counts once.
pub fn perft(rules: &Barricade, position: &Position, depth: u32) -> u64 {
    if depth == 0 || position.winner.is_some() {
        return 1;
    }
    // The last turn's moves are applied, not just counted, so that the running time measures the speed of making moves.
    let count = |next: &Position| {
        let next = black_box(next);
        if depth == 1 { 1 } else { perft(rules, next, depth - 1) }
    };
    let mut total = 0;
    let mut can_move = [false; 6];
    for from in rules.origins(position, position.to_move) {
        for (roll, targets) in rules.targets_by_roll(position, position.to_move, from).into_iter().enumerate() {
            can_move[roll] |= !targets.is_empty();
            for to in targets {
                let step = Move::step(from, to);
                let mut next = rules.after(position, Some(step));
                let fields = rules.stone_fields(position, step);
                if fields.is_empty() {
                    total += count(&next);
                }
                // These moves differ only in where the stone goes, so the pawn is moved once for all of them.
                for field in fields {
                    next.stones.insert(field);
                    total += count(&next);
                    next.stones.remove(field);
                }
            }
        }
    }
    total + can_move.into_iter().filter(|can| !can).map(|_| count(&rules.after(position, None))).sum::<u64>()
}
