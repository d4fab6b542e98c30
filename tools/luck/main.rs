//! Scores a Barricade match with the luck of the dice taken out. See `docs/inside/strength.md`.

mod roll;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use barricadewb::internals::barricade::players::evaluator::Evaluator;
use barricadewb::internals::barricade::rules::Barricade;
use barricadewb::internals::game::{Game, Outcome, Rules, Seat, record};
use clap::Parser;
use rayon::prelude::*;

/// Prints one player's score in the records of a match, as played and without luck, with 95% margins.
#[derive(Parser)]
struct Arguments {
    /// The player's name in the records, such as Sphinx
    player: String,
    /// The files that `barricadewb match --records` wrote
    #[arg(required = true)]
    records: Vec<PathBuf>,
}

/// The player's result in one game.
struct Score {
    /// The seed of the dice, which the games of a round share.
    round: Option<u64>,
    /// 1 for a win, 0 for a loss, and an equal share for a draw.
    points: f32,
    luck: f32,
}

fn luck_of(seat: Seat, game: &Game<Barricade>) -> f32 {
    let mut memory = None;
    let mut evaluator = Evaluator::new(game.rules(), &mut memory);
    let (mut position, mut luck) = (*game.start(), 0.0);
    for turn in game.turns() {
        luck += roll::luck(&mut evaluator, &position, turn.roll)[seat];
        position = game.rules().after(&position, turn.action);
    }
    luck
}

fn score(player: &str, path: &Path) -> Result<Score, String> {
    let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
    let game = record::read::<Barricade>(&text).map_err(|damage| damage.cause)?.game;
    let seats = game.rules().seats();
    let name = |seat: Seat| game.entrants[seat].name::<Barricade>();
    let own: Vec<Seat> = seats.iter().copied().filter(|&seat| name(seat) == player).collect();
    let [seat] = own[..] else {
        let names: Vec<_> = seats.iter().map(|&seat| name(seat)).collect();
        return Err(format!("exactly one player must be called {player}, but the players are {}", names.join(", ")));
    };
    let points = match game.outcome() {
        Some(Outcome::Won(winner)) => f32::from(winner == seat),
        Some(Outcome::Drawn) => 1.0 / seats.len() as f32,
        Some(Outcome::Abandoned) | None => return Err("the game was not played to its end".into()),
    };
    Ok(Score { round: game.seed(), points, luck: luck_of(seat, &game) })
}

/// Formats the mean of `value` over all games. The margin comes from the variance between rounds, because the games of
/// a round are not independent.
fn summary(rounds: &[Vec<Score>], value: fn(&Score) -> f32) -> String {
    let (games, count) = (rounds.iter().flatten().count() as f32, rounds.len() as f32);
    let mean = rounds.iter().flatten().map(value).sum::<f32>() / games;
    let deviation = |round: &Vec<Score>| round.iter().map(|score| value(score) - mean).sum::<f32>();
    let variance = rounds.iter().map(|round| deviation(round).powi(2)).sum::<f32>() * count / (count - 1.0);
    format!("{:.1}% ± {:.1}", 100.0 * mean, 196.0 * variance.sqrt() / games)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Arguments { player, records } = Arguments::parse();
    let read = |path: &PathBuf| score(&player, path).map_err(|cause| format!("{}: {cause}", path.display()));
    let mut rounds = BTreeMap::<_, Vec<Score>>::new();
    for score in records.par_iter().map(read).collect::<Result<Vec<_>, _>>()? {
        rounds.entry(score.round).or_default().push(score);
    }
    let rounds: Vec<_> = rounds.into_values().collect();
    if rounds.len() < 2 {
        Err("a margin needs the records of at least two rounds")?;
    }
    println!(
        "{player} scored {} in {} games, and {} without luck.",
        summary(&rounds, |score| score.points),
        records.len(),
        summary(&rounds, |score| score.points - score.luck),
    );
    Ok(())
}
