//! The order in which the search tries actions.

use super::appraisal::{Appraisal, Score, score};
use super::battle::{Battle, PLACES, Squares};
use crate::strateq::rules::{Action, Kind, Piece, Side};

/// The most that an action's past can add to its promise, or take from it.
const HISTORY_LIMIT: Score = 600;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub action: Action,
    /// A guess at what it gains. The highest is tried first.
    pub promise: Score,
}

/// The untried actions of every node on the way down, in one stack, so that no node allocates.
pub struct MoveOrder {
    candidates: Vec<Candidate>,
    /// How each manoeuvre has fared elsewhere in the tree, by [`history_slot`].
    history: Vec<i16>,
}

impl MoveOrder {
    pub fn new() -> MoveOrder {
        MoveOrder { candidates: Vec::with_capacity(2048), history: vec![0; 2 * (PLACES + Kind::COUNT) * PLACES] }
    }

    /// Where the next node's candidates will begin.
    pub fn top(&self) -> usize {
        self.candidates.len()
    }

    pub fn add_fights(&mut self, appraisal: &Appraisal<'_>, battle: &Battle) {
        let (floor, reign) = (self.top(), appraisal.reign(&battle.armies[!battle.to_move]));
        battle.fights(&appraisal.geometry, battle.to_move, |attacker, target| {
            let action = Action::Fight { from: attacker.piece.at, target: target.piece.at };
            let strength = appraisal.geometry.rules.stats(attacker.piece.kind).strength;
            let promise = score(appraisal.blow(strength, target.piece, reign));
            // Attackers stay where they are, so of all blows at one target only the hardest matters.
            let is_at_same = |other: &&mut Candidate| matches!(other.action, Action::Fight { target: at, .. } if at == target.piece.at);
            match self.candidates[floor..].iter_mut().find(is_at_same) {
                Some(other) if other.promise >= promise => {}
                Some(other) => *other = Candidate { action, promise },
                None => self.candidates.push(Candidate { action, promise }),
            }
        });
    }

    /// Chips, flights from fire and threats come first, and steps into fire last.
    pub fn add_manoeuvres(&mut self, appraisal: &Appraisal<'_>, battle: &Battle) {
        let (side, geometry) = (battle.to_move, &appraisal.geometry);
        let enemy = &battle.armies[!side];
        let fire = enemy.units.iter().fold(Squares::NONE, |fire, unit| fire | unit.reach);
        let (prey, grip) = (enemy.covered - enemy.buildings, enemy.grip());
        let at_stake =
            |piece: Piece| if piece.kind.is_imperial() { 500 } else { 50 + score(appraisal.worth(piece)) / 2 };
        let mut add = |action, piece: Piece, stake: Score, mut promise: Score| {
            if fire.contains(piece.at) {
                promise -= stake;
            } else if grip.contains(piece.at) {
                promise += 100;
            }
            if geometry.open_reach(piece.kind, piece.at).meets(prey) {
                promise += if geometry.reach(piece.kind, Squares::of(piece.at), battle.occupied()).meets(prey) {
                    150
                } else {
                    0
                };
            }
            promise += Score::from(self.history[history_slot(side, action)]);
            self.candidates.push(Candidate { action, promise });
        };
        battle.moves(geometry, |unit, squares| {
            let stake = at_stake(unit.piece);
            let flight = if fire.meets(unit.body) { stake } else { 0 };
            for to in squares {
                let takings =
                    if battle.chips.contains(to) { score(appraisal.cash(geometry.pay(Squares::of(to)))) } else { 0 };
                add(Action::Move { from: unit.piece.at, to }, Piece { at: to, ..unit.piece }, stake, flight + takings);
            }
        });
        battle.builds(geometry, |kind, sites| {
            for (nth, at) in (0..).zip(sites) {
                let piece = geometry.rules.new_piece(side, kind, at);
                let profit = score(appraisal.worth(piece) - appraisal.cash(geometry.rules.stats(kind).price.into()));
                // The sites are much alike, and must not crowd out everything else.
                add(Action::Build { kind, at }, piece, at_stake(piece), profit - 20 * nth);
            }
        });
    }

    /// Takes the most promising candidate above `floor`. Most nodes need only a few, so sorting would not pay.
    pub fn take_best(&mut self, floor: usize) -> Option<Candidate> {
        let (n, _) = self.candidates[floor..].iter().enumerate().max_by_key(|(_, candidate)| candidate.promise)?;
        Some(self.candidates.swap_remove(floor + n))
    }

    pub fn drop_to(&mut self, floor: usize) {
        self.candidates.truncate(floor);
    }

    /// Moves an action's history by `change`, the less the nearer it is to the limit.
    pub fn note(&mut self, side: Side, action: Action, change: Score) {
        let history = &mut self.history[history_slot(side, action)];
        *history += (change - Score::from(*history) * change.abs() / HISTORY_LIMIT) as i16;
    }
}

fn history_slot(side: Side, action: Action) -> usize {
    let (first, second) = match action {
        Action::Move { from, to } | Action::Fight { from, target: to } => (from.index(), to.index()),
        Action::Build { kind, at } => (PLACES + kind.index(), at.index()),
    };
    (2 * first + side.index()) * PLACES + second
}
