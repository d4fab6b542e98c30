//! The evaluator. It estimates the log-odds that the side to move wins, as the value of the pieces plus a weighted sum
//! of `Term`s.

mod nearness;
mod survey;
mod terms;
mod worth;

pub use terms::{Quality, Weights};

use super::battle::{Battle, Blocking, Geometry, Unit};
use crate::strateq::rules::{Kind, Piece, Side, Squares, Stats, Strateq, Style};
use nearness::Nearness;
use terms::Term;
use worth::Worth;

/// An evaluation for the side to move, in thousandths of log-odds.
pub type Score = i32;

/// The largest magnitude of an evaluation, so that none is mistaken for the score of a won game.
pub const SCORE_LIMIT: Score = 100_000;

/// The highest price that a table can set.
const DEAREST: usize = *Stats::FIGURE.end() as usize;

pub fn score(log_odds: f32) -> Score {
    ((1000.0 * log_odds) as Score).clamp(-SCORE_LIMIT, SCORE_LIMIT)
}

/// Converts a score to the chance of winning, with a draw counted as half a win.
pub fn chance(score: Score) -> f32 {
    1.0 / (1.0 + (-score as f32 / 1000.0).exp())
}

type Terms = [f32; Term::COUNT];

/// The facts about a piece type that the evaluator needs most often.
#[derive(Clone, Copy)]
struct Role {
    /// Whether the type is a troop, which is any piece other than an Imperial or a building.
    is_troop: bool,
    /// Whether the type can only move forward.
    is_one_way: bool,
    /// Whether reaching the far row matters to the type, because it earns a bonus there or cannot move back.
    runs: bool,
    strength: u8,
    /// The bonus for reaching the far row, as a multiple of the average price.
    bonus: f32,
}

/// Evaluates the positions of one set of rules.
pub struct Evaluator {
    pub geometry: Geometry,
    worth: Worth,
    roles: [Role; Kind::COUNT],
    /// The highest [`Evaluator::profit`] among the types that a side can afford, indexed by its money.
    bargains: [f32; DEAREST + 1],
    /// The lowest price of a type that attacks along blockable lines and kills an undamaged Imperial with one attack.
    sniper_price: u16,
    /// The weights from [`Weights::terms`] for the side to move, then for the other side.
    weights: [Terms; 2],
}

impl Evaluator {
    pub fn tuned(rules: &Strateq) -> Evaluator {
        Evaluator::new(rules, Weights::tuned(rules))
    }

    pub fn new(rules: &Strateq, weights: &Weights) -> Evaluator {
        let geometry = Geometry::new(rules);
        let worth = Worth::new(&geometry, weights);
        let is_one_way = |kind| matches!(rules.stats(kind).moves.style(), Style::Lines { forward: true, .. });
        let roles = Kind::ALL.map(|kind| Role {
            is_troop: !kind.is_imperial() && !kind.is_building(),
            is_one_way: is_one_way(kind),
            runs: is_one_way(kind) || rules.stats(kind).bonus > 0,
            strength: rules.stats(kind).strength,
            bonus: f32::from(rules.stats(kind).bonus) * worth.coin,
        });
        let for_sale = || Kind::ALL.into_iter().filter(|&kind| rules.makers(kind).next().is_some());
        let price = |kind| u16::from(rules.stats(kind).price);
        let is_sniper = |&kind: &Kind| {
            geometry.blocking(kind) == Blocking::Shadows
                && rules.stats(kind).strength >= rules.stats(Kind::Emperor).armour
        };
        let sniper_price = for_sale().filter(is_sniper).map(price).min().unwrap_or(u16::MAX);
        let weights = [0, 1].map(|turn| weights.terms.map(|pair| pair[turn]));
        let mut evaluator = Evaluator { geometry, worth, roles, bargains: [0.0; _], sniper_price, weights };
        for kind in for_sale() {
            let profit = evaluator.profit(kind);
            for bargain in &mut evaluator.bargains[price(kind).into()..] {
                *bargain = bargain.max(profit);
            }
        }
        evaluator
    }

