//! Measures a level against perfect play on small boards. See `docs/inside/strength.md`.
//!
//! The tool sums the winning chance that a player's moves give away in a game. On average, that sum equals the amount
//! by which the player scores below 50%, and it is far less noisy than counting wins.

mod solution;

use std::error::Error;
use std::path::PathBuf;

use barricadewb::internals::barricade::boards;
use barricadewb::internals::barricade::rules::{Barricade, HouseRules, Move};
use barricadewb::internals::game::{Die, Level, PerSeat, Question, Random, Roll, Roster, Rules};
use clap::Parser;
use rayon::prelude::*;

use solution::{Solution, all_moves};

const MOST_POSITIONS: usize = 6_000_000;
const LONGEST_GAME: usize = 2000;

/// Solves each board of a file for seats 1 and 2, and plays a level against the solution from both seats.
#[derive(Parser)]
struct Arguments {
    #[arg(default_value = "tools/solver/Boards")]
    boards: PathBuf,
    /// Solve only the board with this name
    #[arg(long)]
    board: Option<String>,
    /// Pawns for each seat, all of which must get home
    #[arg(long, default_value_t = 1)]
    pawns: u8,
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u8).range(1..=15))]
    level: u8,
    /// The number of games on each board
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(2..))]
    games: u64,
}

/// Plays one game against perfect play, and returns the total winning chance that `level` gives away.
fn loss(rules: &Barricade, solution: &Solution, level: Level, game: u64) -> f32 {
    let (seat, mut player) = (rules.seats()[game as usize % 2], Barricade::built_in(level));
    let (mut dice, mut position, mut lost) = (Random::new(game), rules.start(0), 0.0);
    for _ in 0..LONGEST_GAME {
        let die = Die::draw(&mut dice);
        let rivals_chance = |action: &Option<Move>| solution.chance(&rules.after(&position, *action));
        let best =
            all_moves(rules, &position, die).into_iter().min_by(|a, b| rivals_chance(a).total_cmp(&rivals_chance(b)));
        let mut action = best.flatten();
        if position.to_move == seat && action.is_some() {
            let chosen = Some(player.choose(&Question::new(rules, &position, die)).expect("it has a move").action);
            lost += rivals_chance(&chosen) - rivals_chance(&action);
            action = chosen;
        }
        position = rules.after(&position, action);
        if position.winner.is_some() {
            break;
        }
    }
    lost
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { boards, board: wanted, pawns, level, games } = Arguments::parse();
    let mut scores = Vec::new();
    let collection = boards::load(&boards).map_err(|error| error.to_string())?;
    for board in collection.boards().filter(|board| wanted.as_ref().is_none_or(|name| name == board.name())) {
        let rules = Barricade::new(board.clone(), PerSeat([pawns, pawns, 0, 0]), HouseRules::empty())?;
        let Some(solution) = Solution::of(&rules, MOST_POSITIONS) else {
            println!("{}: more than {MOST_POSITIONS} positions", board.name());
            continue;
        };
        let losses: Vec<f32> =
            (0..games).into_par_iter().map(|game| loss(&rules, &solution, Level::new(level), game)).collect();
        let mean = losses.iter().sum::<f32>() / games as f32;
        let variance = losses.iter().map(|loss| (loss - mean).powi(2)).sum::<f32>() / (games - 1) as f32;
        println!(
            "{}: {} positions; the first seat wins {:.2}%; level {level} scores {:.2}% ± {:.2}",
            board.name(),
            solution.chances.len(),
            100.0 * solution.chance(&rules.start(0)),
            50.0 - 100.0 * mean,
            196.0 * (variance / games as f32).sqrt(),
        );
        scores.push(50.0 - 100.0 * mean);
    }
    if scores.is_empty() {
        Err(format!("{} has no such board that is small enough to solve", boards.display()))?;
    }
    println!("mean of {} boards: {:.2}%", scores.len(), scores.iter().sum::<f32>() / scores.len() as f32);
    Ok(())
}
