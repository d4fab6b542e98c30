//! Tunes Strateq's appraisal by self-play, and tries settings for its ranks: `cargo run --release --example strateq_tune`.

mod fit;
mod polish;
mod selfplay;
mod tables;

use std::collections::VecDeque;
use std::error::Error;
use std::fs;
use std::path::PathBuf;

use barricadewb::internals::game::{Random, derive_seed};
use barricadewb::internals::strateq::players::appraisal::{Weights, chance};
use barricadewb::internals::strateq::players::search::Limits;
use barricadewb::internals::strateq::players::{Mind, Officer};
use barricadewb::internals::strateq::rules::{Position, Side, Strateq};
use barricadewb::internals::strateq::ruleset::Army;
use clap::Parser;
use ndarray::{Array1, Axis, concatenate};
use rayon::prelude::*;
use selfplay::{learner, play};

/// How much of a position's label comes from what follows it, rather than from its own search.
const LAMBDA: f32 = 0.95;
/// How far the weights go from the guesses to the fit. A fit also learns what merely goes with winning, such as standing
/// near the enemy's throne, and a deep search would give pieces away for that.
const TRUST: f32 = 0.5;
/// The rounds whose games are fitted.
const MEMORY: usize = 4;

#[derive(Parser)]
enum Command {
    /// Fit the weights in a file to the results of games. It is rewritten after every round
    Fit {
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
    /// Nudge the weights in a file towards whatever gains more
    Polish {
        file: PathBuf,
        #[arg(long, default_value = "classic")]
        army: Army,
        #[arg(long, default_value_t = 4000)]
        games: u64,
        /// For each action
        #[arg(long, default_value_t = 2500)]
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

fn improve(file: PathBuf, rounds: u64, games: u64, positions: u64, seed: u64) -> Result<(), Box<dyn Error>> {
    let mut weights: Weights = fs::read_to_string(&file)?.parse()?;
    let guesses: Array1<f32> = include_str!("guesses.txt").parse::<Weights>()?.numbers().map(|guess| *guess).collect();
    let mut memory = VecDeque::<Vec<Lesson>>::new();
    for round in 0..rounds {
        let officer = Officer { mind: learner(positions), weights: &weights, uses_all_time: false };
        memory.push_front(
            (0..games).into_par_iter().map(|nth| lesson(&officer, derive_seed(seed, round * games + nth))).collect(),
        );
        memory.truncate(MEMORY);
        let lessons: Vec<&Lesson> = memory.iter().flatten().collect();
        let chances: Array1<f32> = lessons.iter().flat_map(|(_, samples)| samples).map(|&(_, chance)| chance).collect();
        let figures = |(rules, samples): &&Lesson| {
            selfplay::figures(rules, samples.iter().map(|(position, _)| position), &weights)
        };
        let figures: Vec<_> = lessons.par_iter().map(figures).collect();
        let figures = concatenate(Axis(0), &figures.iter().map(|game| game.view()).collect::<Vec<_>>())?;
        let mut fitted = guesses.clone();
        let [before, after] = fit::fit(&mut fitted, &figures, &chances);
        weights.numbers().zip(TRUST * fitted + (1.0 - TRUST) * &guesses).for_each(|(weight, new)| *weight = new);
        fs::write(&file, weights.to_string())?;
        println!(
            "round {}: {} positions, squared error {before:.4} guessed, {after:.4} fitted",
            round + 1,
            chances.len()
        );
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
        despair: 5_000,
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
        Command::Fit { file, rounds, games, positions, seed } => improve(file, rounds, games, positions, seed),
        Command::Polish { file, army, games, positions, seed } => {
            let keep = |weights: &Weights| fs::write(&file, weights.to_string());
            Ok(polish::polish(army.rules(), &fs::read_to_string(&file)?.parse()?, games, positions, seed, keep)?)
        }
        Command::Spar { minds, games, army } => spar(&minds, games, army),
    }
}
