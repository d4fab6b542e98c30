//! A game of the network against itself, and what it teaches.
//!
//! A position is not taught what happened next, which is mostly the die's doing, but the mean over all six rolls of
//! what would have. To that is added a fading sum of the surprises that such a look ahead brought later in the game.
//! This is TD(λ) with the luck taken out.

use barricadewb::internals::barricade::players::judge::network::Network;
use barricadewb::internals::barricade::players::judge::{Breadth, Judge, Verdict};
use barricadewb::internals::barricade::rules::{Barricade, Position};
use barricadewb::internals::game::{Die, PerSeat, Random, Roll, Rules};

use crate::boards::pick;
use crate::lesson::{Example, Lesson, Ranking};

/// The forecast of the race looks about this many rounds ahead.
const FORECAST_ROUNDS: f32 = 8.0;
/// One studied turn in this many has all its moves judged, for the scouts.
const RANKED: usize = 6;
/// Surprises fade over this many studied turns for each pawn that must get home.
const TURNS_A_PAWN: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Method<'a> {
    /// Who takes the other of two seats, if the network is not to play against itself.
    pub rival: Option<&'a Network>,
    /// One turn in this many is studied. The others are played quickly, so that more games and boards are seen.
    pub spacing: usize,
    /// How many moves that were not made are taught beside each that was.
    pub siblings: usize,
}

pub struct Harvest {
    pub lessons: Vec<Lesson>,
    /// For the scout of steps, and for the scout of fields.
    pub rankings: [Vec<Ranking>; 2],
    pub finished: bool,
}

/// Where a move leads, and what the judge thinks of it at a glance.
#[derive(Clone, Copy)]
pub struct Choice {
    pub position: Position,
    pub glance: Verdict,
}

/// The choices that one roll gives the mover, the best first. A skip is the only one.
pub fn choices(judge: &mut Judge<'_>, position: &Position, die: Die, breadth: Breadth) -> Vec<Choice> {
    let mut moves = Vec::with_capacity(64);
    judge.shortlist(position, die, breadth, &mut moves);
    let actions = moves.iter().copied().map(Some).chain(moves.is_empty().then_some(None));
    let rules = judge.rules;
    let positions = actions.map(|action| rules.after(position, action));
    let mut choices: Vec<_> = positions.map(|next| Choice { position: next, glance: judge.verdict(&next) }).collect();
    let worth = |choice: &Choice| choice.glance.worth(position.to_move, judge.haste);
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

/// What a position is worth, if `later` is the mean of the verdicts so many `turns` on.
fn backed_up(judge: &Judge<'_>, glance: &Verdict, later: Verdict, turns: f32) -> Verdict {
    let present = turns / (FORECAST_ROUNDS * judge.seats().len() as f32);
    let forecast = PerSeat::from_fn(|seat| present * glance.work[seat] + (1.0 - present) * later.forecast[seat]);
    Verdict { forecast, work: glance.work, ..later }
}

fn pawns_needed(judge: &Judge<'_>) -> usize {
    judge.seats().iter().map(|&seat| usize::from(judge.rules.goal(seat))).sum()
}

/// A game is broken off here, and the network's own opinion stands for its result.
fn longest_game(judge: &Judge<'_>) -> usize {
    100 * judge.seats().len() + 80 * pawns_needed(judge)
}

/// One move of a game, with the ones that were not made.
struct Step {
    /// Each with what a look ahead makes of it. The first was chosen.
    looks: Vec<(Choice, Verdict)>,
    /// Whether a move was made at random since the last step, so that what follows says nothing of what came before.
    whim: bool,
}

/// The lessons of a game's `steps`, which are so many `turns` apart.
fn lessons(judge: &mut Judge<'_>, steps: &[Step], turns: f32) -> Vec<Lesson> {
    let lambda = 1.0 - turns / (TURNS_A_PAWN * pawns_needed(judge) as f32);
    let forecast_fade = 1.0 - turns / (FORECAST_ROUNDS * judge.seats().len() as f32);
    let mut surprise = Verdict::default();
    let mut lessons = Vec::new();
    for Step { looks, whim } in steps.iter().rev() {
        let teach =
            |(choice, look): &(Choice, Verdict)| Example::new(judge, &choice.position, &look.plus(lambda, &surprise));
        lessons.push(looks.iter().map(teach).collect());
        let (chosen, look) = &looks[0];
        surprise = if *whim { Verdict::default() } else { look.plus(lambda, &surprise).plus(-1.0, &chosen.glance) };
        surprise.forecast.0 = surprise.forecast.0.map(|steps| steps * forecast_fade);
    }
    lessons
}

/// The position after the `rival`'s best move.
fn answered<'a>(judge: &mut Judge<'a>, rival: &'a Network, position: &Position, die: Die, breadth: Breadth) -> Choice {
    let own = std::mem::replace(&mut judge.network, rival);
    let answer = choices(judge, position, die, breadth)[0];
    judge.network = own;
    answer
}

