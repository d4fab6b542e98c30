//! Plays one self-play game and turns it into training examples.
//!
//! A position's target is not what happened next, which depends mostly on the die, but the mean over all six rolls of
//! what would have happened. A decaying sum of the later temporal-difference errors ("surprises") is added to that.
//! This is TD(λ) with the luck of the dice removed.

use barricadewb::internals::barricade::players::evaluator::network::Network;
use barricadewb::internals::barricade::players::evaluator::{Breadth, Evaluation, Evaluator};
use barricadewb::internals::barricade::rules::{Barricade, Position};
use barricadewb::internals::game::{Die, PerSeat, Random, Roll, Rules};

use crate::boards::pick;
use crate::lesson::{Example, Lesson, Ranking};

/// The forecast of each seat's work looks about this many rounds ahead.
const FORECAST_ROUNDS: f32 = 8.0;
/// One lesson in this many also yields training examples for the rankers.
const RANKED: usize = 10;
/// Temporal-difference errors decay over this many turns for each pawn that must get home.
const TURNS_A_PAWN: f32 = 10.0;
/// The number of consecutive turns that are analysed. They are consecutive so that each turn's error can correct the
/// target of the turn before.
const STRETCH: usize = 80;

/// The settings for a training game.
#[derive(Clone, Copy)]
pub struct Method<'a> {
    /// The network that plays the other of two seats, or `None` for self-play.
    pub rival: Option<&'a Network>,
    /// The number of alternative moves that are added to the lesson of each move played.
    pub siblings: usize,
}

/// The training examples from one game.
pub struct Harvest {
    pub lessons: Vec<Lesson>,
    /// The examples for the step ranker and for the field ranker.
    pub rankings: [Vec<Ranking>; 2],
    pub finished: bool,
}

/// The position after a move, and its static evaluation.
#[derive(Clone, Copy)]
pub struct Choice {
    pub position: Position,
    pub glance: Evaluation,
}

/// Returns the shortlisted choices for one roll, best first. If there is no legal move, the only choice is a skip.
pub fn choices(evaluator: &mut Evaluator<'_>, position: &Position, die: Die, breadth: Breadth) -> Vec<Choice> {
    let mut moves = Vec::with_capacity(64);
    evaluator.shortlist(position, die, breadth, &mut moves);
    let actions = moves.iter().copied().map(Some).chain(moves.is_empty().then_some(None));
    let rules = evaluator.rules;
    let positions = actions.map(|action| rules.after(position, action));
    let mut choices: Vec<_> =
        positions.map(|next| Choice { position: next, glance: evaluator.evaluate(&next) }).collect();
    let worth = |choice: &Choice| choice.glance.worth(position.to_move, evaluator.haste);
    choices.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    choices
}

/// Draws up to `count` of the `others` for a lesson. Better moves are likelier, since close calls teach the most.
fn siblings(mut others: Vec<Choice>, count: usize, dice: &mut Random) -> Vec<Choice> {
    others.retain(|other| other.position.winner.is_none());
    let mut drawn = Vec::new();
    while drawn.len() < count && !others.is_empty() {
        let among = pick(dice, &[2, 4, 8, usize::MAX]).min(others.len());
        drawn.push(others.remove(dice.below(among)));
    }
    drawn
}

/// Returns a position's backed-up value. `glance` is its static evaluation, and `later` is the mean evaluation `turns`
/// turns later.
fn backed_up(evaluator: &Evaluator<'_>, glance: &Evaluation, later: Evaluation, turns: f32) -> Evaluation {
    let present = turns / (FORECAST_ROUNDS * evaluator.seats().len() as f32);
    let forecast = PerSeat::from_fn(|seat| present * glance.work[seat] + (1.0 - present) * later.forecast[seat]);
    Evaluation { forecast, work: glance.work, ..later }
}

fn pawns_needed(evaluator: &Evaluator<'_>) -> usize {
    evaluator.seats().iter().map(|&seat| usize::from(evaluator.rules.goal(seat))).sum()
}

/// One move of a game, with some of its alternatives.
struct Step {
    /// Each choice with its backed-up value. The first is the move that was played.
    looks: Vec<(Choice, Evaluation)>,
    /// Whether this step does not follow from the previous one by best play. If so, its error is not passed back.
    is_break: bool,
    is_taught: bool,
}

