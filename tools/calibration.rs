//! Measures how far the evaluator's chances are from the truth: `cargo run --release --example calibration`.
//!
//! The truth about a position is found by playing on from it many times.

use barricadewb::internals::barricade::boards;
use barricadewb::internals::barricade::players::evaluator::Evaluator;
use barricadewb::internals::barricade::rules::{Barricade, Board, HouseRules, Position};
use barricadewb::internals::game::{Die, Level, PerSeat, Player, Question, Random, Roll, Roster, Rules, derive_seed};
use clap::Parser;
use rayon::prelude::*;

/// The level whose games supply the positions: it plays about as a person does.
const SAMPLER: u8 = 7;
/// The level that plays on, which is the evaluator itself.
const FINISHER: u8 = 13;
const LONGEST_GAME: usize = 10_000;

/// Seats, pawns, and whether one pawn home wins.
const TABLES: [(usize, u8, bool); 8] = [
    (2, 5, true),
    (4, 5, true),
    (2, 2, false),
    (2, 5, false),
    (2, 8, false),
    (3, 3, false),
    (4, 2, false),
    (4, 5, false),
];

/// Compares the evaluator's chances, and a guess of "even", with what comes of playing on.
#[derive(Parser)]
struct Arguments {
    /// For each size of table; each is a turn drawn from a game of its own, on the built-in boards in rotation
    #[arg(long, default_value_t = 170)]
    positions: usize,
    /// How often each is played to its end
    #[arg(long, default_value_t = 24, value_parser = clap::value_parser!(u16).range(2..))]
    endings: u16,
}

/// The positions from `start` to the end of the game.
fn play_on(rules: &Barricade, start: Position, player: &mut dyn Player<Barricade>, dice: &mut Random) -> Vec<Position> {
    let mut positions = vec![start];
    while let Some(position) = positions.last().filter(|last| last.winner.is_none() && positions.len() < LONGEST_GAME) {
        let reply = player.choose(&Question::new(rules, position, Die::draw(dice)));
        positions.push(rules.after(position, reply.ok().map(|reply| reply.action)));
    }
    positions
}

/// The squared errors of the evaluator and of the even guess at one position, as a mean over the seats.
fn squared_errors(rules: &Barricade, endings: u16, dice: &mut Random) -> [f32; 2] {
    let game = play_on(rules, rules.start(0), &mut *Barricade::built_in(Level::new(SAMPLER)), dice);
    let position = game[dice.below(game.len() - 1)];
    let chances = Evaluator::new(rules, &mut None).evaluate(&position).chances;
    let mut finisher = Barricade::built_in(Level::new(FINISHER));
    let winners: Vec<_> = (0..endings).map(|_| play_on(rules, position, &mut *finisher, dice).pop()?.winner).collect();
    let (seats, endings) = (rules.seats(), f32::from(endings));
    let mut errors = [0.0; 2];
    for &seat in &seats {
        let share = winners.iter().filter(|&&winner| winner == Some(seat)).count() as f32 / endings;
        // So much of any squared error is the scatter of the share itself.
        let scatter = share * (1.0 - share) / (endings - 1.0);
        for (error, guess) in errors.iter_mut().zip([chances[seat], 1.0 / seats.len() as f32]) {
            *error += ((guess - share).powi(2) - scatter) / seats.len() as f32;
        }
    }
    errors
}

/// The root of the mean of `squares`, with its 95% interval.
fn in_points(squares: &[f32]) -> String {
    let count = squares.len() as f32;
    let mean = squares.iter().sum::<f32>() / count;
    let margin = 1.96 * squares.iter().map(|square| (square - mean).powi(2)).sum::<f32>().sqrt() / count;
    let [least, likeliest, most] = [mean - margin, mean, mean + margin].map(|square| 100.0 * square.max(0.0).sqrt());
    format!("{likeliest:.1} ({least:.1}-{most:.1})")
}

fn main() {
    let Arguments { positions, endings } = Arguments::parse();
    let collection = boards::built_in();
    println!("| seats x pawns | who wins | the evaluator's error | the even guess's |\n| --- | --- | ---: | ---: |");
    for (seats, pawns, first_wins) in TABLES {
        let boards: Vec<&Board> = collection.boards().filter(|board| board.seats().len() >= seats).collect();
        let measure = |nth: usize| {
            let board = boards[nth % boards.len()];
            let pawns = PerSeat::from_fn(|seat| if board.seats()[..seats].contains(&seat) { pawns } else { 0 });
            let house = if first_wins { HouseRules::FIRST_WINS } else { HouseRules::empty() };
            let rules = Barricade::new(board.clone(), pawns, house).expect("the board has these seats");
            squared_errors(&rules, endings, &mut Random::new(derive_seed(1, nth as u64)))
        };
        let errors: Vec<[f32; 2]> = (0..positions).into_par_iter().map(measure).collect();
        let [evaluator, even] =
            [0, 1].map(|guess| in_points(&errors.iter().map(|error| error[guess]).collect::<Vec<_>>()));
        let goal = if first_wins { "first home" } else { "all home" };
        println!("| {seats} x {pawns} | {goal} | {evaluator} | {even} |");
    }
}
