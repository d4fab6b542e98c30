//! Computes the value of each [`Term`] for a position.

use super::nearness::Nearness;
use super::terms::Term;
use super::{DEAREST, Evaluator, Role, Terms};
use crate::strateq::players::battle::{Battle, Blocking, Unit};
use crate::strateq::rules::{Piece, Side, Size, Squares};

/// A piece counts towards the `Run` terms only when it is fewer than this many rows from the far row.
const START_OF_RUN: u8 = 9;

/// A summary of one side's Imperials.
#[derive(Clone, Copy)]
pub(super) struct Court {
    nearness: Nearness,
    /// The total number of average attacks that the Imperials can take.
    pub reign: f32,
    /// The lowest remaining armour among the Imperials.
    frailest: u8,
}

impl Evaluator {
    #[inline]
    pub(super) fn court(&self, battle: &Battle, side: Side) -> Court {
        let army = &battle.armies[side];
        let mut court = Court { nearness: Nearness::to_imperials(army), reign: 0.0, frailest: u8::MAX };
        for Unit { piece, .. } in battle.units_on(side, army.imperials) {
            court.reign += self.worth.blows(piece.armour);
            court.frailest = court.frailest.min(piece.armour);
        }
        court
    }

    /// Returns the total value of the pieces and the values of the terms, for the side to move and then for the other.
    #[inline]
    pub(super) fn survey(&self, battle: &Battle) -> [(f32, Terms); 2] {
        let courts = Side::BOTH.map(|side| self.court(battle, side));
        let sides = [battle.to_move, !battle.to_move];
        let mut surveys = sides.map(|side| {
            let mut terms = [0.0; Term::COUNT];
            let (worth, steps) = self.count_pieces(&mut terms, battle, side, &courts);
            self.count_dangers(&mut terms, battle, side, steps);
            self.count_blows(&mut terms, battle, side);
            self.count_money(&mut terms, battle, side, steps);
            terms[Term::Reign] = courts[side].reign;
            terms[Term::RootOfReign] = courts[side].reign.sqrt();
            terms[Term::BothImperials] = f32::from(battle.armies[side].dead_imperials == 0);
            terms[Term::Ground] = battle.armies[side].fire.size() as f32 / 32.0;
            (worth, terms)
        });
        surveys[0].1[Term::Tempo] = 1.0;
        // At this point `Share` holds the number of attacks that each side's troops can take. The loop makes it a
        // share.
        let stamina = surveys.each_ref().map(|(_, terms)| terms[Term::Share]);
        for (nth, (_, terms)) in surveys.iter_mut().enumerate() {
            terms[Term::Share] /= stamina[0] + stamina[1] + 4.0;
            terms[Term::ImperialHunt] *= f32::from(stamina[1 - nth] == 0.0);
        }
        surveys
    }

    /// Adds the terms that are sums over pieces. Returns the total value of the pieces, and the free squares that the
    /// troops can move onto.
    #[inline]
    fn count_pieces(&self, terms: &mut Terms, battle: &Battle, side: Side, courts: &[Court; 2]) -> (f32, Squares) {
        let (ours, theirs, occupied) = (courts[side], courts[!side], battle.occupied());
        let (free, grip) = (!occupied, battle.grip(&self.geometry, !side));
        let (mut total, mut steps, mut killers) = (0.0, Squares::NONE, 0_u64);
        let mut sums = [0.0; 7];
        for (number, &Unit { piece, ref scope, .. }) in battle.units(side).iter().enumerate() {
            let (worth, role) = (self.worth.of(piece), &self.roles[piece.kind.index()]);
            total += worth;
            if !role.is_troop {
                continue;
            }
            let (approach, guard) = (theirs.nearness.of(piece.at), ours.nearness.of(piece.at));
            let is_killer = role.strength >= theirs.frailest;
            // Nearness is centred on 0.5. Otherwise the tuner could not separate it from the value of the piece itself.
            let own = [
                self.worth.blows(piece.armour),
                approach - 0.5,
                (approach - 0.5) * worth,
                guard - 0.5,
                fourth_power(guard) * worth,
                scope.room * worth,
                f32::from(is_killer) * fourth_power(approach * approach),
            ];
            sums = std::array::from_fn(|nth| sums[nth] + own[nth]);
            killers |= u64::from(is_killer) << number;
            if piece.size != Size::One {
                steps |= scope.steps.covered_by(piece.size);
            } else if !grip.contains(piece.at) {
                steps |= scope.steps;
            }
            if role.runs && piece.rows_to_go() < START_OF_RUN {
                self.count_run(terms, piece, role, occupied);
            }
        }
        use Term::{Approach, ApproachAndWorth, Bodyguard, Guard, Mobility, Share, Siege};
        for (term, sum) in [Share, Approach, ApproachAndWorth, Guard, Bodyguard, Mobility, Siege].into_iter().zip(sums)
        {
            terms[term] = sum;
        }
        if killers != 0 || battle.armies[side].money >= self.sniper_price {
            self.count_aims(terms, battle, side, killers);
        }
        for Unit { piece, .. } in battle.units_on(side, battle.armies[side].imperials) {
            terms[Term::ImperialHunt] += theirs.nearness.of(piece.at);
            terms[Term::Couple] = fourth_power(ours.nearness.of_pair(piece.at));
        }
        terms[Term::Couple] *= f32::from(battle.armies[side].dead_imperials == 0);
        (total, steps & free)
    }

