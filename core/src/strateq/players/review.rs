//! Reviews a game for mistakes, and adjudicates a game whose result is beyond doubt.

use std::sync::atomic::AtomicBool;

use super::evaluator::{Evaluator, Score, chance};
use super::reasons;
use super::search::{Limits, Rated, Search};
use crate::game::{Game, Mistake, Outcome, PerSeat, Question, Random, Review, Rules, Seat};
use crate::strateq::rules::{Action, Position, QUIET_LIMIT, Side, Strateq};

/// The number of positions that the first pass may search over the whole game.
const FIRST_LOOK: u64 = 1_000_000;
/// The minimum and maximum number of positions that the first pass searches for one turn.
const A_TURN: [u64; 2] = [200, 5_000];
/// The number of each seat's worst-looking actions that the second pass searches again.
const SUSPECTS_A_SEAT: usize = 12;
/// The number of positions that the second pass searches for one turn.
const SECOND_LOOK: u64 = 30_000;
const MISTAKES_A_SEAT: usize = 8;
/// The chance of winning that one unit of money counts as. Once a game is decided the chance barely changes, but the
/// money lost still separates good actions from bad.
const COIN: f32 = 0.001;
/// The cap on the loss from one action, in money. It applies to actions that throw the game away.
const MOST_COINS: f32 = 99.0;
/// The smallest cost that is reported as a mistake. A smaller one may be the search's own error.
const LEAST_COST: f32 = 0.02;
/// A lead that wins about 99 games in 100.
const DECIDED: Score = 4_500;

fn impartial_search<'a>(question: &'a Question<'a, Strateq>, evaluator: &'a Evaluator, positions: u64) -> Search<'a> {
    Search::new(question, evaluator, Limits::positions(positions)).impartial()
}

/// The review's assessment of one turn.
struct JudgedTurn {
    /// The best action, and the cost of the action that was played instead.
    mistake: Mistake<Action>,
    /// The mover's chance of winning before the turn.
    chance: f32,
    /// The cost of an action chosen at random, which is the baseline for accuracy.
    at_stake: f32,
}

/// Compares the `played` action with the best one. Returns `None` if the mover had to pass.
fn judge_turn(search: &mut Search<'_>, position: &Position, turn: usize, played: Option<Action>) -> Option<JudgedTurn> {
    let (actions, positions) = (search.evaluator.rules().actions(position), search.limits.positions);
    let Rated { action: better, score: best } = search.best(actions.iter().copied())?;
    let coin = 1000.0 * search.evaluator.cash(1);
    let loss = |best: Score, made: Score| {
        ((chance(best) - chance(made)).max(0.0), ((best - made) as f32 / coin).clamp(0.0, MOST_COINS))
    };
    let cost = |(chance, coins): (f32, f32)| chance.max(COIN * coins);
    // Score the played action at the same depth as the best one. On its own it would be searched deeper.
    search.limits = Limits { depth: search.depth_reached(), positions: 2 * positions, ..search.limits };
    let made = played
        .filter(|&played| played != better)
        .and_then(|played| search.best([played]))
        .map_or(best, |made| made.score);
    // One random action per turn is enough to estimate the cost of random play over a whole game.
    let drawn = actions[Random::new(turn as u64).below(actions.len())];
    let by_chance = search.best([drawn]).map_or(best, |drawn| drawn.score);
    let (lost, seat) = (loss(best, made), position.to_move.seat());
    Some(JudgedTurn {
        mistake: Mistake { turn, seat, better, chance: lost.0, steps: lost.1, cost: cost(lost), reason: None },
        chance: chance(best.max(made)),
        at_stake: cost(loss(best, by_chance)),
    })
}

/// Returns how much worse `action` is than the best action, on the scale of a mistake's cost. `better` is known to be a
/// best action, so it costs nothing.
pub fn cost(question: &Question<'_, Strateq>, action: Action, better: Action) -> f32 {
    let evaluator = Evaluator::tuned(question.rules);
    let mut search = impartial_search(question, &evaluator, SECOND_LOOK);
    let judged = judge_turn(&mut search, question.position, 0, Some(action));
    judged.filter(|_| action != better).map_or(0.0, |judged| judged.mistake.cost)
}

/// Returns a side's material: its money, plus each piece's price scaled by the fraction of armour that it has left. The
/// bounty replaces the price if it is higher, as for a type that cannot be bought.
fn forces(rules: &Strateq, position: &Position, side: Side) -> f32 {
    let pieces = position.pieces(side).map(|piece| {
        let stats = rules.stats(piece.kind);
        f32::from(stats.price.max(stats.bounty)) * f32::from(piece.armour) / f32::from(stats.armour)
    });
    pieces.sum::<f32>() + f32::from(position.money[side])
}

