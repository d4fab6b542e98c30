//! Measures how fair and how lively a Strateq table is, from games that one level plays against itself:
//! `cargo run --release --example strateq_balance`.
//!
//! `strateq match` would play every game twice here, because identical players repeat a game when they swap seats. This
//! tool gives each game its own seed, and plays on after a resignation to check whether it was justified.

mod recipes;

use std::collections::HashSet;
use std::error::Error;
use std::path::PathBuf;

use barricadewb::internals::game::{Entrant, Level, Outcome, Question, Role, Rules, derive_seed};
use barricadewb::internals::strateq::players::Skill;
use barricadewb::internals::strateq::players::evaluator::Evaluator;
use barricadewb::internals::strateq::rules::{Action, Side, Strateq};
use barricadewb::internals::strateq::ruleset::{self, Army};
use clap::Parser;
use rayon::prelude::*;
use recipes::Recipe;

#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value = "original")]
    army: Army,
    /// A table file to use instead of a built-in army
    #[arg(long)]
    table: Option<PathBuf>,
    #[arg(long, default_value = "4", value_parser = level)]
    level: Level,
    #[arg(long, default_value_t = 400, value_parser = 1..=100_000)]
    games: i64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Test simple strategies instead: each plays --games games against the same level playing normally
    #[arg(long)]
    recipes: bool,
}

fn level(text: &str) -> Result<Level, String> {
    match Entrant::parse::<Strateq>(text)?.role {
        Role::Level(level) => Ok(level),
        _ => Err("that is no built-in player".into()),
    }
}

#[derive(Default)]
struct Account {
    actions: Vec<Option<Action>>,
    winner: Option<Side>,
    /// The side that would have resigned first, and the number of turns played by then.
    resignation: Option<(Side, usize)>,
    /// The number of troops and Imperials at the start, plus all pieces bought later.
    pieces: usize,
    /// The number of pieces that attacked at least once.
    fighters: usize,
}

impl Account {
    fn score(&self, side: Side) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(winner == side))
    }
}

/// Plays one game. If `cook` is given, that side follows the recipe and the game ends at the first resignation.
fn play(rules: &Strateq, level: Level, seed: u64, cook: Option<(Side, Recipe)>) -> Account {
    let (skill, evaluator) = (Skill::of(level), Evaluator::tuned(rules));
    let (mut position, mut fighters) = (rules.start(seed), HashSet::new());
    let pieces =
        Side::BOTH.into_iter().flat_map(|side| position.pieces(side)).filter(|piece| !piece.kind.is_building());
    let mut account = Account { pieces: pieces.count(), ..Account::default() };
    while rules.outcome(&position).is_none() {
        let (side, mut actions) = (position.to_move, rules.actions(&position));
        let question = Question { variety: seed, ..Question::new(rules, &position, ()) };
        if let Some((_, recipe)) = cook.filter(|&(cook, _)| cook == side) {
            actions = recipe.narrow(rules, &position, actions);
        }
        let best = skill.choose(&question, &evaluator, actions);
        if account.resignation.is_none() && best.is_some_and(|best| skill.resigns(&question, &evaluator, best.score)) {
            account.resignation = Some((side, account.actions.len()));
            if cook.is_some() {
                return Account { winner: Some(!side), ..account };
            }
        }
        let action = best.map(|best| best.action);
        let number = |(side, number): (Side, u8)| (side.index(), number);
        match action {
            Some(Action::Fight { from, .. }) => {
                account.fighters += usize::from(fighters.insert(position.number_at(from).map(number)));
            }
            Some(Action::Build { .. }) => {
                account.pieces += 1;
                fighters.remove(&position.unused_number(side).map(|unused| number((side, unused))));
            }
            Some(Action::Move { .. }) | None => {}
        }
        account.actions.push(action);
        position = rules.after(&position, action);
    }
    Account { winner: (rules.outcome(&position) != Some(Outcome::Drawn)).then_some(!position.to_move), ..account }
}

fn median(mut lengths: Vec<usize>) -> usize {
    lengths.sort_unstable();
    lengths[lengths.len() / 2]
}

fn report(games: &[Account]) {
    let mean = |figure: &dyn Fn(&Account) -> f64| games.iter().map(figure).sum::<f64>() / games.len() as f64;
    let different: HashSet<String> = games.iter().map(|game| format!("{:?}", game.actions)).collect();
    let resigned: Vec<_> = games.iter().filter_map(|game| Some(game.score(game.resignation?.0))).collect();
    println!("{} games, {} different", games.len(), different.len());
    println!("the first player's score: {:.1}%", 100.0 * mean(&|game| game.score(Side::Cyan)));
    println!("drawn: {:.1}%", 100.0 * mean(&|game| f64::from(game.winner.is_none())));
    println!("pieces that dealt a blow: {:.0}%", 100.0 * mean(&|game| game.fighters as f64 / game.pieces as f64));
    println!(
        "median turns: {} played out, {} with resignation",
        median(games.iter().map(|game| game.actions.len()).collect()),
        median(games.iter().map(|game| game.resignation.map_or(game.actions.len(), |(_, turns)| turns)).collect()),
    );
    println!(
        "resignations: {}, of which {} did not go on to lose",
        resigned.len(),
        resigned.iter().filter(|&&score| score > 0.0).count()
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { army, table, level, games, seed, recipes } = Arguments::parse();
    let rules = match table {
        Some(path) => ruleset::load(&path)?.rules.ok_or("the table has errors: see `strateq table`")?,
        None => Strateq::clone(army.rules()),
    };
    let numbers = || (0..games as u64).into_par_iter();
    if !recipes {
        report(&numbers().map(|nth| play(&rules, level, derive_seed(seed, nth), None)).collect::<Vec<_>>());
        return Ok(());
    }
    for recipe in Recipe::all(&rules) {
        let side = |nth: u64| Side::BOTH[nth as usize % 2];
        let score = |nth| play(&rules, level, derive_seed(seed, nth), Some((side(nth), recipe))).score(side(nth));
        println!("{recipe:?} scores {:.1}%", 100.0 * numbers().map(score).sum::<f64>() / games as f64);
    }
    Ok(())
}