    #[inline]
    fn count_run(&self, terms: &mut Terms, piece: Piece, role: &Role, occupied: Squares) {
        let rows = piece.rows_to_go();
        if rows == 0 {
            terms[Term::Stranded] += f32::from(role.is_one_way) * self.worth.of(piece);
            return;
        }
        let progress = f32::from(START_OF_RUN - rows) * (1.0 / START_OF_RUN as f32);
        let long_run = progress * progress * progress * role.bonus;
        terms[Term::Run] += progress * role.bonus / 4.0;
        terms[Term::LongRun] += long_run;
        terms[Term::FreeRun] += f32::from(!self.geometry.ahead(piece).meets(occupied)) * long_run;
    }

    /// Adds the terms for threats against the enemy Imperials. `killers` has a bit for each unit of `side` that is
    /// strong enough to kill one with a single attack.
    fn count_aims(&self, terms: &mut Terms, battle: &Battle, side: Side, killers: u64) {
        let (geometry, occupied) = (&self.geometry, battle.occupied());
        let (army, enemy) = (&battle.armies[side], &battle.armies[!side]);
        let mut has_sniper = army.money >= self.sniper_price && !army.makers.is_empty();
        let mut prey = [None; 2];
        for (nth, Unit { piece, .. }) in battle.units_on(!side, enemy.imperials).take(2).enumerate() {
            prey[nth] = Some((*piece, enemy.sights[nth] - occupied));
        }
        let (mut is_aimed_at, mut left) = ([false; 2], killers);
        while let Some(unit) = battle.units(side).get(left.trailing_zeros() as usize) {
            left &= left - 1;
            let (kind, blocking) = (unit.piece.kind, geometry.blocking(unit.piece.kind));
            has_sniper |= blocking == Blocking::Shadows;
            let reach = unit.destinations(!occupied).covered_by(unit.piece.size);
            let stands = prey.map(|prey| match prey {
                Some((imperial, sight)) if self.roles[kind.index()].strength >= imperial.armour => {
                    // By symmetry, a piece can attack the Imperial from the squares that an enemy piece of the
                    // same type could attack from the Imperial's square.
                    let stands = reach & geometry.open_fire(kind, !side, imperial.at);
                    if blocking == Blocking::Never { stands } else { stands & sight }
                }
                _ => Squares::NONE,
            });
            for (is_aimed_at, stands) in is_aimed_at.iter_mut().zip(stands) {
                *is_aimed_at |= !stands.is_empty();
            }
            terms[Term::Fork] = terms[Term::Fork].max(f32::from(stands[0].meets(stands[1])));
        }
        // A threat counts double when the enemy has only one Imperial left.
        let weight = 1.0 + f32::from(battle.armies[!side].dead_imperials);
        terms[Term::Aim] = weight * is_aimed_at.map(f32::from).iter().sum::<f32>();
        if has_sniper {
            let open = prey.iter().flatten().map(|(_, sight)| (sight.size() as f32).sqrt() / 4.0);
            terms[Term::OpenLines] = weight * open.sum::<f32>();
        }
    }

