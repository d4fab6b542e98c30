//! Gives a short reason for a suggested move, for hints and game reviews.

use super::evaluator::Evaluator;
use crate::barricade::rules::{Barricade, Bitboard, Field, Move, Position};
use crate::game::{Hint, Reason, Rules, Seat};

const MOST_HINTS: usize = 5;
/// The fewest steps that a stone must add to a rival's way home to count as blocking that rival.
const BLOCK: f32 = 4.0;

/// Turns the top moves of `ranking` into hints, keeping only the best stone placement for each pawn move. If all the
/// moves share one pawn move, the hints are its best stone placements instead.
pub fn explained(evaluator: &mut Evaluator<'_>, position: &Position, ranking: &[Move]) -> Vec<Hint<Move>> {
    let is_one_step = ranking.iter().all(|action| action.bare() == ranking[0].bare());
    let mut moves: Vec<Move> = Vec::new();
    let repeats = |a: Move, b: Move| if is_one_step { a == b } else { a.bare() == b.bare() };
    for &action in ranking {
        if moves.len() < MOST_HINTS && !moves.iter().any(|&earlier| repeats(earlier, action)) {
            moves.push(action);
        }
    }
    moves.into_iter().map(|action| Hint { action, reason: Some(reason(evaluator, position, action)) }).collect()
}

/// Returns why `better` is better than `played`. If both moves do the same kind of thing, the reason names the
/// difference between them.
pub fn rather_than(evaluator: &mut Evaluator<'_>, position: &Position, better: Move, played: Move) -> Reason {
    let (rules, mover, own) = (evaluator.rules, position.to_move, reason(evaluator, position, better));
    let [after_better, after_played] = [better, played].map(|action| rules.after(position, Some(action)));
    let is_forceful = position.pawn_at(better.to).is_some()
        || position.stones.contains(better.to)
        || after_better.home != position.home;
    if is_forceful && own != reason(evaluator, position, played) {
        return own;
    }
    let [good, bad] = [&after_better, &after_played].map(|after| evaluator.evaluate(after).work);
    let rivals = || rules.seats().into_iter().filter(move |&seat| seat != mover);
    let is_exposed =
        |after: &Position, rival| after.pawns[mover].into_iter().any(|pawn| threatens(rules, after, rival, pawn));
    let delayed = rivals().max_by(|&a, &b| (good[a] - bad[a]).total_cmp(&(good[b] - bad[b])));
    if let Some(rival) = delayed.filter(|&rival| good[rival] - bad[rival] >= BLOCK) {
        Reason::about("delays {} for longer", rival)
    } else if let Some(rival) =
        rivals().find(|&rival| is_exposed(&after_played, rival) && !is_exposed(&after_better, rival))
    {
        Reason::about("leaves {} nothing to hit", rival)
    } else if evaluator.danger(&after_better, mover) + 0.1 < evaluator.danger(&after_played, mover) {
        Reason::plain("is less likely to be hit")
    } else if bad[mover] - good[mover] >= 2.0 {
        Reason::plain("leaves a shorter way home")
    } else {
        own
    }
}

fn reason(evaluator: &mut Evaluator<'_>, position: &Position, action: Move) -> Reason {
    let (rules, mover) = (evaluator.rules, position.to_move);
    let next = rules.after(position, Some(action));
    let rivals = || rules.seats().into_iter().filter(move |&seat| seat != mover);
    if next.winner.is_some() {
        return Reason::plain("wins the game");
    }
    if next.home != position.home {
        return Reason::plain("gets a pawn home");
    }
    if let Some(victim) = position.pawn_at(action.to).filter(|&victim| victim != mover) {
        return Reason::about("hits {}", victim);
    }
    if position.stones.contains(action.to) {
        return reason_for_stone(evaluator, position, action);
    }
    let escaped =
        |&rival: &Seat| threatens(rules, position, rival, action.from) && !threatens(rules, &next, rival, action.to);
    if let Some(rival) = rivals().find(escaped) {
        return Reason::about("out of {}'s reach", rival);
    }
    let [before, after] =
        [(position, action.from), (&next, action.to)].map(|(at, field)| reach(rules, at, mover, field));
    let newly_reaches = |fields: Bitboard| (before & fields).is_empty() && !(after & fields).is_empty();
    if newly_reaches(rules.board().exits()) {
        Reason::plain("gets near the exit")
    } else if let Some(rival) = rivals().find(|&rival| newly_reaches(position.pawns[rival])) {
        Reason::about("takes aim at {}", rival)
    } else if newly_reaches(position.stones) {
        Reason::plain("gets near a stone")
    } else if !position.pawns[mover].contains(action.from) {
        Reason::plain("brings a pawn in")
    } else if evaluator.cost(position, action.to) < evaluator.cost(position, action.from) {
        Reason::plain("gains ground")
    } else {
        Reason::plain("is a waiting move")
    }
}

fn reason_for_stone(evaluator: &mut Evaluator<'_>, position: &Position, action: Move) -> Reason {
    let (rules, mover) = (evaluator.rules, position.to_move);
    let [lifted, next] = [action.bare(), action].map(|action| rules.after(position, Some(action)));
    let [without, with] = [&lifted, &next].map(|position| evaluator.evaluate(position).work);
    let rivals = || rules.seats().into_iter().filter(move |&seat| seat != mover);
    let delay = |seat: Seat| with[seat] - without[seat];
    let shields = |rival| {
        lifted.pawns[mover]
            .into_iter()
            .any(|own| threatens(rules, &lifted, rival, own) && !threatens(rules, &next, rival, own))
    };
    if let Some(rival) = rivals().max_by(|&a, &b| delay(a).total_cmp(&delay(b))).filter(|&rival| delay(rival) >= BLOCK)
    {
        Reason::about("blocks {}", rival)
    } else if let Some(rival) = rivals().find(|&rival| shields(rival)) {
        Reason::about("shuts {} out", rival)
    } else if evaluator.cost(position, action.to) < evaluator.cost(position, action.from) {
        Reason::plain("clears the way")
    } else {
        Reason::plain("moves a stone aside")
    }
}

/// Returns the fields that a pawn of `seat` on `field` can reach with any roll.
fn reach(rules: &Barricade, position: &Position, seat: Seat, field: Field) -> Bitboard {
    rules.targets_by_roll(position, seat, field).into_iter().fold(Bitboard::EMPTY, |all, targets| all | targets)
}

fn threatens(rules: &Barricade, position: &Position, seat: Seat, field: Field) -> bool {
    rules.origins(position, seat).into_iter().any(|from| reach(rules, position, seat, from).contains(field))
}