    pub fn rules(&self) -> &Strateq {
        &self.geometry.rules
    }

    pub fn score(&self, battle: &Battle) -> Score {
        let mut sums = [0.0; 4];
        for (((worth, terms), weights), sign) in self.survey(battle).iter().zip(&self.weights).zip([1.0, -1.0]) {
            sums[0] += sign * worth;
            // Four independent sums let the processor overlap the additions.
            for (nth, (term, weight)) in terms.iter().zip(weights).enumerate() {
                sums[nth % 4] += sign * term * weight;
            }
        }
        score(sums.iter().sum())
    }

    /// Returns the feature values of a position: the number that each weight is multiplied by in [`Evaluator::score`].
    pub fn figures(&self, battle: &Battle) -> Weights {
        let mut figures = Weights::ZERO;
        let sides = [(battle.to_move, 1.0), (!battle.to_move, -1.0)];
        for (turn, ((side, sign), (_, terms))) in sides.into_iter().zip(self.survey(battle)).enumerate() {
            for (pair, term) in figures.terms.iter_mut().zip(terms) {
                pair[turn] = sign * term;
            }
            for Unit { piece, .. } in battle.units(side) {
                let own = self.worth.figures(piece.kind, piece.armour);
                for (sum, own) in figures.qualities.as_flattened_mut().iter_mut().zip(own.as_flattened()) {
                    *sum += sign * own;
                }
            }
        }
        figures
    }

    #[inline]
    pub fn worth(&self, piece: Piece) -> f32 {
        self.worth.of(piece)
    }

    /// Returns the approximate value of an amount of money, in log-odds.
    #[inline]
    pub fn cash(&self, money: u16) -> f32 {
        f32::from(money) * self.worth.coin * (self.weights[0][Term::Money] + self.weights[0][Term::RootOfMoney] / 2.0)
    }

    /// Returns the value of a new piece of this type minus the value of the money that it costs.
    pub fn profit(&self, kind: Kind) -> f32 {
        let stats = self.rules().stats(kind);
        self.worth.of_type(kind, stats.armour) - self.cash(stats.price.into())
    }

    /// Returns the value that the side of `victim` loses through an attack of this `strength`.
    #[inline]
    pub fn blow(&self, battle: &Battle, strength: u8, victim: Piece) -> f32 {
        let left = Piece { armour: victim.armour.saturating_sub(strength), ..victim };
        let mut loss = self.worth.of(victim) - self.worth.of(left);
        if left.armour == 0 {
            loss += self.cash(self.rules().stats(victim.kind).bounty.into());
        }
        if victim.kind.is_imperial() {
            let reign = self.court(battle, victim.side).reign;
            let rest = (reign - self.worth.blows(victim.armour) + self.worth.blows(left.armour)).max(0.0);
            loss += self.weights[0][Term::Reign] * (reign - rest);
            loss += self.weights[0][Term::RootOfReign] * (reign.sqrt() - rest.sqrt());
            loss += self.weights[0][Term::BothImperials] * f32::from(left.armour == 0);
        }
        loss
    }

    /// Returns the value that `piece` would lose to the strongest enemy attack if it covered the squares `body`.
    #[inline]
    pub fn risk(&self, battle: &Battle, piece: Piece, body: Squares) -> f32 {
        match battle.hardest_attack(&self.geometry, !piece.side, body) {
            0 => 0.0,
            strength => self.blow(battle, strength, piece),
        }
    }

    /// Returns the mean nearness (0 to 1) of the pieces of `side` to the enemy Imperials, and the number of those
    /// pieces. Buildings are left out.
    pub fn advance(battle: &Battle, side: Side) -> (f32, f32) {
        let prey = Nearness::to_imperials(&battle.armies[!side]);
        let marchers = battle.units(side).iter().filter(|unit| !unit.piece.kind.is_building());
        let (sum, count) = marchers.fold((0.0, 0.0), |(sum, count), unit| (sum + prey.of(unit.piece.at), count + 1.0));
        (sum / f32::max(count, 1.0), count)
    }
}