/// The mean over all rolls of the network's next choice, with a `rival`'s answer before it if there is one. Against a
/// rival, the network is only ever asked about the positions after its own moves.
fn foresee<'a>(judge: &mut Judge<'a>, rival: Option<&'a Network>, position: &Position) -> Verdict {
    if position.winner.is_some() {
        return judge.verdict(position);
    }
    Verdict::mean(&Die::ALL.map(|die| match rival {
        Some(rival) => {
            let answer = answered(judge, rival, position, die, Breadth::NARROW);
            foresee(judge, None, &answer.position)
        }
        None => choices(judge, position, die, Breadth::NARROW)[0].glance,
    }))
}

pub fn play(rules: &Barricade, network: &Network, method: Method<'_>, dice: &mut Random) -> Harvest {
    let Method { rival, spacing, siblings: count } = method;
    let mut memory = None;
    let judge = &mut Judge::with_network(rules, network, &mut memory);
    let rivals_seat = rival.map(|rival| (rival, pick(dice, judge.seats())));
    let turns_apart = if rival.is_some() { 2.0 } else { 1.0 };
    // Now and then a table of careless players shows the network what people leave it to judge.
    let whims = pick(dice, &[200, 200, 60, 60, 60, 8]);
    let mut position = rules.start(0);
    let (mut steps, mut rankings) = (Vec::new(), [Vec::new(), Vec::new()]);
    let mut whim = false;
    for _ in 0..longest_game(judge) {
        if position.winner.is_some() {
            break;
        }
        let die = Die::draw(dice);
        if let Some((rival, _)) = rivals_seat.filter(|&(_, seat)| seat == position.to_move) {
            position = answered(judge, rival, &position, die, Breadth::WIDE).position;
            continue;
        }
        let (is_studied, is_careless) = (dice.below(spacing) == 0, dice.below(whims) == 0);
        if is_studied && dice.below(RANKED) == 0 {
            for (all, new) in rankings.iter_mut().zip(Ranking::of_roll(judge, &position, die)) {
                all.extend(new);
            }
        }
        let breadth = if is_studied || is_careless { Breadth::WIDE } else { Breadth::NARROW };
        let mut options = choices(judge, &position, die, breadth);
        let chosen = options.remove(if is_careless { dice.below(options.len()) } else { 0 });
        (position, whim) = (chosen.position, whim || is_careless);
        if is_studied && position.winner.is_none() {
            let look_ahead = |choice: Choice| {
                let later = foresee(judge, rival, &choice.position);
                (choice, backed_up(judge, &choice.glance, later, turns_apart))
            };
            let looks = [chosen].into_iter().chain(siblings(options, count, dice)).map(look_ahead).collect();
            steps.push(Step { looks, whim: std::mem::take(&mut whim) });
        }
    }
    Harvest { lessons: lessons(judge, &steps, turns_apart), rankings, finished: position.winner.is_some() }
}
