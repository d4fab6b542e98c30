//! Measures how accurate the evaluator's winning chances are: `cargo run --release --example calibration`.
//!
//! The true chances of a position are estimated by playing it to the end several times.

use barricadewb::internals::barricade::boards;
use barricadewb::internals::barricade::players::evaluator::Evaluator;
use barricadewb::internals::barricade::rules::{Barricade, Board, HouseRules, Position};
use barricadewb::internals::game::{Die, Level, PerSeat, Player, Question, Random, Roll, Roster, Rules, derive_seed};
use clap::Parser;
use rayon::prelude::*;

/// The level whose games supply the positions. It is the default opponent.
const SAMPLER: u8 = 7;
/// The level that plays the positions to their end. It uses the evaluator without a search.
const FINISHER: u8 = 13;
const LONGEST_GAME: usize = 10_000;

/// The kinds of game to measure: seats, pawns, and whether the first pawn home wins.
const GAMES: [(usize, u8, bool); 8] = [
    (2, 5, true),
    (4, 5, true),
    (2, 2, false),
    (2, 5, false),
    (2, 8, false),
    (3, 3, false),
    (4, 2, false),
    (4, 5, false),
];

/// Compares the evaluator's chances, and a guess of equal chances, with the results of playing on.
#[derive(Parser)]
struct Arguments {
    /// The number of positions for each kind of game; each comes from a separate game, on the built-in boards in turn
    #[arg(long, default_value_t = 408)]
    positions: usize,
    /// How often each position is played to its end
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u16).range(2..))]
    endings: u16,
}

/// The errors at one position. The squared errors are means over the seats.
struct Errors {
    evaluator_squared: f32,
    equal_guess_squared: f32,
    /// How much too high the evaluator's chance is for the seat to move.
    mover_bias: f32,
    unfinished_games: usize,
}

/// Returns the positions from `start` to the end of the game.
fn play_on(rules: &Barricade, start: Position, player: &mut dyn Player<Barricade>, dice: &mut Random) -> Vec<Position> {
    let mut positions = vec![start];
    while let Some(position) = positions.last().filter(|last| last.winner.is_none() && positions.len() < LONGEST_GAME) {
        let reply = player.choose(&Question::new(rules, position, Die::draw(dice)));
        positions.push(rules.after(position, reply.ok().map(|reply| reply.action)));
    }
    positions
}

fn errors_at_random_position(rules: &Barricade, endings: u16, dice: &mut Random) -> Errors {
    let game = play_on(rules, rules.start(0), &mut *Barricade::built_in(Level::new(SAMPLER)), dice);
    let position = game[dice.below(game.len() - 1)];
    let chances = Evaluator::new(rules, &mut None).evaluate(&position).chances;
    let mut finisher = Barricade::built_in(Level::new(FINISHER));
    let winners: Vec<_> = (0..endings).map(|_| play_on(rules, position, &mut *finisher, dice).pop()?.winner).collect();
    let (seats, endings) = (rules.seats(), f32::from(endings));
    let share = |seat| winners.iter().filter(|&&winner| winner == Some(seat)).count() as f32 / endings;
    let squared_error = |guesses: PerSeat<f32>| {
        // The variance of each share is subtracted, since that part of the error comes from the small sample.
        let of_seat =
            |&seat| (guesses[seat] - share(seat)).powi(2) - share(seat) * (1.0 - share(seat)) / (endings - 1.0);
        seats.iter().map(of_seat).sum::<f32>() / seats.len() as f32
    };
    Errors {
        evaluator_squared: squared_error(chances),
        equal_guess_squared: squared_error(PerSeat([1.0 / seats.len() as f32; 4])),
        mover_bias: chances[position.to_move] - share(position.to_move),
        unfinished_games: winners.iter().filter(|winner| winner.is_none()).count(),
    }
}

/// Returns the mean of one of the `errors`, and its 95% margin.
fn mean(errors: &[Errors], value: fn(&Errors) -> f32) -> (f32, f32) {
    let count = errors.len() as f32;
    let mean = errors.iter().map(value).sum::<f32>() / count;
    (mean, 1.96 * errors.iter().map(|error| (value(error) - mean).powi(2)).sum::<f32>().sqrt() / count)
}

/// Formats the root of a mean squared error in percentage points, with its 95% interval.
fn root_in_points((mean, margin): (f32, f32)) -> String {
    let [least, likeliest, most] = [mean - margin, mean, mean + margin].map(|square| 100.0 * square.max(0.0).sqrt());
    format!("{likeliest:.1} ({least:.1}-{most:.1})")
}

fn main() {
    let Arguments { positions, endings } = Arguments::parse();
    let collection = boards::built_in();
    let mut all = Vec::new();
    println!("| seats x pawns | who wins | the evaluator's error | the error of guessing equal chances |");
    println!("| --- | --- | ---: | ---: |");
    for (seats, pawns, first_wins) in GAMES {
        let boards: Vec<&Board> = collection.boards().filter(|board| board.seats().len() >= seats).collect();
        let measure = |nth: usize| {
            let board = boards[nth % boards.len()];
            let pawns = PerSeat::from_fn(|seat| if board.seats()[..seats].contains(&seat) { pawns } else { 0 });
            let house = if first_wins { HouseRules::FIRST_WINS } else { HouseRules::empty() };
            let rules = Barricade::new(board.clone(), pawns, house).expect("the board has these seats");
            errors_at_random_position(&rules, endings, &mut Random::new(derive_seed(1, (all.len() + nth) as u64)))
        };
        let errors: Vec<Errors> = (0..positions).into_par_iter().map(measure).collect();
        println!(
            "| {seats} x {pawns} | {} | {} | {} |",
            if first_wins { "first home" } else { "all home" },
            root_in_points(mean(&errors, |errors| errors.evaluator_squared)),
            root_in_points(mean(&errors, |errors| errors.equal_guess_squared)),
        );
        all.extend(errors);
    }
    let (bias, margin) = mean(&all, |errors| errors.mover_bias);
    println!("\nThe mover's chance is too high by {:.1} ± {:.1} points.", 100.0 * bias, 100.0 * margin);
    println!("{} games did not finish.", all.iter().map(|errors| errors.unfinished_games).sum::<usize>());
}
