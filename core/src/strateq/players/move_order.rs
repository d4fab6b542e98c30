//! The order in which the search tries actions.

use super::battle::{Battle, Blocking, PLACES};
use super::evaluator::{Evaluator, Score, score};
use crate::strateq::rules::{Action, Kind, Piece, Side, Squares};

/// The most that the history heuristic can add to or subtract from an action's `promise`.
const HISTORY_LIMIT: Score = 600;

/// An action that the search has not tried yet.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub action: Action,
    /// An estimate of the action's gain. The candidate with the highest estimate is tried first.
    pub promise: Score,
}

/// The untried actions of every node on the current search path. They share one stack, so that no node allocates.
pub struct MoveOrder {
    candidates: Vec<Candidate>,
    /// The history heuristic: how well each action has done elsewhere in the tree, indexed by [`history_slot`].
    history: Vec<i16>,
}

impl MoveOrder {
    pub fn new() -> MoveOrder {
        MoveOrder { candidates: Vec::with_capacity(2048), history: vec![0; 2 * (PLACES + Kind::COUNT) * PLACES] }
    }

    /// Returns the stack index at which the next node's candidates will begin.
    pub fn top(&self) -> usize {
        self.candidates.len()
    }

    pub fn add_fights(&mut self, evaluator: &Evaluator, battle: &Battle) {
        let (floor, rules) = (self.top(), evaluator.rules());
        battle.threats(battle.to_move, |attacker, victim| {
            let blow = evaluator.blow(battle, rules.stats(attacker.kind).strength, victim);
            for lands in battle.landings(&evaluator.geometry, attacker, victim) {
                let action = Action::Fight { from: attacker.at, target: victim.at, lands };
                if lands != attacker.at {
                    let risk = evaluator.risk(battle, attacker, Squares::under(attacker.size, lands));
                    // The risk of advancing counts for less if the attacker is already under attack where it stands.
                    let relief = if risk > 0.0 { evaluator.risk(battle, attacker, attacker.body()) } else { 0.0 };
                    let gain = blow + evaluator.cash(rules.bonus(attacker, lands));
                    self.candidates.push(Candidate { action, promise: score(gain - (risk - relief / 2.0).max(0.0)) });
                    continue;
                }
                // Among the attacks on one target that leave the attacker in place, keep only the strongest.
                let candidate = Candidate { action, promise: score(blow) };
                let is_alike = |other: &&mut Candidate| {
                    matches!(other.action, Action::Fight { from, target, lands } if target == victim.at && from == lands)
                };
                match self.candidates[floor..].iter_mut().find(is_alike) {
                    Some(other) if other.promise >= candidate.promise => {}
                    Some(other) => *other = candidate,
                    None => self.candidates.push(candidate),
                }
            }
        });
    }

    /// Pushes the moves and purchases. Those that collect chips, escape an attack or make a threat rank highest, and
    /// those that walk into an attack rank lowest.
    pub fn add_manoeuvres(&mut self, evaluator: &Evaluator, battle: &Battle) {
        let (side, geometry, rules) = (battle.to_move, &evaluator.geometry, evaluator.rules());
        let (enemy, grip) = (&battle.armies[!side], battle.grip(geometry, !side));
        let in_sight_of_imperial = enemy.sights[0] | enemy.sights[1];
        let at_stake = |piece: Piece, body| {
            if enemy.fire.meets(body) { 30 + score(evaluator.risk(battle, piece, body)).min(1500) } else { 0 }
        };
        let mut add = |action, piece: Piece, mut promise: Score| {
            let (body, fire) = (piece.body(), geometry.open_fire(piece.kind, side, piece.at));
            promise -= at_stake(piece, body);
            if (grip - enemy.fire).meets(body) {
                promise += 100;
            }
            let blocking = geometry.blocking(piece.kind);
            if fire.meets(enemy.imperials) && (blocking == Blocking::Never || in_sight_of_imperial.meets(body)) {
                promise += 250;
            } else if blocking != Blocking::Shadows && fire.meets(enemy.covered - enemy.buildings) {
                promise += 60;
            }
            promise += Score::from(self.history[history_slot(side, action)]);
            self.candidates.push(Candidate { action, promise });
        };
        battle.moves(geometry, |unit, squares| {
            let flight = at_stake(unit.piece, unit.piece.body());
            for to in squares {
                let (moved, mut takings) = (Piece { at: to, ..unit.piece }, rules.bonus(unit.piece, to));
                for chip in battle.chips & moved.body() {
                    takings += battle.treasure.best(Squares::of(chip));
                }
                add(Action::Move { from: unit.piece.at, to }, moved, flight + score(evaluator.cash(takings)));
            }
        });
        battle.purchases(geometry, |kind, sites| {
            let profit = score(evaluator.profit(kind));
            for (nth, at) in (0..).zip(sites) {
                // The sites for one type are much alike, so each further site ranks lower to leave room for other
                // actions.
                add(Action::Build { kind, at }, rules.new_piece(side, kind, at), profit - 40 - 30 * nth);
            }
        });
    }

    /// Removes and returns the most promising candidate from index `floor` up. Most nodes try only a few, so a linear
    /// scan is cheaper than sorting.
    pub fn take_best(&mut self, floor: usize) -> Option<Candidate> {
        let (n, _) = self.candidates[floor..].iter().enumerate().max_by_key(|(_, candidate)| candidate.promise)?;
        Some(self.candidates.swap_remove(floor + n))
    }

    pub fn drop_to(&mut self, floor: usize) {
        self.candidates.truncate(floor);
    }

    /// Adds `change` to an action's history score. The change is damped as the score nears `HISTORY_LIMIT`.
    pub fn note(&mut self, side: Side, action: Action, change: Score) {
        let history = &mut self.history[history_slot(side, action)];
        *history += (change - Score::from(*history) * change.abs() / HISTORY_LIMIT) as i16;
    }
}

fn history_slot(side: Side, action: Action) -> usize {
    let (first, second) = match action {
        Action::Move { from, to } | Action::Fight { from, target: to, .. } => (from.index(), to.index()),
        Action::Build { kind, at } => (PLACES + kind.index(), at.index()),
    };
    (2 * first + side.index()) * PLACES + second
}
