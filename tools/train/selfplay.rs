//! Plays one self-play game and turns it into training examples.
//!
//! A position's target is not what happened next, which depends mostly on the die, but the mean over all six rolls of
//! what would have happened. A decaying sum of the later temporal-difference errors ("surprises") is added to that.
//! This is TD(λ) with the luck of the dice removed.
//!
//! The alternatives to a move are played on for a few turns with the game's own dice, so that their targets differ by
//! their consequences and not by luck. From there on, they share the game's surprises.

use barricadewb::internals::barricade::players::evaluator::network::Network;
use barricadewb::internals::barricade::players::evaluator::{Breadth, Evaluation, Evaluator};
use barricadewb::internals::barricade::rules::{Barricade, Position};
use barricadewb::internals::game::{Die, PerSeat, Random, Roll, Rules};

use crate::boards::pick;
use crate::lesson::{Example, Lesson, Ranking};
use crate::solution::Solution;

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
    /// The game's solution, if it has been solved. Its chances then replace those of the targets.
    pub solution: Option<&'a Solution>,
    /// The number of alternative moves that are added to the lesson of each move played.
    pub siblings: usize,
    /// The number of turns for which each alternative is played on. It must be 0 if there is a `rival`.
    pub rollout: usize,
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

/// One move of a game, with some of its alternatives.
struct Step {
    die: Die,
    chosen: Choice,
    /// The alternatives for this step's lesson, or `None` if it has no lesson.
    siblings: Option<Vec<Choice>>,
    /// Whether this step does not follow from the previous one by best play. If so, its error is not passed back.
    is_break: bool,
}

/// Computes the targets for one game's positions.
struct Teacher<'a, 'b> {
    evaluator: &'b mut Evaluator<'a>,
    method: Method<'a>,
    /// The share of a surprise that is passed back to the step before.
    lambda: f32,
    /// The weight that a position's own work has in its forecast.
    present: f32,
}

impl<'a, 'b> Teacher<'a, 'b> {
    fn new(evaluator: &'b mut Evaluator<'a>, method: Method<'a>) -> Self {
        let turns_a_step = if method.rival.is_some() { 2.0 } else { 1.0 };
        let pawns_needed: f32 = evaluator.seats().iter().map(|&seat| f32::from(evaluator.rules.goal(seat))).sum();
        let lambda = 1.0 - turns_a_step / (TURNS_A_PAWN * pawns_needed);
        let present = turns_a_step / (FORECAST_ROUNDS * evaluator.seats().len() as f32);
        Teacher { evaluator, method, lambda, present }
    }

    fn lessons(&mut self, steps: &[Step]) -> Vec<Lesson> {
        let mut surprises = vec![Evaluation::default(); steps.len() + 1];
        let mut lessons = Vec::new();
        for (nth, Step { chosen, siblings, is_break, .. }) in steps.iter().enumerate().rev() {
            let target = self.target(chosen, &[], &surprises[nth + 1]);
            if !is_break {
                surprises[nth] = self.surprise(chosen, target);
            }
            let Some(siblings) = siblings else { continue };
            let following = steps[nth + 1..].iter().take(self.method.rollout).take_while(|step| !step.is_break);
            let dice: Vec<Die> = following.map(|step| step.die).collect();
            let mut lesson = vec![self.example(&chosen.position, target)];
            for sibling in siblings {
                let target = self.target(sibling, &dice, &surprises[nth + 1 + dice.len()]);
                lesson.push(self.example(&sibling.position, target));
            }
            lessons.push(lesson);
        }
        lessons
    }

    fn example(&mut self, position: &Position, mut target: Evaluation) -> Example {
        if let Some(solution) = self.method.solution {
            let (mover, chance) = (position.to_move, solution.chance(position));
            target.chances[mover] = chance;
            target.chances[self.evaluator.rules.successor(mover)] = 1.0 - chance;
        }
        Example::new(self.evaluator, position, &target)
    }

    /// Returns the target for `choice`, playing on with `dice`. `afterwards` is the surprise of the step after those.
    fn target(&mut self, choice: &Choice, dice: &[Die], afterwards: &Evaluation) -> Evaluation {
        let (later, surprise) = match dice.split_first() {
            None => (expected_value(self.evaluator, self.method.rival, &choice.position), *afterwards),
            Some((die, dice)) => {
                let replies = Die::ALL.map(|die| choices(self.evaluator, &choice.position, die, Breadth::NARROW)[0]);
                let reply = &replies[die.index()];
                let is_over = reply.position.winner.is_some();
                let target = if is_over { reply.glance } else { self.target(reply, dice, afterwards) };
                (Evaluation::mean(&replies.map(|reply| reply.glance)), self.surprise(reply, target))
            }
        };
        let work = choice.glance.work;
        let forecast = PerSeat::from_fn(|seat| self.present * work[seat] + (1.0 - self.present) * later.forecast[seat]);
        Evaluation { forecast, work, ..later }.plus(self.lambda, &surprise)
    }

    /// Returns the amount by which the static evaluation of `choice` falls short of its `target`.
    fn surprise(&self, choice: &Choice, target: Evaluation) -> Evaluation {
        let error = target.plus(-1.0, &choice.glance);
        Evaluation { forecast: PerSeat(error.forecast.0.map(|steps| steps * (1.0 - self.present))), ..error }
    }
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
    let mut memory = None;
    let evaluator = &mut Evaluator::with_network(rules, network, &mut memory);
    let rivals_seat = method.rival.map(|rival| (rival, pick(dice, evaluator.seats())));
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
            let siblings = is_taught.then(|| siblings(options, method.siblings, dice));
            steps.push(Step { die, chosen, siblings, is_break: std::mem::take(&mut is_break) });
        }
    }
    Harvest { lessons: Teacher::new(evaluator, method).lessons(&steps), rankings, finished: position.winner.is_some() }
}
