//! Measures the playing style of each Barricade opponent: `cargo run --release --example styles`.
//!
//! Every opponent is given the same turns, taken from games on the built-in boards. Differences between rows therefore
//! come from the opponents, not from the positions that they met.

use std::sync::Arc;

use barricadewb::internals::barricade::boards;
use barricadewb::internals::barricade::players::MoveEffects;
use barricadewb::internals::barricade::players::evaluator::Evaluator;
use barricadewb::internals::barricade::rules::{Barricade, Board, HouseRules, Position};
use barricadewb::internals::game::{Die, Game, Level, PerSeat, Question, Random, Roll, Roster, Rules};
use rayon::prelude::*;

const GAMES_A_BOARD: u64 = 2;
/// The level whose games supply the turns.
const SAMPLER: u8 = 7;
/// The levels measured. Level 15 differs from level 14 only in search depth, and takes a thousand times as long.
const LEVELS: std::ops::RangeInclusive<u8> = 1..=14;

struct Sample {
    rules: Barricade,
    turns: Vec<(Position, Die)>,
}

/// What an opponent did in one turn, and what it could have done.
struct Answer {
    effects: MoveEffects,
    could_hit: bool,
    could_lift: bool,
}

/// Plays games of two seats with three pawns each, and collects the turns that offered a choice.
fn sample(board: &Board) -> Sample {
    let seats = &board.seats()[..2];
    let pawns = PerSeat::from_fn(|seat| if seats.contains(&seat) { 3 } else { 0 });
    let rules = Barricade::new(board.clone(), pawns, HouseRules::empty()).unwrap();
    let mut player = Barricade::built_in(Level::new(SAMPLER));
    let mut turns = Vec::new();
    for seed in 0..GAMES_A_BOARD {
        let mut game = Game::new(Arc::new(rules.clone()), PerSeat::default(), seed);
        let mut dice = Random::new(seed);
        while game.outcome().is_none() {
            let (position, die) = (*game.position(), Die::draw(&mut dice));
            if rules.steps(&position, die).count() > 1 {
                turns.push((position, die));
            }
            let action =
                game.can_move(die).then(|| player.choose(&Question::new(&rules, &position, die)).unwrap().action);
            game.play(die, action).unwrap();
        }
    }
    Sample { rules, turns }
}

fn answers(level: u8, Sample { rules, turns }: &Sample) -> Vec<Answer> {
    let mut player = Barricade::built_in(Level::new(level));
    let mut memory = None;
    let mut evaluator = Evaluator::new(rules, &mut memory);
    let mut answers = Vec::new();
    for (position, die) in turns {
        let action = player.choose(&Question::new(rules, position, *die)).unwrap().action;
        let after = rules.after(position, Some(action));
        if after.winner.is_none() {
            let evaluations = [&evaluator.evaluate(position), &evaluator.evaluate(&after)];
            answers.push(Answer {
                effects: MoveEffects::of(&mut evaluator, position, action, evaluations),
                could_hit: rules.steps(position, *die).any(|step| position.pawn_at(step.to).is_some()),
                could_lift: rules.steps(position, *die).any(|step| position.stones.contains(step.to)),
            });
        }
    }
    answers
}

fn main() {
    let samples: Vec<Sample> = boards::built_in().boards().map(sample).collect();
    println!("{} turns\n", samples.iter().map(|sample| sample.turns.len()).sum::<usize>());
    println!("| level | name | progress | hits | lifts | hindrance | danger | foremost | hindmost |");
    println!("| ---: | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    for level in LEVELS {
        let answers: Vec<Answer> = samples.par_iter().flat_map_iter(|sample| answers(level, sample)).collect();
        let mean = |counts: fn(&Answer) -> bool, value: fn(MoveEffects) -> f32| {
            let values: Vec<f32> = answers.iter().filter(|a| counts(a)).map(|answer| value(answer.effects)).collect();
            values.iter().sum::<f32>() / values.len() as f32
        };
        let has_order = |answer: &Answer| !(answer.effects.foremost && answer.effects.hindmost);
        println!(
            "| {level} | {} | {:.1} | {:.0}% | {:.0}% | {:.1} | {:.1}% | {:.0}% | {:.0}% |",
            Barricade::character(Level::new(level)).name,
            mean(|_| true, |effects| effects.progress),
            mean(|answer| answer.could_hit, |effects| 100.0 * f32::from(effects.hits)),
            mean(|answer| answer.could_lift, |effects| 100.0 * f32::from(effects.lifts)),
            mean(|answer| answer.effects.lifts, |effects| effects.hindrance),
            mean(|_| true, |effects| 100.0 * effects.danger),
            mean(has_order, |effects| 100.0 * f32::from(effects.foremost)),
            mean(has_order, |effects| 100.0 * f32::from(effects.hindmost)),
        );
    }
}
