//! Trains the networks that evaluate Barricade positions, by self-play. See `docs/inside/training.md`.

mod boards;
mod learner;
mod lesson;
mod model;
mod selfplay;
#[path = "../solver/solution.rs"]
mod solution;
mod spar;
mod tables;

use std::collections::VecDeque;
use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use barricadewb::internals::barricade::boards::built_in;
use barricadewb::internals::barricade::players::evaluator::network::{DRIFT_UNIT, GameKind, Network, unpack};
use barricadewb::internals::game::{Random, derive_seed};
use clap::{Args, Parser, Subcommand};
use flate2::Compression;
use flate2::write::GzEncoder;
use rayon::prelude::*;

use learner::Learner;
use lesson::{Lesson, Ranking};
use model::{Errors, Model, RANKERS};
use selfplay::{Harvest, Method};
use tables::Mix;

const GAMES_A_ROUND: u64 = 8;
/// Solving a game takes seconds, so a solved one is played more often.
const GAMES_A_SOLUTION: u64 = 48;
const BATCH: usize = 512;
const TURNS_A_REPORT: usize = 100_000;
const RANKINGS_A_DRILL: usize = 64;
const TURNS_A_DRILL: usize = 200;

/// Trains Barricade's networks. The same arguments give the same weights, on any number of cores.
#[derive(Parser)]
struct Arguments {
    /// Play games that the first pawn home wins; by default, all pawns must get home
    #[arg(long)]
    sprint: bool,
    /// Play with three or four seats instead of two
    #[arg(long)]
    company: bool,
    /// A built-in board to play on besides the generated ones
    #[arg(long)]
    board: Option<String>,
    /// The percentage of games played on that board
    #[arg(long, default_value_t = 100)]
    share: usize,
    #[command(subcommand)]
    job: Job,
}

#[derive(Subcommand)]
enum Job {
    /// Trains weights by self-play
    Learn(Course),
    /// Plays one set of weights against another
    Spar {
        /// The weights whose score is reported
        challenger: PathBuf,
        /// The weights that play all the other seats
        holder: PathBuf,
        /// The number of game setups; each is played once from every seat
        #[arg(long, default_value_t = 1000)]
        setups: u64,
    },
}

#[derive(Args)]
struct Course {
    /// The file that the weights are written to, at every progress report
    out: PathBuf,
    /// Weights to start from, instead of random ones
    #[arg(long)]
    from: Option<PathBuf>,
    /// Fixed weights that play the other seat, so that training can find their weaknesses
    #[arg(long)]
    against: Option<PathBuf>,
    /// How many turns to learn from, in thousands
    #[arg(long, default_value_t = 1000)]
    turns: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The learning rate at the start
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// The learning rate at the end; the rate changes linearly
    #[arg(long, default_value_t = 0.0001)]
    final_rate: f32,
    /// How many alternative moves to learn from with each move that was played
    #[arg(long, default_value_t = 2)]
    siblings: usize,
    /// How many turns each alternative is played on for, to find its target
    #[arg(long, default_value_t = 0, conflicts_with = "against")]
    rollout: usize,
    /// The percentage of rounds that are played on a small board and learn its exact values
    #[arg(long, default_value_t = 0, conflicts_with = "against", value_parser = clap::value_parser!(u8).range(..=100))]
    solved: u8,
    /// The extra weight of errors that could change the choice between those moves
    #[arg(long, default_value_t = 80.0)]
    contrast: f32,
    /// The size of the replay buffer, in thousands of turns
    #[arg(long, default_value_t = 300)]
    memory: usize,
    /// How many times each turn is trained on, on average
    #[arg(long, default_value_t = 5)]
    repeats: usize,
}

fn read(path: &Path) -> Result<Model, String> {
    let bytes =
        fs::read(path).and_then(|file| unpack(&file)).map_err(|error| format!("{}: {error}", path.display()))?;
    Model::from_bytes(&bytes).ok_or_else(|| format!("{}: not the weights of this network", path.display()))
}

fn write(path: &Path, model: &Model) -> io::Result<()> {
    let mut file = GzEncoder::new(File::create(path)?, Compression::best());
    file.write_all(&model.to_bytes())?;
    file.try_finish()
}

fn network(model: &Model) -> Network {
    Network::from_bytes(&model.to_bytes()).expect("the model has the network's shape")
}

