//! Trains the network that judges Barricade positions, by self-play on generated boards. See `docs/training.md`.

mod boards;
mod learner;
mod selfplay;
mod whitening;

use std::collections::VecDeque;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use barricadewb::internals::barricade::players::judge::network::Network;
use barricadewb::internals::game::{Dice, derive_seed};
use clap::Parser;
use rayon::prelude::*;

use learner::{Learner, Lesson, random_network};
use selfplay::{Harvest, Method};
use whitening::Whitening;

const BOARDS_A_ROUND: u64 = 32;
/// How many of the latest lessons are kept to draw from.
const MEMORY: usize = 500_000;
const BATCH: usize = 256;
/// How often a lesson is studied, on average.
const REPEATS: usize = 2;
const ROUNDS_A_REPORT: u64 = 50;
/// Rounds played beforehand, to see how the features vary.
const SAMPLE_ROUNDS: u64 = 6;

/// Trains Barricade's network. The same arguments give the same weights, on any number of cores.
#[derive(Parser)]
struct Arguments {
    /// Where the weights are written, every fifty rounds and at the end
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
    #[arg(long, default_value_t = 0.75)]
    lambda: f32,
    /// The chance of winning that a player gives up to be one step nearer home
    #[arg(long, default_value_t = 0.0002)]
    haste: f32,
    /// Compare the moves of one turn in this many by looking a turn further; 0 for none
    #[arg(long, default_value_t = 32)]
    compare: usize,
    /// How much more an error counts if it could change which of those moves is chosen
    #[arg(long, default_value_t = 100.0)]
    contrast: f32,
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
    let Arguments { out, from, rounds, seed, rate, lambda, haste, compare, contrast } = Arguments::parse();
    let mut dice = Dice::new(seed);
    let method = Method { lambda, haste, compare };
    let play_round = |network: &Network, round: u64| -> Vec<Harvest> {
        let boards = (round * BOARDS_A_ROUND..(round + 1) * BOARDS_A_ROUND).into_par_iter();
        boards.map(|nth| selfplay::play(network, method, derive_seed(seed, nth))).collect()
    };

    let earlier = from.as_deref().map(read).transpose()?;
    let mut player = earlier.clone().unwrap_or_else(|| Box::new(Network::ZERO));
    let sample: Vec<Harvest> = (1..=SAMPLE_ROUNDS).flat_map(|nth| play_round(&player, rounds + nth)).collect();
    let examples = sample.into_iter().flat_map(|harvest| harvest.lessons).flatten();
    let whitening = Whitening::of(&examples.flat_map(|example| example.seats).collect::<Vec<_>>());
    let mut learner =
        Learner::new(earlier.map_or_else(|| random_network(&mut dice), |network| whitening.absorb(&network)));

    let mut lessons = VecDeque::<Lesson>::new();
    let (mut tally, mut error, mut studied) = (Harvest::default(), 0.0, 0);
    for round in 1..=rounds {
        let mut fresh = 0;
        for mut harvest in play_round(&player, round) {
            let examples = harvest.lessons.iter_mut().flatten();
            examples.flat_map(|example| &mut example.seats).for_each(|features| whitening.apply(features));
            fresh += harvest.lessons.len();
            lessons.extend(harvest.lessons);
            tally.games += harvest.games;
            tally.unfinished += harvest.unfinished;
            tally.turns += harvest.turns;
        }
        lessons.drain(..lessons.len().saturating_sub(MEMORY));
        let rate = rate * (1.0 - 0.98 * round as f32 / rounds as f32);
        for _ in 0..fresh * REPEATS / BATCH {
            error += learner.study((0..BATCH).map(|_| &lessons[dice.below(lessons.len())]), rate, contrast);
            studied += BATCH;
        }
        player = whitening.restore(&learner.settled);
        if round % ROUNDS_A_REPORT == 0 || round == rounds {
            let Harvest { games, unfinished, turns, .. } = std::mem::take(&mut tally);
            let mean_error = (std::mem::take(&mut error) / std::mem::take(&mut studied) as f32).sqrt();
            eprintln!("round {round}: {games} games, {unfinished} broken off, {turns} turns, error {mean_error:.4}");
            write(&out, &mut player)?;
        }
    }
    Ok(())
}
