//! A built-in player. The weaker ones err as people do: they look less far, misjudge, and overlook enemies.

use super::battle::{Battle, Geometry};
use super::evaluator::{Evaluator, Score, chance};
use super::scramble::scramble;
use super::search::{Limits, Rated, Search};
use crate::game::{Fault, Player, Question, Reply};
use crate::strateq::rules::{Action, Piece, QUIET_LIMIT, Side, Strateq};

/// How a rank finds its action.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    pub limits: Limits,
    /// The most by which it overrates an action, at random.
    pub noise: Score,
    /// How many of 100 enemies it overlooks, afresh in every turn.
    pub carelessness: u64,
    /// Whether it drops everything when an Imperial is under attack. A deep search can be left to weigh that itself.
    pub is_loyal: bool,
    /// How far behind it offers to resign. Among weak players a lead must be great to be safe.
    pub resign_threshold: Score,
}

impl Skill {
    /// Chooses among some legal `actions`. What seems chance follows from the position and the question's `variety`.
    pub fn choose(
        &self,
        question: &Question<'_, Strateq>,
        evaluator: &Evaluator,
        mut actions: Vec<Action>,
    ) -> Option<Rated> {
        let mut search = Search::new(question, evaluator, self.limits);
        let (geometry, root) = (&evaluator.geometry, search.root());
        let seed = root.fingerprint() ^ scramble(question.variety);
        let draw = |nth: u64, bound: u64| scramble(seed ^ nth) % bound;
        let attackers = if self.is_loyal { attackers_of_imperials(root, root.to_move) } else { Vec::new() };
        if !attackers.is_empty() {
            let is_defence = |action: &Action| defends(geometry, root, &attackers, *action);
            let defences: Vec<_> = actions.iter().copied().filter(is_defence).collect();
            if !defences.is_empty() {
                actions = defences;
            }
        }
        root.overlook(geometry, |piece| {
            !attackers.contains(&piece) && draw(u64::from(piece.at.code()) << 32, 100) < self.carelessness
        });
        let biased = |(nth, action)| Rated { action, score: draw(nth, self.noise as u64 + 1) as Score };
        search.favourite((0..).zip(actions).map(biased).collect())
    }

    /// Whether it gives up a position in which its best action has this `score`.
    pub fn resigns(&self, question: &Question<'_, Strateq>, evaluator: &Evaluator, score: Score) -> bool {
        // An enemy who has let half of the quiet turns go by may not know how to win.
        let is_pressed = question.position.quiet < QUIET_LIMIT / 2;
        // Only a lost position is given up, not one in which it foresees a finish that the enemy may miss.
        let standing = || evaluator.score(&Battle::new(&evaluator.geometry, question.position));
        score < -self.resign_threshold && is_pressed && standing() < -self.resign_threshold / 2
    }
}

/// The enemies that could attack an Imperial of `side`.
fn attackers_of_imperials(battle: &Battle, side: Side) -> Vec<Piece> {
    let mut attackers = Vec::new();
    battle.threats(!side, |attacker, target| attackers.extend(target.kind.is_imperial().then_some(attacker)));
    attackers
}

/// Whether an action gets the Imperials out of fire, wins the game first, or hits one of the `attackers`.
fn defends(geometry: &Geometry, battle: &Battle, attackers: &[Piece], action: Action) -> bool {
    let mut after = battle.clone();
    after.follow(battle, geometry, Some(action));
    matches!(action, Action::Fight { target, .. } if attackers.iter().any(|attacker| attacker.at == target))
        || attackers_of_imperials(&after, battle.to_move).is_empty()
        || after.armies[after.to_move].dead_imperials >= 2
}

/// One of the sixteen ranks.
pub struct Officer {
    skill: Skill,
    /// Whether a thinking time replaces the limits of its skill.
    uses_all_time: bool,
    /// Kept from one question to the next, for as long as the rules stay the same.
    evaluator: Option<Evaluator>,
}

impl Officer {
    pub fn new(skill: Skill, uses_all_time: bool) -> Officer {
        Officer { skill, uses_all_time, evaluator: None }
    }
}

impl Player<Strateq> for Officer {
    fn choose(&mut self, question: &Question<'_, Strateq>) -> Result<Reply<Action>, Fault> {
        self.evaluator.take_if(|evaluator| evaluator.rules() != question.rules);
        let evaluator = self.evaluator.get_or_insert_with(|| Evaluator::tuned(question.rules));
        let mut skill = self.skill;
        if self.uses_all_time && question.time.is_some() {
            skill.limits.positions = u64::MAX;
        }
        let best = skill.choose(question, evaluator, question.rules.actions(question.position));
        let Rated { action, score } = best.ok_or_else(|| Fault("has no move".into()))?;
        Ok(Reply { chance: Some(chance(score)), resigns: skill.resigns(question, evaluator, score), ..action.into() })
    }
}
