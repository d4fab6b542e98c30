//! Measures how fair and how decisive a Strateq table is, from games that one level plays against itself.
//!
//! `strateq match` would play every game twice here, since equal players who swap seats repeat themselves. This gives
//! each game a seed of its own.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use barricadewb::internals::game::{Entrant, Game, Outcome, PerSeat, Question, Roster, derive_seed, record};
use barricadewb::internals::strateq::rules::{Action, Kind, Side, Strateq};
use barricadewb::internals::strateq::ruleset;
use clap::Parser;
use rayon::prelude::*;

#[derive(Parser)]
struct Arguments {
    /// A table file [default: the built-in table]
    #[arg(long)]
    table: Option<PathBuf>,
    #[arg(long, default_value_t = 4, value_parser = 1..=i64::from(Strateq::top_level()))]
    level: i64,
    #[arg(long, default_value_t = 400, value_parser = 1..=100_000)]
    games: i64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn play(rules: &Arc<Strateq>, level: u8, seed: u64) -> Game<Strateq> {
    let mut game = Game::new(rules.clone(), PerSeat::from_fn(|_| Entrant::level(level)), seed);
    let mut player = Strateq::built_in(level);
    while game.outcome().is_none() {
        // A built-in player fails only when it has no action, and must pass.
        let action = player.choose(&Question::new(rules, game.position(), ())).ok().map(|reply| reply.action);
        game.play((), action).expect("a built-in player keeps the rules");
    }
    game
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Arguments { table, level, games, seed } = Arguments::parse();
    let rules = match table {
        Some(path) => Arc::new(ruleset::load(&path)?.rules.ok_or("the table has errors: see `strateq table`")?),
        None => ruleset::built_in().clone(),
    };
    let games: Vec<_> =
        (0..games as u64).into_par_iter().map(|n| play(&rules, level as u8, derive_seed(seed, n))).collect();

    let count = |outcome| games.iter().filter(|game| game.outcome() == Some(outcome)).count();
    let (first, drawn) = (count(Outcome::Won(Side::Red.seat())), count(Outcome::Drawn));
    let different: HashSet<String> =
        games.iter().map(|game| record::turn_lines(game, record::Progress::default())).collect();
    let mut lengths: Vec<usize> = games.iter().map(|game| game.turns().len()).collect();
    lengths.sort_unstable();
    let decided = games.len() - drawn;
    let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole.max(1) as f64;
    println!("{} games at level {level}, {} different", games.len(), different.len());
    println!("drawn: {drawn} ({:.1}%)", percent(drawn, games.len()));
    println!("won by the first player: {first} of {decided} ({:.1}%)", percent(first, decided));
    println!("median length: {} turns", lengths[lengths.len() / 2]);
    for kind in Kind::ALL.into_iter().filter(|&kind| rules.builder(kind).is_some()) {
        let builds = |action| matches!(action, Some(Action::Build { kind: built, .. }) if built == kind);
        let built_in = games.iter().filter(|game| game.turns().iter().any(|turn| builds(turn.action))).count();
        println!("{kind:12} built in {built_in} games");
    }
    Ok(())
}
