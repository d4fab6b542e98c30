//! A built-in player. The weaker ones err as people do: they look less far, misjudge, and overlook enemies.

use super::appraisal::{Score, Weights, chance};
use super::battle::{Battle, Geometry, Unit};
use super::ladder::LADDER;
use super::search::{Limits, Rated, Search};
use super::transpositions::scramble;
use crate::game::{Fault, Level, Player, Question, Reply, Roster};
use crate::strateq::rules::{Action, QUIET_LIMIT, Side, Strateq};

/// How a rank finds its action.
#[derive(Clone, Copy, Debug)]
pub struct Mind {
    pub limits: Limits,
    /// By how much it may overrate an action.
    pub whim: Score,
    /// How many of 100 enemies it overlooks, afresh in every turn.
    pub carelessness: u64,
    /// Whether it drops everything when an Imperial is shot at. A deep search can be left to weigh that itself.
    pub is_loyal: bool,
    /// How far behind it resigns. Among weak players a lead must be great to be safe.
    pub despair: Score,
}

pub struct Officer<'a> {
    pub mind: Mind,
    pub weights: &'a Weights,
    /// Whether a thinking time takes the place of its limit of positions.
    pub uses_all_time: bool,
}

impl Officer<'static> {
    pub fn of(level: Level) -> Self {
        let mind = LADDER[Strateq::rung(level)].1;
        Officer { mind, weights: Weights::tuned(), uses_all_time: level == Strateq::top_level() }
    }
}

impl Officer<'_> {
    /// Its choice among some legal `actions`. Chance comes from the position, so it always gives the same answer.
    pub fn choose_among(&self, question: &Question<'_, Strateq>, mut actions: Vec<Action>) -> Option<Rated> {
        let Mind { mut limits, whim, carelessness, is_loyal, .. } = self.mind;
        if self.uses_all_time && question.time.is_some() {
            limits.positions = u64::MAX;
        }
        let mut search = Search::new(question, self.weights, limits);
        let (geometry, root) = search.root();
        let fingerprint = root.fingerprint();
        let luck = |nth: u64, bound: u64| scramble(fingerprint ^ nth) % bound;
        let snipers = if is_loyal { snipers(geometry, root, root.to_move) } else { Vec::new() };
        if !snipers.is_empty() {
            let answers: Vec<_> =
                actions.iter().copied().filter(|&action| answers(geometry, root, &snipers, action)).collect();
            if !answers.is_empty() {
                actions = answers;
            }
        }
        root.overlook(|unit| {
            !snipers.contains(unit) && luck(u64::from(unit.piece.at.code()) << 32, 100) < carelessness
        });
        let biased =
            (0..).zip(actions).map(|(nth, action)| Rated { action, score: luck(nth, whim as u64 + 1) as Score });
        search.favourite(biased.collect())
    }

    /// An enemy who has let half of the quiet turns go by may not know how to win.
    pub fn despairs(&self, question: &Question<'_, Strateq>, score: Score) -> bool {
        let standing = || Search::new(question, self.weights, self.mind.limits).standing(0);
        // Only a lost position is given up, not one in which it foresees a finish that the enemy may miss.
        score < -self.mind.despair && question.position.quiet < QUIET_LIMIT / 2 && standing() < -self.mind.despair / 2
    }
}

/// The enemies that could hit an Imperial of `side`.
fn snipers(geometry: &Geometry<'_>, battle: &Battle, side: Side) -> Vec<Unit> {
    let mut snipers = Vec::new();
    battle.fights(geometry, !side, |attacker, target| {
        snipers.extend(target.piece.kind.is_imperial().then_some(*attacker));
    });
    snipers
}

/// Whether an action hits one of the `known` snipers, gets the Imperials out of fire, or wins the game first.
fn answers(geometry: &Geometry<'_>, battle: &Battle, known: &[Unit], action: Action) -> bool {
    let mut after = battle.clone();
    after.follow(battle, geometry, Some(action));
    matches!(action, Action::Fight { target, .. } if known.iter().any(|sniper| sniper.piece.at == target))
        || snipers(geometry, &after, battle.to_move).is_empty()
        || after.armies[after.to_move].dead_imperials >= 2
}

impl Player<Strateq> for Officer<'_> {
    fn choose(&mut self, question: &Question<'_, Strateq>) -> Result<Reply<Action>, Fault> {
        let actions = question.rules.actions(question.position);
        let Rated { action, score } =
            self.choose_among(question, actions).ok_or_else(|| Fault("has no move".into()))?;
        Ok(Reply { chance: Some(chance(score)), resigns: self.despairs(question, score), ..action.into() })
    }
}
