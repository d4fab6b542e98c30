//! Good actions, and in a few words what each is good for.

use super::appraisal::{Appraisal, Weights};
use super::battle::{Battle, Geometry, Squares};
use super::search::{Limits, Search};
use crate::game::{Hint, Question, Reason};
use crate::strateq::rules::{Action, Piece, Side, Size, Square, Strateq};

/// The positions that are searched for the best action, and for each of the next best.
const EFFORTS: [u64; 5] = [120_000, 25_000, 25_000, 25_000, 25_000];

/// No two of them move the same piece, hit the same target or build the same type.
pub fn hints(question: &Question<'_, Strateq>) -> Vec<Hint<Action>> {
    let mut search = Search::new(question, Weights::tuned(), Limits::positions(EFFORTS[0]));
    let (mut actions, mut hints) = (question.rules.actions(question.position), Vec::new());
    for positions in EFFORTS {
        search.limits.positions = positions;
        let Some(best) = search.best(actions.iter().copied()) else { break };
        actions.retain(|&other| !is_same_idea(best.action, other));
        let (geometry, root) = search.root();
        hints.push(Hint { action: best.action, reason: Some(reason(geometry, root, best.action)) });
    }
    hints
}

fn is_same_idea(one: Action, other: Action) -> bool {
    match (one, other) {
        (Action::Move { from: a, .. }, Action::Move { from: b, .. }) => a == b,
        (Action::Fight { target: a, .. }, Action::Fight { target: b, .. }) => a == b,
        (Action::Build { kind: a, .. }, Action::Build { kind: b, .. }) => a == b,
        _ => false,
    }
}

/// Each attacker of `side` with each of its targets.
fn threats(geometry: &Geometry<'_>, battle: &Battle, side: Side) -> Vec<(Piece, Piece)> {
    let mut threats = Vec::new();
    battle.fights(geometry, side, |attacker, target| threats.push((attacker.piece, target.piece)));
    threats
}

pub fn reason(geometry: &Geometry<'_>, before: &Battle, action: Action) -> Reason {
    let (side, mut after) = (before.to_move, before.clone());
    after.follow(before, geometry, Some(action));
    let [dangers, dangers_left] = [before, &after].map(|battle| threats(geometry, battle, !side));
    let is_at_imperial = |(_, target): &(Piece, Piece)| target.kind.is_imperial();
    let saves_imperial = dangers.iter().any(is_at_imperial) && !dangers_left.iter().any(is_at_imperial);
    let is_under_fire = |dangers: &[(Piece, Piece)], at| dangers.iter().any(|(_, target)| target.at == at);
    Reason::plain(match action {
        _ if after.armies[!side].dead_imperials >= 2 => "wins the game",
        _ if after.armies[!side].dead_imperials > before.armies[!side].dead_imperials => "kills an Imperial",
        _ if saves_imperial => "keeps an Imperial safe",
        Action::Fight { target, .. } => match before.armies[!side].unit_at(target).piece.kind {
            _ if !after.armies[!side].covered.contains(target) => "kills, for the bounty",
            kind if kind.is_imperial() => "wounds an Imperial",
            kind if kind.is_building() => "wears down a building",
            _ if dangers.iter().any(|(attacker, _)| attacker.at == target) => "hits back at a threat",
            _ => "hits what cannot answer",
        },
        Action::Move { .. } if after.chips != before.chips => "takes a chip",
        Action::Move { from, to } if is_under_fire(&dangers, from) && !is_under_fire(&dangers_left, to) => {
            "gets out of fire"
        }
        Action::Move { from, to } => match aim(geometry, before, &after, to) {
            Some(aim) => aim,
            None if dangers_left.len() < dangers.len() => "blocks a line of fire",
            None if (after.armies[side].unit_at(to).reach - before.armies[side].unit_at(from).reach)
                .meets(after.chips) =>
            {
                "gets near a chip"
            }
            None if Appraisal::advance(&after, side, 0.0) > Appraisal::advance(before, side, 0.0) => "gains ground",
            None => "bides its time",
        },
        Action::Build { at, .. } => aim(geometry, before, &after, at).unwrap_or("puts money to work"),
    })
}

/// What the piece that has come to `at` does to the enemy, if anything.
fn aim(geometry: &Geometry<'_>, before: &Battle, after: &Battle, at: Square) -> Option<&'static str> {
    let side = before.to_move;
    let (actor, mut targets) = (after.armies[side].unit_at(at), threats(geometry, after, side));
    targets.retain(|(attacker, _)| attacker.at == at);
    let newly_held: Squares = actor.body.spread() - before.armies[side].grip();
    let held =
        after.armies[!side].units.iter().find(|enemy| enemy.piece.size == Size::One && newly_held.meets(enemy.body));
    match (&targets[..], held) {
        (_, Some(enemy)) if !enemy.reach.meets(actor.body) => Some("holds from a blind side"),
        ([_, _, ..], _) => Some("threatens two at once"),
        ([(_, target)], _) if target.kind.is_imperial() => Some("takes aim at an Imperial"),
        (_, Some(_)) => Some("holds an enemy"),
        ([_], None) => Some("takes aim at an enemy"),
        ([], None) => None,
    }
}
