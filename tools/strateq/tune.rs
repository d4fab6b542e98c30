//! Tunes Strateq's evaluator by self-play, and compares skill settings for its opponents:
//! `cargo run --release --example strateq_tune`.

mod fit;
mod selfplay;
mod tables;

use std::collections::VecDeque;
use std::error::Error;
use std::fs;
use std::path::PathBuf;

use barricadewb::internals::game::{Random, derive_seed};
use barricadewb::internals::strateq::players::Skill;
use barricadewb::internals::strateq::players::evaluator::{Evaluator, Weights, chance};
use barricadewb::internals::strateq::players::search::Limits;
use barricadewb::internals::strateq::rules::{Position, Side, Strateq};
use barricadewb::internals::strateq::ruleset::Army;
use clap::Parser;
use ndarray::{Array1, Axis, concatenate};
use rayon::prelude::*;
use selfplay::{Contender, play};

/// The lambda of TD(lambda): the share of a position's label that comes from later positions rather than from its own
/// search score.
const LAMBDA: f32 = 0.85;
/// The number of most recent rounds whose games are used for each fit.
const MEMORY: usize = 3;

#[derive(Parser)]
struct Arguments {
    #[arg(long, global = true, default_value = "original")]
    army: Army,
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Fit the weights in FILE to self-play games on the army and on similar tables, rewriting FILE after every round
    Fit {
        file: PathBuf,
        #[arg(long, default_value_t = 4)]
        rounds: u64,
        /// The number of games in each round
        #[arg(long, default_value_t = 500)]
        games: u64,
        /// The number of positions to search for each action
        #[arg(long, default_value_t = 1500)]
        positions: u64,
    },
    /// Play each player against the one listed before it, and print its score
    Spar {
        /// The players, each as POSITIONS,DEPTH,BLOWS,NOISE,CARELESSNESS,LOYAL with an optional ,WEIGHTS-FILE
        #[arg(num_args = 2.., required = true)]
        players: Vec<String>,
        #[arg(long, default_value_t = 200)]
        games: u64,
    },
}

/// The training data from one game: its table, and positions labelled with the mover's chance of winning.
type Lesson = (Strateq, Vec<(Position, f32)>);

fn lesson(army: Army, weights: &Weights, positions: u64, seed: u64) -> Lesson {
    let mut dice = Random::new(seed);
    let rules = tables::like(army, &mut dice);
    let learner = Contender::learner(&rules, weights, positions);
    let (history, mut for_cyan) = play(seed, [&learner; 2], Some(&mut dice));
    let mut samples = Vec::new();
    for (position, score) in history.into_iter().rev() {
        let for_mover = |chance: f32| if position.to_move == Side::Cyan { chance } else { 1.0 - chance };
        for_cyan = LAMBDA * for_cyan + (1.0 - LAMBDA) * for_mover(chance(score));
        // Skip positions late in a run of quiet turns, where contempt distorts the score.
        if position.quiet < 30 {
            samples.push((position.clone(), for_mover(for_cyan)));
        }
    }
    (rules, samples)
}

fn improve(
    file: PathBuf,
    army: Army,
    rounds: u64,
    games: u64,
    positions: u64,
    seed: u64,
) -> Result<(), Box<dyn Error>> {
    let mut weights: Weights = fs::read_to_string(&file)?.parse()?;
    let mut memory = VecDeque::<Vec<Lesson>>::new();
    for round in 0..rounds {
        let learn = |nth| lesson(army, &weights, positions, derive_seed(seed, round * games + nth));
        memory.push_front((0..games).into_par_iter().map(learn).collect());
        memory.truncate(MEMORY);
        let lessons: Vec<&Lesson> = memory.iter().flatten().collect();
        let chances: Array1<f32> = lessons.iter().flat_map(|(_, samples)| samples).map(|&(_, chance)| chance).collect();
        let figures = |(rules, samples): &&Lesson| {
            selfplay::figures(rules, samples.iter().map(|(position, _)| position), &weights)
        };
        let figures: Vec<_> = lessons.par_iter().map(figures).collect();
        let figures = concatenate(Axis(0), &figures.iter().map(|game| game.view()).collect::<Vec<_>>())?;
        let mut fitted: Array1<f32> = weights.numbers().map(|weight| *weight).collect();
        let [before, after] = fit::fit(&mut fitted, &figures, &chances);
        for (weight, new) in weights.numbers().zip(fitted) {
            *weight = new;
        }
        fs::write(&file, weights.to_string())?;
        println!(
            "round {}: {} positions, squared error {before:.4} before, {after:.4} after",
            round + 1,
            chances.len()
        );
    }
    Ok(())
}

fn read_contender(text: &str, rules: &Strateq) -> Result<Contender, Box<dyn Error>> {
    let [positions, depth, blows, noise, carelessness, loyal, ref file @ ..] = text.split(',').collect::<Vec<_>>()[..]
    else {
        return Err(format!("`{text}` has fewer than six parts").into());
    };
    let skill = Skill {
        limits: Limits { depth: depth.parse()?, blows: blows.parse()?, positions: positions.parse()? },
        noise: noise.parse()?,
        carelessness: carelessness.parse()?,
        is_loyal: loyal == "1",
        resign_threshold: 6_000,
    };
    let weights = if let [file] = file { &fs::read_to_string(file)?.parse()? } else { Weights::tuned(rules) };
    Ok(Contender { skill, evaluator: Evaluator::new(rules, weights) })
}

fn spar(texts: &[String], games: u64, army: Army, seed: u64) -> Result<(), Box<dyn Error>> {
    let contenders = texts.iter().map(|text| read_contender(text, army.rules())).collect::<Result<Vec<_>, _>>()?;
    for (text, [lower, upper]) in texts[1..].iter().zip(contenders.array_windows()) {
        let point = |nth: u64| match nth % 2 {
            0 => play(derive_seed(seed, nth / 2), [upper, lower], None).1,
            _ => 1.0 - play(derive_seed(seed, nth / 2), [lower, upper], None).1,
        };
        let points: Vec<f32> = (0..games).into_par_iter().map(point).collect();
        let draws = points.iter().filter(|&&point| point == 0.5).count();
        println!("{text}: {:.1}%, {draws} drawn", 100.0 * points.iter().sum::<f32>() / games as f32);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { army, seed, command } = Arguments::parse();
    match command {
        Command::Fit { file, rounds, games, positions } => improve(file, army, rounds, games, positions, seed),
        Command::Spar { players, games } => spar(&players, games, army, seed),
    }
}
