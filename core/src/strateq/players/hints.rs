//! Finds hints: a few good actions, each with a reason.

use super::evaluator::Evaluator;
use super::reasons;
use super::search::{Limits, Search};
use crate::game::{Hint, Question};
use crate::strateq::rules::{Action, Strateq};

/// The number of positions to search for the best action, and then for each runner-up.
const EFFORTS: [u64; 5] = [120_000, 25_000, 25_000, 25_000, 25_000];

/// Returns up to five hints, best first. No two of them move the same piece, attack the same target or buy the same
/// type.
pub fn hints(question: &Question<'_, Strateq>) -> Vec<Hint<Action>> {
    let evaluator = Evaluator::tuned(question.rules);
    let mut search = Search::new(question, &evaluator, Limits::positions(EFFORTS[0]));
    let (mut actions, mut hints) = (question.rules.actions(question.position), Vec::new());
    for positions in EFFORTS {
        search.limits.positions = positions;
        let Some(best) = search.best(actions.iter().copied()) else { break };
        actions.retain(|&other| !is_same_idea(best.action, other));
        hints.push(Hint { action: best.action, reason: Some(reasons::rather_than(&mut search, best.action, None)) });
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
