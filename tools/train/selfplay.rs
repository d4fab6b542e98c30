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
pub struct Method {
    /// The chance of winning that a player gives up to be one step nearer home.
    pub haste: f32,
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
pub fn choices(judge: &mut Judge<'_>, position: &Position, die: Die, breadth: Breadth, haste: f32) -> Vec<Choice> {
    let mut moves = Vec::with_capacity(64);
    judge.shortlist(position, die, breadth, &mut moves);
    let actions = moves.iter().copied().map(Some).chain(moves.is_empty().then_some(None));
    let rules = judge.rules;
    let positions = actions.map(|action| rules.after(position, action));
    let mut choices: Vec<_> = positions.map(|next| Choice { position: next, glance: judge.verdict(&next) }).collect();
    let worth = |choice: &Choice| choice.glance.worth(position.to_move, haste);
    choices.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    choices
}

/// Some of the `others`, for a lesson. Close calls teach the most, so the better ones are the likelier.
pub fn siblings(mut others: Vec<Choice>, count: usize, dice: &mut Random) -> Vec<Choice> {
    others.retain(|other| other.position.winner.is_none());
    let mut drawn = Vec::new();
    while drawn.len() < count && !others.is_empty() {
        let among = pick(dice, &[2, 4, 8, usize::MAX]).min(others.len());
        drawn.push(others.remove(dice.below(among)));
    }
    drawn
}

/// What a position is worth, if `later` is the mean of the verdicts so many `turns` on.
pub fn backed_up(judge: &Judge<'_>, glance: &Verdict, later: Verdict, turns: f32) -> Verdict {
    let present = turns / (FORECAST_ROUNDS * judge.seats().len() as f32);
    let forecast = PerSeat::from_fn(|seat| present * glance.work[seat] + (1.0 - present) * later.forecast[seat]);
    Verdict { forecast, work: glance.work, ..later }
}

fn pawns_needed(judge: &Judge<'_>) -> usize {
    judge.seats().iter().map(|&seat| usize::from(judge.rules.goal(seat))).sum()
}

/// A game is broken off here, and the network's own opinion stands for its result.
pub fn longest_game(judge: &Judge<'_>) -> usize {
    100 * judge.seats().len() + 80 * pawns_needed(judge)
}

/// One move of a game, with the ones that were not made.
pub struct Step {
    /// Each with what a look ahead makes of it. The first was chosen.
    pub looks: Vec<(Choice, Verdict)>,
    /// Whether a move was made at random since the last step, so that what follows says nothing of what came before.
    pub whim: bool,
}

/// The lessons of a game's `steps`, which are so many `turns` apart.
pub fn lessons(judge: &mut Judge<'_>, steps: &[Step], turns: f32) -> Vec<Lesson> {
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

pub fn play(
    rules: &Barricade,
    network: &Network,
    Method { haste, spacing, siblings: count }: Method,
    dice: &mut Random,
) -> Harvest {
    let mut memory = None;
    let judge = &mut Judge::with_network(rules, network, &mut memory);
    let look_ahead = |judge: &mut Judge<'_>, choice: &Choice| {
        let by_roll = Die::ALL.map(|die| choices(judge, &choice.position, die, Breadth::NARROW, haste)[0].glance);
        backed_up(judge, &choice.glance, Verdict::mean(&by_roll), 1.0)
    };
    // Now and then a table of careless players shows the network what people leave it to judge.
    let whims = pick(dice, &[200, 200, 60, 60, 60, 8]);
    let mut position = rules.start(0);
    let (mut steps, mut rankings) = (Vec::new(), [Vec::new(), Vec::new()]);
    let mut whim = false;
    for _ in 0..longest_game(judge) {
        let die = Die::draw(dice);
        let (is_studied, is_careless) = (dice.below(spacing) == 0, dice.below(whims) == 0);
        if is_studied && dice.below(RANKED) == 0 {
            for (all, new) in rankings.iter_mut().zip(Ranking::of_roll(judge, &position, die, haste)) {
                all.extend(new);
            }
        }
        let breadth = if is_studied || is_careless { Breadth::WIDE } else { Breadth::NARROW };
        let mut options = choices(judge, &position, die, breadth, haste);
        let chosen = options.remove(if is_careless { dice.below(options.len()) } else { 0 });
        (position, whim) = (chosen.position, whim || is_careless);
        if position.winner.is_some() {
            break;
        }
        if is_studied {
            let all = [chosen].into_iter().chain(siblings(options, count, dice));
            let looks = all.map(|choice| (choice, look_ahead(judge, &choice))).collect();
            steps.push(Step { looks, whim: std::mem::take(&mut whim) });
        }
    }
    Harvest { lessons: lessons(judge, &steps, 1.0), rankings, finished: position.winner.is_some() }
}