fn by_seat<T: Default>(figure: impl Fn(Side) -> T) -> PerSeat<T> {
    PerSeat::from_fn(|seat| Side::BOTH.get(seat.index()).map(|&side| figure(side)).unwrap_or_default())
}

/// Reviews every turn of `game`. Returns `None` if `withdrawn` is set before the review is finished.
pub fn review(game: &Game<Strateq>, withdrawn: &AtomicBool) -> Option<Review<Action>> {
    let (rules, turns) = (&**game.rules(), game.turns());
    let evaluator = Evaluator::tuned(rules);
    let look = |position: &Position, turn: usize, positions| {
        let question = Question { withdrawn, ..Question::new(rules, position, ()) };
        let played = turns.get(turn).and_then(|turn| turn.action);
        if question.is_withdrawn() {
            return None;
        }
        let mut search = impartial_search(&question, &evaluator, positions);
        let mut judged = judge_turn(&mut search, position, turn, played);
        if let Some(JudgedTurn { mistake, .. }) = &mut judged
            && positions == SECOND_LOOK
            && mistake.cost >= LEAST_COST
        {
            mistake.reason = Some(reasons::rather_than(&mut search, mistake.better, played));
        }
        Some(judged)
    };
    let positions = (FIRST_LOOK / (turns.len() as u64 + 1)).clamp(A_TURN[0], A_TURN[1]);
    let (mut position, mut for_cyan) = (game.start().clone(), 0.5);
    let (mut chances, mut race, mut turns_judged) = (Vec::new(), Vec::new(), [Vec::new(), Vec::new()]);
    for turn in 0..=turns.len() {
        if let Some(outcome) = rules.outcome(&position) {
            for_cyan = if outcome == Outcome::Drawn { 0.5 } else { f32::from(position.to_move == Side::Purple) };
        } else if let Some(judged) = look(&position, turn, positions)? {
            for_cyan = if position.to_move == Side::Cyan { judged.chance } else { 1.0 - judged.chance };
            turns_judged[position.to_move].extend((turn < turns.len()).then_some(judged));
        }
        chances.push(by_seat(|side| if side == Side::Cyan { for_cyan } else { 1.0 - for_cyan }));
        race.push(by_seat(|side| forces(rules, &position, side)));
        if let Some(turn) = turns.get(turn) {
            position = rules.after(&position, turn.action);
        }
    }
    let accuracy = by_seat(|side| {
        let total = |figure: fn(&JudgedTurn) -> f32| turns_judged[side].iter().map(figure).sum::<f32>();
        let (lost, at_stake) = (total(|judged| judged.mistake.cost), total(|judged| judged.at_stake));
        (at_stake.max(lost) > LEAST_COST).then(|| (1.0 - lost / at_stake).max(0.0))
    });
    let mut mistakes = Vec::new();
    for turns_judged in turns_judged {
        let mut borne_out = Vec::new();
        for Mistake { turn, .. } in worst(turns_judged, LEAST_COST / 2.0, SUSPECTS_A_SEAT) {
            borne_out.extend(look(&game.position_after(turn), turn, SECOND_LOOK)?);
        }
        mistakes.extend(worst(borne_out, LEAST_COST, MISTAKES_A_SEAT));
    }
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    Some(Review { chances, race, luck: PerSeat::default(), accuracy, mistakes })
}

fn worst(turns_judged: Vec<JudgedTurn>, least_cost: f32, count: usize) -> Vec<Mistake<Action>> {
    let mut mistakes: Vec<_> =
        turns_judged.into_iter().map(|judged| judged.mistake).filter(|mistake| mistake.cost >= least_cost).collect();
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    mistakes.truncate(count);
    mistakes
}

/// Returns the winner if one side's lead is decisive. Returns `None` once half of the quiet turns before a draw have
/// passed, because the leader may not know how to win.
pub fn adjudicate(rules: &Strateq, position: &Position) -> Option<Seat> {
    let question = Question::new(rules, position, ());
    let evaluator = Evaluator::tuned(rules);
    let mut search = impartial_search(&question, &evaluator, A_TURN[1]);
    if search.standing(0).abs() < DECIDED / 2 || position.quiet >= QUIET_LIMIT / 2 {
        return None;
    }
    let score = search.best(rules.actions(position))?.score;
    (score.abs() >= DECIDED).then(|| if score > 0 { position.to_move } else { !position.to_move }.seat())
}
