//! What a position is worth: the log-odds that the side to move wins, as a weighted sum of [`Term`]s.

mod imperials;
mod terms;
mod worth;

pub use terms::{Quality, Weights};

use super::battle::{Army, Battle, Geometry, Squares, Unit};
use crate::strateq::rules::{Piece, Position, Side, Size, Strateq};
use imperials::{ImperialDistances, nearness};
use terms::Term;
use worth::Worth;

/// For the side to move, in thousandths of log-odds.
pub type Score = i32;

/// No appraisal goes beyond this, so none is taken for a won game.
pub const SCORE_LIMIT: Score = 100_000;

pub fn score(log_odds: f32) -> Score {
    ((1000.0 * log_odds) as Score).clamp(-SCORE_LIMIT, SCORE_LIMIT)
}

/// The chance of winning, with a draw counted as half.
pub fn chance(score: Score) -> f32 {
    1.0 / (1.0 + (-score as f32 / 1000.0).exp())
}

type Terms = [f32; Term::COUNT];

/// What one look at an army shows.
#[derive(Clone, Copy)]
struct Survey {
    worth: f32,
    /// The squares under its fire.
    fire: Squares,
    grip: Squares,
    imperials: ImperialDistances,
    reign: f32,
    /// The blows that its troops can take together.
    stamina: f32,
}

pub struct Appraisal<'a> {
    pub geometry: Geometry<'a>,
    worth: Worth,
    weights: &'a Weights,
    /// [`Weights::terms`] for the side to move, and for the other.
    by_turn: [Terms; 2],
}

impl<'a> Appraisal<'a> {
    pub fn new(rules: &'a Strateq, position: &Position, weights: &'a Weights) -> Self {
        let geometry = Geometry::new(rules, position);
        let by_turn = [0, 1].map(|turn| weights.terms.map(|pair| pair[turn]));
        Appraisal { worth: Worth::new(&geometry, weights), geometry, weights, by_turn }
    }

    pub fn score(&self, battle: &Battle) -> Score {
        let (mover, waiter) = (battle.to_move, !battle.to_move);
        let surveys = battle.armies.each_ref().map(|army| self.survey(army));
        let weighed = |side, weights: &Terms| {
            // Four sums side by side need not wait for each other.
            let mut sums = [surveys[side as usize].worth, 0.0, 0.0, 0.0];
            for (nth, (term, weight)) in self.terms(battle, side, &surveys).iter().zip(weights).enumerate() {
                sums[nth % 4] += term * weight;
            }
            sums.iter().sum::<f32>()
        };
        score(weighed(mover, &self.by_turn[0]) - weighed(waiter, &self.by_turn[1]))
    }

    /// What each weight is multiplied by in [`Appraisal::score`].
    pub fn figures(&self, battle: &Battle) -> Weights {
        let surveys = battle.armies.each_ref().map(|army| self.survey(army));
        let mut figures = Weights::ZERO;
        for (turn, (side, sign)) in [(battle.to_move, 1.0), (!battle.to_move, -1.0)].into_iter().enumerate() {
            for (pair, term) in figures.terms.iter_mut().zip(self.terms(battle, side, &surveys)) {
                pair[turn] = sign * term;
            }
            for Unit { piece, .. } in &battle.armies[side].units {
                let own = self.worth.figures(piece.kind, piece.armour);
                figures
                    .qualities
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(own.as_flattened())
                    .for_each(|(sum, own)| *sum += sign * own);
            }
        }
        figures
    }

    pub fn worth(&self, piece: Piece) -> f32 {
        self.worth.of(piece)
    }

    /// Roughly what so much money is worth.
    pub fn cash(&self, money: u16) -> f32 {
        let [money_weight, root_weight] = [Term::Money, Term::RootOfMoney].map(|term| self.weights.terms[term][0]);
        f32::from(money) * self.worth.coin * (money_weight + root_weight / 2.0)
    }

    /// The blows that an army's Imperials can take together.
    pub fn reign(&self, army: &Army) -> f32 {
        let imperials = army.units.iter().filter(|unit| unit.piece.kind.is_imperial());
        imperials.map(|unit| self.worth.blows(unit.piece.armour)).sum()
    }

    /// What a blow of this `strength` takes from the side of the `victim`, whose Imperials have this `reign`.
    pub fn blow(&self, strength: u8, victim: Piece, reign: f32) -> f32 {
        let rules = self.geometry.rules;
        let left = Piece { armour: victim.armour.saturating_sub(strength), ..victim };
        let mut loss = self.worth.of(victim) - self.worth.of(left);
        if left.armour == 0 {
            loss += self.cash(rules.stats(victim.kind).bounty.into());
        }
        if victim.kind.is_imperial() {
            let rest = (reign - self.worth.blows(victim.armour) + self.worth.blows(left.armour)).max(0.0);
            loss += self.weights.terms[Term::Reign][0] * (reign - rest);
            loss += self.weights.terms[Term::RootOfReign][0] * (reign.sqrt() - rest.sqrt());
        }
        loss
    }

    /// By how much the pieces that `side` can move are nearer to the enemy's Imperials than `front`, in all. Nearness
    /// runs from 0 to 1.
    pub fn advance(battle: &Battle, side: Side, front: f32) -> f32 {
        let prey = ImperialDistances::of(&battle.armies[!side]);
        battle.armies[side].marchers().map(|unit| nearness(prey.way(unit.piece.at)) - front).sum()
    }

