//! Trains the network that judges Barricade positions, by self-play on generated boards. See `docs/training.md`.

mod boards;
mod learner;
mod selfplay;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use barricadewb::internals::barricade::players::judge::network::Network;
use barricadewb::internals::game::{Dice, derive_seed};
use clap::Parser;
use rayon::prelude::*;

use learner::{Learner, Lesson, random_network};
use selfplay::{Harvest, Method};

const BOARDS_A_ROUND: u64 = 32;
/// How many of the latest lessons are kept to draw from.
const MEMORY: usize = 250_000;
const BATCH: usize = 256;
/// How often a lesson is studied, on average.
const REPEATS: usize = 2;
const ROUNDS_A_REPORT: u64 = 100;

/// Trains Barricade's network. The same arguments give the same weights, on any number of cores.
#[derive(Parser)]
struct Arguments {
    /// Where the weights are written, every hundred rounds and at the end
    out: PathBuf,
    /// Weights to go on from, instead of random ones
    #[arg(long)]
    from: Option<PathBuf>,
    /// Rounds of self-play, each on 32 new boards
    #[arg(long, default_value_t = 1000)]
    rounds: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The learning rate at the start; it falls evenly to a fiftieth of this
    #[arg(long, default_value_t = 0.001)]
    rate: f32,
    /// The λ of TD(λ)
    #[arg(long, default_value_t = 0.8)]
    lambda: f32,
    /// The chance of winning that a player gives up to be one step nearer home
    #[arg(long, default_value_t = 0.0002)]
    haste: f32,
}

fn read(path: &Path) -> Result<Box<Network>, String> {
    let bytes = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Network::from_bytes(&bytes).ok_or_else(|| format!("{}: not the weights of this network", path.display()))
}

fn write(path: &Path, network: &mut Network) -> Result<(), String> {
    let bytes: Vec<u8> = network.parts().into_iter().flatten().flat_map(|weight| weight.to_le_bytes()).collect();
    fs::write(path, bytes).map_err(|error| format!("{}: {error}", path.display()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { out, from, rounds, seed, rate, lambda, haste } = Arguments::parse();
    let mut dice = Dice::new(seed);
    let mut learner = Learner::new(from.map_or_else(|| Ok(random_network(&mut dice)), |path| read(&path))?);
    let mut lessons = std::collections::VecDeque::<Lesson>::new();
    let (mut tally, mut error, mut studied) = (Harvest::default(), 0.0, 0);
    for round in 1..=rounds {
        let seeds = (round * BOARDS_A_ROUND..(round + 1) * BOARDS_A_ROUND).into_par_iter();
        let play = |nth| selfplay::play(&learner.settled, Method { lambda, haste }, derive_seed(seed, nth));
        let mut fresh = 0;
        for harvest in seeds.map(play).collect::<Vec<_>>() {
            fresh += harvest.lessons.len();
            lessons.extend(harvest.lessons);
            tally.games += harvest.games;
            tally.unfinished += harvest.unfinished;
            tally.turns += harvest.turns;
        }
        lessons.drain(..lessons.len().saturating_sub(MEMORY));
        let rate = rate * (1.0 - 0.98 * round as f32 / rounds as f32);
        for _ in 0..fresh * REPEATS / BATCH {
            error += learner.study((0..BATCH).map(|_| &lessons[dice.below(lessons.len())]), rate);
            studied += BATCH;
        }
        if round % ROUNDS_A_REPORT == 0 || round == rounds {
            let Harvest { games, unfinished, turns, .. } = std::mem::take(&mut tally);
            let mean_error = (std::mem::take(&mut error) / std::mem::take(&mut studied) as f32).sqrt();
            eprintln!("round {round}: {games} games, {unfinished} broken off, {turns} turns, error {mean_error:.4}");
            write(&out, &mut learner.settled)?;
        }
    }
    Ok(())
}
