//! Tunes Strateq's appraisal by self-play, and tries settings for its ranks: `cargo run --release --example strateq_tune`.

mod fit;
mod tables;

use std::collections::VecDeque;
use std::error::Error;
use std::fs;
use std::path::PathBuf;

use barricadewb::internals::game::{Outcome, Question, Random, Rules, derive_seed};
use barricadewb::internals::strateq::players::appraisal::{Appraisal, Score, Weights, chance};
use barricadewb::internals::strateq::players::battle::Battle;
use barricadewb::internals::strateq::players::search::Limits;
use barricadewb::internals::strateq::players::{Mind, Officer};
use barricadewb::internals::strateq::rules::{Position, Side, Strateq};
use barricadewb::internals::strateq::ruleset::Army;
use clap::Parser;
use ndarray::{Array1, Array2};
use rayon::prelude::*;

/// How much of a position's label comes from what follows it, rather than from its own search.
const LAMBDA: f32 = 0.95;
/// One action in so many is chosen at random, so that bad positions are seen too.
const BLUNDERS: usize = 40;
/// The rounds whose games are fitted.
const MEMORY: usize = 4;

#[derive(Parser)]
enum Command {
    /// Improve the weights in a file, which is rewritten after every round
    Weights {
        file: PathBuf,
        #[arg(long, default_value_t = 10)]
        rounds: u64,
        /// In each round
        #[arg(long, default_value_t = 500)]
        games: u64,
        /// For each action
        #[arg(long, default_value_t = 1500)]
        positions: u64,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Print each mind's score against the one before it
    Spar {
        /// Each as POSITIONS,DEPTH,BLOWS,WHIM,CARELESSNESS,LOYAL and perhaps ,WEIGHTS-FILE
        #[arg(num_args = 2.., required = true)]
        minds: Vec<String>,
        #[arg(long, default_value_t = 200)]
        games: u64,
        #[arg(long, default_value = "classic")]
        army: Army,
    },
}

/// Each position of a game with its score, and Red's share of the point.
fn play(
    rules: &Strateq,
    seed: u64,
    officers: [&Officer<'_>; 2],
    mut dice: Option<&mut Random>,
) -> (Vec<(Position, Score)>, f32) {
    let (mut position, mut history) = (rules.start(seed), Vec::<(Position, Score)>::new());
    loop {
        if let Some(outcome) = rules.outcome(&position) {
            return (history, if outcome == Outcome::Drawn { 0.5 } else { f32::from(position.to_move == Side::Blue) });
        }
        let (officer, actions) = (officers[position.to_move], rules.actions(&position));
        let blunder = dice.as_mut().and_then(|dice| actions.get(dice.below(BLUNDERS * actions.len())).copied());
        let best = officer.choose_among(&Question::new(rules, &position, ()), actions);
        let next = rules.after(&position, blunder.or(best.map(|best| best.action)));
        let score = best.map_or(0, |best| best.score);
        // Both sides agree that it is over.
        if score < -officer.mind.despair && history.last().is_some_and(|&(_, last)| last > officer.mind.despair) {
            return (history, f32::from(position.to_move == Side::Blue));
        }
        history.push((position, score));
        position = next;
    }
}

/// A table, and positions with the mover's chance.
type Lesson = (Strateq, Vec<(Position, f32)>);

fn lesson(officer: &Officer<'_>, seed: u64) -> Lesson {
    let mut dice = Random::new(seed);
    let rules = tables::any(&mut dice);
    let (history, mut for_red) = play(&rules, seed, [officer; 2], Some(&mut dice));
    let mut samples = Vec::new();
    for (position, score) in history.into_iter().rev() {
        let for_mover = |chance: f32| if position.to_move == Side::Red { chance } else { 1.0 - chance };
        for_red = LAMBDA * for_red + (1.0 - LAMBDA) * for_mover(chance(score));
        // In a long peace the score holds the mover's impatience.
        if position.quiet < 30 && dice.below(2) == 0 {
            samples.push((position.clone(), for_mover(for_red)));
        }
    }
    (rules, samples)
}

/// Blows count by the pieces' worth, so the figures are worked out afresh for the latest weights.
fn figures((rules, samples): &Lesson, weights: &Weights) -> Vec<f32> {
    let Some((earliest, _)) = samples.last() else { return Vec::new() };
    let (appraisal, mut figures) = (Appraisal::new(rules, earliest, weights), Vec::new());
    for (position, _) in samples {
        figures.extend(appraisal.figures(&Battle::new(&appraisal.theatre, position)).numbers().map(|figure| *figure));
    }
    figures
}

fn improve(file: PathBuf, rounds: u64, games: u64, positions: u64, seed: u64) -> Result<(), Box<dyn Error>> {
    let mut weights: Weights = fs::read_to_string(&file)?.parse()?;
    let mut memory = VecDeque::<Vec<Lesson>>::new();
    for round in 0..rounds {
        let mind =
            Mind { limits: Limits::positions(positions), whim: 30, carelessness: 0, is_loyal: false, despair: 7_000 };
        let officer = Officer { mind, weights: &weights, uses_all_time: false };
        memory.push_front(
            (0..games).into_par_iter().map(|nth| lesson(&officer, derive_seed(seed, round * games + nth))).collect(),
        );
        memory.truncate(MEMORY);
        let lessons: Vec<&Lesson> = memory.iter().flatten().collect();
        let chances: Array1<f32> = lessons.iter().flat_map(|(_, samples)| samples).map(|&(_, chance)| chance).collect();
        let mut numbers: Array1<f32> = weights.numbers().map(|number| *number).collect();
        let figures = lessons.par_iter().flat_map_iter(|lesson| figures(lesson, &weights)).collect();
        let figures = Array2::from_shape_vec((chances.len(), numbers.len()), figures)?;
        let [before, after] = fit::fit(&mut numbers, &figures, &chances);
        weights.numbers().zip(numbers).for_each(|(weight, fitted)| *weight = fitted);
        fs::write(&file, weights.to_string())?;
        println!("round {}: {} positions, squared error {before:.4} to {after:.4}", round + 1, chances.len());
    }
    Ok(())
}

fn read_mind(text: &str) -> Result<(Mind, Weights), Box<dyn Error>> {
    let [positions, depth, blows, whim, carelessness, loyal, ref file @ ..] = text.split(',').collect::<Vec<_>>()[..]
    else {
        return Err(format!("`{text}` has fewer than six parts").into());
    };
    let limits = Limits { depth: depth.parse()?, blows: blows.parse()?, positions: positions.parse()? };
    let mind = Mind {
        limits,
        whim: whim.parse()?,
        carelessness: carelessness.parse()?,
        is_loyal: loyal == "1",
        despair: 7_000,
    };
    Ok((mind, if let [file] = file { fs::read_to_string(file)?.parse()? } else { Weights::tuned().clone() }))
}

fn spar(texts: &[String], games: u64, army: Army) -> Result<(), Box<dyn Error>> {
    let minds = texts.iter().map(|text| read_mind(text)).collect::<Result<Vec<_>, _>>()?;
    let officers: Vec<_> =
        minds.iter().map(|(mind, weights)| Officer { mind: *mind, weights, uses_all_time: false }).collect();
    for (text, [lower, upper]) in texts[1..].iter().zip(officers.array_windows()) {
        let point = |nth: u64| match nth % 2 {
            0 => play(army.rules(), nth / 2, [upper, lower], None).1,
            _ => 1.0 - play(army.rules(), nth / 2, [lower, upper], None).1,
        };
        println!("{text}: {:.1}%", 100.0 * (0..games).into_par_iter().map(point).sum::<f32>() / games as f32);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    match Command::parse() {
        Command::Weights { file, rounds, games, positions, seed } => improve(file, rounds, games, positions, seed),
        Command::Spar { minds, games, army } => spar(&minds, games, army),
    }
}