    fn survey(&self, army: &Army) -> Survey {
        let mut survey = Survey {
            worth: 0.0,
            fire: Squares::NONE,
            grip: army.grip(),
            imperials: ImperialDistances::of(army),
            reign: 0.0,
            stamina: 0.0,
        };
        for &Unit { piece, reach, .. } in &army.units {
            survey.worth += self.worth.of(piece);
            if self.geometry.rules.stats(piece.kind).strength > 0 {
                survey.fire |= reach;
            }
            if piece.kind.is_imperial() {
                survey.reign += self.worth.blows(piece.armour);
            } else if !piece.kind.is_building() {
                survey.stamina += self.worth.blows(piece.armour);
            }
        }
        survey
    }

    fn terms(&self, battle: &Battle, side: Side, surveys: &[Survey; 2]) -> Terms {
        let (army, enemy, ours, theirs) =
            (&battle.armies[side], &battle.armies[!side], &surveys[side], &surveys[!side]);
        let mut terms = [0.0; Term::COUNT];
        terms[Term::Tempo] = f32::from(side == battle.to_move);
        terms[Term::Share] = ours.stamina / (ours.stamina + theirs.stamina + 4.0);
        terms[Term::Reign] = ours.reign;
        terms[Term::RootOfReign] = ours.reign.sqrt();
        terms[Term::BothImperials] = f32::from(army.dead_imperials == 0);
        terms[Term::Ground] = ours.fire.size() as f32 / 32.0;
        let steps = self.count_pieces(&mut terms, battle, side, surveys);
        terms[Term::Lunges] = ((steps - theirs.fire) & theirs.grip).size() as f32 / 4.0;
        if ours.fire.meets(enemy.covered) {
            self.count_blows(&mut terms, battle, side, surveys);
        }
        if army.buildings != Squares::NONE {
            let in_prices = |money: u16| f32::from(money) * self.worth.coin;
            let (pay, chips) = (|chips| in_prices(self.geometry.pay(chips)), battle.chips & steps);
            // Nobody lives to spend a fortune, one piece a turn.
            let money = in_prices(army.money);
            terms[Term::Money] = money.min(4.0);
            terms[Term::RootOfMoney] = money.sqrt().min(4.0);
            terms[Term::BestChip] = chips.map(|chip| pay(Squares::of(chip))).fold(0.0, f32::max);
            terms[Term::ChipsInReach] = pay(chips);
        }
        terms
    }

    /// The terms that are sums over pieces. Returns the squares to which its troops can move.
    fn count_pieces(&self, terms: &mut Terms, battle: &Battle, side: Side, surveys: &[Survey; 2]) -> Squares {
        let (ours, theirs, free) = (&surveys[side], &surveys[!side], !battle.occupied());
        let (safe, danger, mut steps) = (free - theirs.fire, theirs.fire | theirs.grip, Squares::NONE);
        for Unit { piece, body, reach, .. } in battle.armies[side].marchers() {
            let is_in_danger = danger.meets(*body);
            let is_held = is_in_danger && piece.size == Size::One && theirs.grip.meets(*body);
            let exits = || if is_held { Squares::NONE } else { *reach & safe };
            let approach = nearness(theirs.imperials.way(piece.at));
            if piece.kind.is_imperial() {
                terms[Term::ImperialRoom] += (exits().size() as f32).sqrt() / 4.0;
                terms[Term::ImperialHunt] += if theirs.stamina > 0.0 { 0.0 } else { approach };
                continue;
            }
            let worth = self.worth.of(*piece);
            if is_in_danger && theirs.fire.meets(*body) && exits() == Squares::NONE {
                terms[Term::Trapped] += worth;
            }
            if is_held {
                terms[if reach.meets(battle.armies[!side].covered) { Term::Held } else { Term::Pinned }] += worth;
            } else {
                steps |= *reach;
            }
            // Measured from the usual, or the tuner could not tell these from the worth itself.
            terms[Term::ApproachAndWorth] += (approach - 0.5) * worth;
            terms[Term::Approach] += approach - 0.5;
            terms[Term::Guard] += nearness(ours.imperials.way(piece.at)) - 0.5;
        }
        steps & free
    }

    fn count_blows(&self, terms: &mut Terms, battle: &Battle, side: Side, surveys: &[Survey; 2]) {
        let (ours, theirs, enemy) = (&surveys[side], &surveys[!side], &battle.armies[!side]);
        for target in enemy.units.iter().filter(|target| ours.fire.meets(target.body)) {
            let (mut hardest, mut hardest_safe) = (0, 0);
            for attacker in battle.armies[side].units.iter().filter(|attacker| attacker.reach.meets(target.body)) {
                let strength = self.geometry.rules.stats(attacker.piece.kind).strength;
                hardest = hardest.max(strength);
                hardest_safe = hardest_safe.max(if theirs.fire.meets(attacker.body) { 0 } else { strength });
            }
            let (victim, blow) = (target.piece, self.blow(hardest, target.piece, theirs.reign));
            let lesser = blow.min(terms[Term::Blow]);
            let mut raise = |term: Term, figure: f32| terms[term] = terms[term].max(figure);
            raise(Term::Blow, blow);
            raise(Term::SecondBlow, lesser);
            if hardest_safe > 0 {
                raise(Term::SafeBlow, self.blow(hardest_safe, victim, theirs.reign));
            }
            if victim.kind.is_imperial() {
                raise(Term::BlowAtImperial, blow);
                raise(Term::WinningBlow, f32::from(enemy.dead_imperials > 0 && hardest >= victim.armour));
            }
        }
    }
}
