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
/// One lesson in this many has all its moves judged, for the scouts.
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

/// One move of a game, with the ones that were not made.
struct Step {
    /// Each with what a look ahead makes of it. The first was chosen.
    looks: Vec<(Choice, Verdict)>,
    /// Whether this step does not follow from the last by best play, so that it says nothing of what came before.
    is_break: bool,
    is_taught: bool,
}

/// The lessons of a game's `steps`, which are so many `turns` apart.
fn lessons(judge: &mut Judge<'_>, steps: &[Step], turns: f32) -> Vec<Lesson> {
    let lambda = 1.0 - turns / (TURNS_A_PAWN * pawns_needed(judge) as f32);
    let forecast_fade = 1.0 - turns / (FORECAST_ROUNDS * judge.seats().len() as f32);
    let mut surprise = Verdict::default();
    let mut lessons = Vec::new();
    for Step { looks, is_break, is_taught } in steps.iter().rev() {
        let teach =
            |(choice, look): &(Choice, Verdict)| Example::new(judge, &choice.position, &look.plus(lambda, &surprise));
        if *is_taught {
            lessons.push(looks.iter().map(teach).collect());
        }
        let (chosen, look) = &looks[0];
        surprise = if *is_break { Verdict::default() } else { look.plus(lambda, &surprise).plus(-1.0, &chosen.glance) };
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
    let Method { rival, siblings: count } = method;
    let mut memory = None;
    let judge = &mut Judge::with_network(rules, network, &mut memory);
    let rivals_seat = rival.map(|rival| (rival, pick(dice, judge.seats())));
    let turns_apart = if rival.is_some() { 2.0 } else { 1.0 };
    // Now and then a table of careless players shows the network what people leave it to judge.
    let whims = pick(dice, &[400, 400, 200, 100, 60, 8]);
    let mut position = rules.start(0);
    let work = judge.verdict(&position).work.0.iter().sum::<f32>() as usize;
    // The longer the game, the more turns between stretches are played quickly, so that it does not crowd out others.
    let cycle = STRETCH + work.saturating_sub(200) / 2;
    // A game is broken off here, and the network's own opinion stands for its result.
    let longest_game = (100 * judge.seats().len() + 3 * work).min(2500);
    let (mut steps, mut rankings) = (Vec::new(), [Vec::new(), Vec::new()]);
    let mut is_break = false;
    for turn in (dice.below(cycle)..).take(longest_game) {
        if position.winner.is_some() {
            break;
        }
        let die = Die::draw(dice);
        if let Some((rival, _)) = rivals_seat.filter(|&(_, seat)| seat == position.to_move) {
            position = answered(judge, rival, &position, die, Breadth::WIDE).position;
            continue;
        }
        let is_studied = turn % cycle < STRETCH;
        let is_taught = is_studied && dice.below(3) > 0;
        let is_careless = dice.below(whims) == 0;
        if is_taught && dice.below(RANKED) == 0 {
            for (all, new) in rankings.iter_mut().zip(Ranking::of_roll(judge, &position, die, dice)) {
                all.extend(new);
            }
        }
        let breadth = if is_taught || is_careless { Breadth::WIDE } else { Breadth::NARROW };
        let mut options = choices(judge, &position, die, breadth);
        let chosen = options.remove(if is_careless { dice.below(options.len()) } else { 0 });
        position = chosen.position;
        is_break |= is_careless || !is_studied;
        if is_studied && position.winner.is_none() {
            let look_ahead = |choice: Choice| {
                let later = foresee(judge, rival, &choice.position);
                (choice, backed_up(judge, &choice.glance, later, turns_apart))
            };
            let others = siblings(options, if is_taught { count } else { 0 }, dice);
            let looks = [chosen].into_iter().chain(others).map(look_ahead).collect();
            steps.push(Step { looks, is_break: std::mem::take(&mut is_break), is_taught });
        }
    }
    Harvest { lessons: lessons(judge, &steps, turns_apart), rankings, finished: position.winner.is_some() }
}
