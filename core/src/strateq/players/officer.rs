//! The opponents' choice of action. The weaker ones make human mistakes: they search less deeply, misjudge actions and
//! overlook enemy pieces.

use super::battle::{Battle, Geometry};
use super::evaluator::{Evaluator, Score, chance};
use super::scramble::scramble;
use super::search::{Limits, Rated, Search};
use crate::game::{Fault, Player, Question, Reply};
use crate::strateq::rules::{Action, Piece, QUIET_LIMIT, Side, Strateq};

/// The settings that determine how well an opponent plays.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    pub limits: Limits,
    /// The largest random bonus that is added to an action's score.
    pub noise: Score,
    /// The percentage of enemy pieces that the opponent overlooks. They are chosen anew in each turn.
    pub carelessness: u64,
    /// Whether the opponent considers only defences, if it has any, when one of its Imperials is under attack. A deep
    /// search does not need this rule.
    pub is_loyal: bool,
    /// How far behind the opponent must be to offer to resign. It is higher for weak opponents, among whom only a large
    /// lead is safe.
    pub resign_threshold: Score,
}

impl Skill {
    /// Chooses one of the legal `actions`. The random errors are deterministic: they are derived from the position and
    /// the question's `variety`.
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

    /// Returns whether the opponent offers to resign in a position where its best action has this `score`.
    pub fn resigns(&self, question: &Question<'_, Strateq>, evaluator: &Evaluator, score: Score) -> bool {
        // An enemy that has used up half of the quiet turns before a draw may not know how to win.
        let is_pressed = question.position.quiet < QUIET_LIMIT / 2;
        // The static evaluation must be bad too, because the enemy may miss a win that only the search sees.
        let standing = || evaluator.score(&Battle::new(&evaluator.geometry, question.position));
        score < -self.resign_threshold && is_pressed && standing() < -self.resign_threshold / 2
    }
}

/// Returns the enemy pieces that can attack an Imperial of `side`.
fn attackers_of_imperials(battle: &Battle, side: Side) -> Vec<Piece> {
    let mut attackers = Vec::new();
    battle.threats(!side, |attacker, target| attackers.extend(target.kind.is_imperial().then_some(attacker)));
    attackers
}

/// Returns whether `action` leaves no Imperial under attack, wins the game at once, or attacks one of the `attackers`.
fn defends(geometry: &Geometry, battle: &Battle, attackers: &[Piece], action: Action) -> bool {
    let mut after = battle.clone();
    after.follow(battle, geometry, Some(action));
    matches!(action, Action::Fight { target, .. } if attackers.iter().any(|attacker| attacker.at == target))
        || attackers_of_imperials(&after, battle.to_move).is_empty()
        || after.armies[after.to_move].dead_imperials >= 2
}

/// An opponent: one of the sixteen ranks on the ladder.
pub struct Officer {
    skill: Skill,
    /// Whether a time limit, if there is one, replaces the skill's limit on positions.
    uses_all_time: bool,
    /// The evaluator, which is cached between turns for as long as the rules stay the same.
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