fn learn(course: &Course, mix: &Mix) -> Result<(), String> {
    let Course { siblings, rollout, .. } = *course;
    let mut dice = Random::new(course.seed);
    let mut learner = Learner::new(course.from.as_deref().map_or_else(|| Ok(Model::random(&mut dice)), read)?);
    let rival = course.against.as_deref().map(read).transpose()?.as_ref().map(network);
    let mut memory = VecDeque::<Lesson>::new();
    let mut rankers_memory = [VecDeque::<Ranking>::new(), VecDeque::new()];
    let (mut games, mut unfinished, mut turns, goal) = (0, 0, 0, 1000 * course.turns);
    while turns < goal {
        let player = network(&learner.settled);
        let solved = (dice.below(100) < course.solved.into()).then(|| mix.draw_solved(&mut dice));
        let (rules, solution) = solved.unzip();
        let method = Method { rival: rival.as_ref(), solution: solution.as_ref(), siblings, rollout };
        let play = |nth| {
            let dice = &mut Random::new(derive_seed(course.seed, nth));
            selfplay::play(&rules.clone().unwrap_or_else(|| mix.draw(dice)), &player, method, dice)
        };
        let round = games..games + if solution.is_some() { GAMES_A_SOLUTION } else { GAMES_A_ROUND };
        let harvests: Vec<Harvest> = round.into_par_iter().map(play).collect();
        let before = turns;
        for Harvest { lessons, rankings, finished } in harvests {
            (games, unfinished, turns) = (games + 1, unfinished + usize::from(!finished), turns + lessons.len());
            memory.extend(lessons);
            rankers_memory.iter_mut().zip(rankings).for_each(|(all, new)| all.extend(new));
        }
        memory.drain(..memory.len().saturating_sub(1000 * course.memory));

        // Warm the rate up slowly: the first lessons come from only a few games, which the network would overfit.
        let warmth = (turns as f32 / 30_000.0).min(1.0);
        let rate = warmth * (course.rate + (course.final_rate - course.rate) * (before as f32 / goal as f32));
        for _ in before * course.repeats / BATCH..turns * course.repeats / BATCH {
            let batch: Vec<&Lesson> = (0..BATCH).map(|_| &memory[dice.below(memory.len())]).collect();
            learner.study(&batch, rate, course.contrast);
        }
        for (rankings, layers) in rankers_memory.iter_mut().zip(RANKERS).filter(|(rankings, _)| !rankings.is_empty()) {
            rankings.drain(..rankings.len().saturating_sub(100 * course.memory));
            for _ in before / TURNS_A_DRILL..turns / TURNS_A_DRILL {
                let batch: Vec<_> = (0..RANKINGS_A_DRILL).map(|_| &rankings[dice.below(rankings.len())]).collect();
                learner.drill(layers.clone(), &batch, 0.001 + 2.0 * rate);
            }
        }
        if turns / TURNS_A_REPORT > before / TURNS_A_REPORT || turns >= goal {
            let Errors { shared, misleading, drift, count } = std::mem::take(&mut learner.errors);
            let [shared, misleading, drift] = [shared, misleading, drift].map(|squares| (squares / count).sqrt());
            eprintln!(
                "{turns} turns, {games} games, {unfinished} broken off; \
                 errors: {shared:.4} shared, {misleading:.5} misleading, {:.2} steps",
                drift * DRIFT_UNIT
            );
            let out = &course.out;
            write(out, &learner.settled).map_err(|error| format!("{}: {error}", out.display()))?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { sprint, company, board, share, job } = Arguments::parse();
    let find = |name: String| {
        let board = built_in().boards().find(|board| board.name() == name).cloned();
        board.map(|board| (board, share)).ok_or(format!("no built-in board is called {name}"))
    };
    let mix = Mix { kind: GameKind { sprint, duel: !company }, favourite: board.map(find).transpose()? };
    match job {
        Job::Learn(course) if company && (course.against.is_some() || course.solved > 0) => {
            Err("--against and --solved are for two seats")?;
        }
        Job::Learn(course) => learn(&course, &mix)?,
        Job::Spar { challenger, holder, setups } => {
            let (challenger, holder) = (network(&read(&challenger)?), network(&read(&holder)?));
            println!("{}", spar::report(&challenger, &holder, &mix, setups));
        }
    }
    Ok(())
}