/// Turns a game's `steps` into lessons. Consecutive steps are `turns` turns apart.
fn lessons(evaluator: &mut Evaluator<'_>, steps: &[Step], turns: f32) -> Vec<Lesson> {
    let lambda = 1.0 - turns / (TURNS_A_PAWN * pawns_needed(evaluator) as f32);
    let forecast_fade = 1.0 - turns / (FORECAST_ROUNDS * evaluator.seats().len() as f32);
    let mut surprise = Evaluation::default();
    let mut lessons = Vec::new();
    for Step { looks, is_break, is_taught } in steps.iter().rev() {
        let teach = |(choice, look): &(Choice, Evaluation)| {
            Example::new(evaluator, &choice.position, &look.plus(lambda, &surprise))
        };
        if *is_taught {
            lessons.push(looks.iter().map(teach).collect());
        }
        let (chosen, look) = &looks[0];
        surprise =
            if *is_break { Evaluation::default() } else { look.plus(lambda, &surprise).plus(-1.0, &chosen.glance) };
        surprise.forecast.0 = surprise.forecast.0.map(|steps| steps * forecast_fade);
    }
    lessons
}

/// Returns the choice that the `rival` network makes for this roll.
fn answered<'a>(
    evaluator: &mut Evaluator<'a>,
    rival: &'a Network,
    position: &Position,
    die: Die,
    breadth: Breadth,
) -> Choice {
    let own = std::mem::replace(&mut evaluator.network, rival);
    let answer = choices(evaluator, position, die, breadth)[0];
    evaluator.network = own;
    answer
}

/// Returns the evaluation after the network's next move, averaged over all rolls. If there is a `rival`, it moves
/// first, so that the network is only asked about positions after its own moves.
fn expected_value<'a>(evaluator: &mut Evaluator<'a>, rival: Option<&'a Network>, position: &Position) -> Evaluation {
    if position.winner.is_some() {
        return evaluator.evaluate(position);
    }
    Evaluation::mean(&Die::ALL.map(|die| match rival {
        Some(rival) => {
            let answer = answered(evaluator, rival, position, die, Breadth::NARROW);
            expected_value(evaluator, None, &answer.position)
        }
        None => choices(evaluator, position, die, Breadth::NARROW)[0].glance,
    }))
}

pub fn play(rules: &Barricade, network: &Network, method: Method<'_>, dice: &mut Random) -> Harvest {
    let Method { rival, siblings: count } = method;
    let mut memory = None;
    let evaluator = &mut Evaluator::with_network(rules, network, &mut memory);
    let rivals_seat = rival.map(|rival| (rival, pick(dice, evaluator.seats())));
    let turns_apart = if rival.is_some() { 2.0 } else { 1.0 };
    // Some games have many random moves, so that the network also learns the positions that people get into.
    let turns_a_blunder = pick(dice, &[400, 400, 200, 100, 60, 8]);
    let mut position = rules.start(0);
    let work = evaluator.evaluate(&position).work.0.iter().sum::<f32>() as usize;
    // A longer game has more unanalysed turns between stretches, so that its lessons do not crowd out other games'.
    let cycle = STRETCH + work.saturating_sub(200) / 2;
    // A game is cut off after this many turns, and the network's own evaluation stands in for its result.
    let longest_game = (100 * evaluator.seats().len() + 3 * work).min(2500);
    let (mut steps, mut rankings) = (Vec::new(), [Vec::new(), Vec::new()]);
    let mut is_break = false;
    for turn in (dice.below(cycle)..).take(longest_game) {
        if position.winner.is_some() {
            break;
        }
        let die = Die::draw(dice);
        if let Some((rival, _)) = rivals_seat.filter(|&(_, seat)| seat == position.to_move) {
            position = answered(evaluator, rival, &position, die, Breadth::WIDE).position;
            continue;
        }
        let is_studied = turn % cycle < STRETCH;
        let is_taught = is_studied && dice.below(3) > 0;
        let is_careless = dice.below(turns_a_blunder) == 0;
        if is_taught && dice.below(RANKED) == 0 {
            for (all, new) in rankings.iter_mut().zip(Ranking::of_roll(evaluator, &position, die, dice)) {
                all.extend(new);
            }
        }
        let breadth = if is_taught || is_careless { Breadth::WIDE } else { Breadth::NARROW };
        let mut options = choices(evaluator, &position, die, breadth);
        let chosen = options.remove(if is_careless { dice.below(options.len()) } else { 0 });
        position = chosen.position;
        is_break |= is_careless || !is_studied;
        if is_studied && position.winner.is_none() {
            let look_ahead = |choice: Choice| {
                let later = expected_value(evaluator, rival, &choice.position);
                (choice, backed_up(evaluator, &choice.glance, later, turns_apart))
            };
            let others = siblings(options, if is_taught { count } else { 0 }, dice);
            let looks = [chosen].into_iter().chain(others).map(look_ahead).collect();
            steps.push(Step { looks, is_break: std::mem::take(&mut is_break), is_taught });
        }
    }
    Harvest { lessons: lessons(evaluator, &steps, turns_apart), rankings, finished: position.winner.is_some() }
}