    /// Adds the terms for the pieces of `side` that are held or under attack, and for its Imperials' safe moves.
    /// `steps` holds the squares that its troops can move onto.
    #[inline]
    fn count_dangers(&self, terms: &mut Terms, battle: &Battle, side: Side, steps: Squares) {
        let (army, enemy, grip) = (&battle.armies[side], &battle.armies[!side], battle.grip(&self.geometry, !side));
        let safe = !battle.occupied() - enemy.fire;
        for unit @ &Unit { piece, scope, .. } in
            battle.units_on(side, ((enemy.fire | grip) - army.buildings) | army.imperials)
        {
            let is_held = piece.size == Size::One && grip.contains(piece.at);
            let exits = if is_held { Squares::NONE } else { unit.destinations(safe).covered_by(piece.size) & safe };
            if piece.kind.is_imperial() {
                terms[Term::ImperialRoom] += (exits.size() as f32).sqrt() / 4.0;
                continue;
            }
            if exits.is_empty() && enemy.fire.meets(piece.body()) {
                terms[Term::Trapped] += self.worth.of(piece);
            }
            if is_held {
                terms[if scope.fire.meets(enemy.covered) { Term::Held } else { Term::Pinned }] += self.worth.of(piece);
            }
        }
        if !grip.is_empty() {
            terms[Term::Lunges] = ((steps - enemy.fire) & grip).size() as f32 / 4.0;
        }
    }

    #[inline]
    fn count_blows(&self, terms: &mut Terms, battle: &Battle, side: Side) {
        let (enemy, mut best_victim) = (&battle.armies[!side], None);
        battle.threats(side, |attacker, victim| {
            let strength = self.roles[attacker.kind.index()].strength;
            let (blow, kills) = (self.blow(battle, strength, victim), strength >= victim.armour);
            if best_victim != Some(victim.at) {
                terms[Term::SecondBlow] = terms[Term::SecondBlow].max(blow.min(terms[Term::Blow]));
            }
            if blow > terms[Term::Blow] {
                terms[Term::Blow] = blow;
                best_victim = Some(victim.at);
            }
            let mut raise = |term: Term, figure: f32| terms[term] = terms[term].max(figure);
            if victim.kind.is_imperial() {
                raise(Term::BlowAtImperial, blow);
                raise(Term::DeadlyBlow, f32::from(kills));
                raise(Term::WinningBlow, f32::from(kills && enemy.dead_imperials > 0));
            }
            let exposed = if kills && self.rules().variant.advancing { victim.body() } else { attacker.body() };
            if !enemy.fire.meets(exposed) {
                raise(Term::SafeBlow, blow);
                raise(Term::NetBlow, blow);
            } else if blow > terms[Term::NetBlow] {
                terms[Term::NetBlow] = terms[Term::NetBlow].max(blow - self.risk(battle, attacker, exposed));
            }
        });
    }

    #[inline]
    fn count_money(&self, terms: &mut Terms, battle: &Battle, side: Side, steps: Squares) {
        let army = &battle.armies[side];
        if army.makers.is_empty() {
            return;
        }
        let in_prices = |money: u16| f32::from(money) * self.worth.coin;
        // Money is capped, because a side buys only one piece a turn and would never get to spend a fortune.
        terms[Term::Money] = in_prices(army.money).min(4.0);
        terms[Term::RootOfMoney] = in_prices(army.money).sqrt().min(4.0);
        if (army.makers.spread() - battle.occupied() - battle.chips).is_empty() {
            terms[Term::NoSite] = in_prices(army.money).min(1.0);
        } else {
            terms[Term::Bargain] = self.bargains[usize::from(army.money).min(DEAREST)];
        }
        if !battle.chips.is_empty() {
            terms[Term::BestChip] = in_prices(battle.treasure.best(battle.chips & steps));
            terms[Term::ChipsInReach] = in_prices(battle.treasure.total(battle.chips & steps));
            terms[Term::ChipsNearby] = in_prices(battle.treasure.total(battle.chips & (steps.spread() - steps)));
        }
    }
}

#[inline]
fn fourth_power(number: f32) -> f32 {
    (number * number) * (number * number)
}
