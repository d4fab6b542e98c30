//! A game of the network against itself, and what it teaches.
//!
//! A position is not taught what happened next, which is mostly the die's doing, but the mean over all six rolls of
//! what would have. To that is added a fading sum of the surprises that such a look ahead brought later in the game.
//! This is TD(λ) with the luck taken out.

use barricadewb::internals::barricade::players::evaluator::network::Network;
use barricadewb::internals::barricade::players::evaluator::{Breadth, Evaluation, Evaluator};
use barricadewb::internals::barricade::rules::{Barricade, Position};
use barricadewb::internals::game::{Die, PerSeat, Random, Roll, Rules};

use crate::boards::pick;
use crate::lesson::{Example, Lesson, Ranking};

/// The forecast of the race looks about this many rounds ahead.
const FORECAST_ROUNDS: f32 = 8.0;
/// One lesson in this many has all its moves evaluated, for the rankers.
const RANKED: usize = 10;
/// Surprises fade over this many turns for each pawn that must get home.
const TURNS_A_PAWN: f32 = 10.0;
/// Turns are studied in unbroken stretches of this length, so that each surprise corrects the turn before it.
const STRETCH: usize = 80;

#[derive(Clone, Copy)]
pub struct Method<'a> {
    /// Who takes the other of two seats, if the network is not to play against itself.
    pub rival: Option<&'a Network>,
    /// How many moves that were not made are taught beside each that was.
    pub siblings: usize,
}

pub struct Harvest {
    pub lessons: Vec<Lesson>,
    /// For the ranker of steps, and for the ranker of fields.
    pub rankings: [Vec<Ranking>; 2],
    pub finished: bool,
}

/// Where a move leads, and what the evaluator thinks of it at a glance.
#[derive(Clone, Copy)]
pub struct Choice {
    pub position: Position,
    pub glance: Evaluation,
}

/// The choices that one roll gives the mover, the best first. A skip is the only one.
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

/// Some of the `others`, for a lesson. Close calls teach the most, so the better ones are the likelier.
fn siblings(mut others: Vec<Choice>, count: usize, dice: &mut Random) -> Vec<Choice> {
    others.retain(|other| other.position.winner.is_none());
    let mut drawn = Vec::new();
    while drawn.len() < count && !others.is_empty() {
        let among = pick(dice, &[2, 4, 8, usize::MAX]).min(others.len());
        drawn.push(others.remove(dice.below(among)));
    }
    drawn
}

/// What a position is worth, if `later` is the mean of the evaluations so many `turns` on.
fn backed_up(evaluator: &Evaluator<'_>, glance: &Evaluation, later: Evaluation, turns: f32) -> Evaluation {
    let present = turns / (FORECAST_ROUNDS * evaluator.seats().len() as f32);
    let forecast = PerSeat::from_fn(|seat| present * glance.work[seat] + (1.0 - present) * later.forecast[seat]);
    Evaluation { forecast, work: glance.work, ..later }
}

fn pawns_needed(evaluator: &Evaluator<'_>) -> usize {
    evaluator.seats().iter().map(|&seat| usize::from(evaluator.rules.goal(seat))).sum()
}

/// One move of a game, with the ones that were not made.
struct Step {
    /// Each with what a look ahead makes of it. The first was chosen.
    looks: Vec<(Choice, Evaluation)>,
    /// Whether this step does not follow from the last by best play, so that it says nothing of what came before.
    is_break: bool,
    is_taught: bool,
}

/// The lessons of a game's `steps`, which are so many `turns` apart.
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

/// The position after the `rival`'s best move.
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

/// The mean over all rolls of the network's next choice, with a `rival`'s answer before it if there is one. Against a
/// rival, the network is only ever asked about the positions after its own moves.
fn foresee<'a>(evaluator: &mut Evaluator<'a>, rival: Option<&'a Network>, position: &Position) -> Evaluation {
    if position.winner.is_some() {
        return evaluator.evaluate(position);
    }
    Evaluation::mean(&Die::ALL.map(|die| match rival {
        Some(rival) => {
            let answer = answered(evaluator, rival, position, die, Breadth::NARROW);
            foresee(evaluator, None, &answer.position)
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
    // Now and then a table of careless players shows the network what people leave it to judge.
    let turns_a_blunder = pick(dice, &[400, 400, 200, 100, 60, 8]);
    let mut position = rules.start(0);
    let work = evaluator.evaluate(&position).work.0.iter().sum::<f32>() as usize;
    // The longer the game, the more turns between stretches are played quickly, so that it does not crowd out others.
    let cycle = STRETCH + work.saturating_sub(200) / 2;
    // A game is broken off here, and the network's own opinion stands for its result.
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
                let later = foresee(evaluator, rival, &choice.position);
                (choice, backed_up(evaluator, &choice.glance, later, turns_apart))
            };
            let others = siblings(options, if is_taught { count } else { 0 }, dice);
            let looks = [chosen].into_iter().chain(others).map(look_ahead).collect();
            steps.push(Step { looks, is_break: std::mem::take(&mut is_break), is_taught });
        }
    }
    Harvest { lessons: lessons(evaluator, &steps, turns_apart), rankings, finished: position.winner.is_some() }
}
