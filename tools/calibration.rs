//! Measures how accurate the evaluator's winning chances are: `cargo run --release --example calibration`.
//!
//! The true chances of a position are estimated by playing it to the end several times, and subtracting the luck of
//! the dice from each result.

#[path = "luck/roll.rs"]
mod roll;

use barricadewb::internals::barricade::boards;
use barricadewb::internals::barricade::players::evaluator::Evaluator;
use barricadewb::internals::barricade::rules::{Barricade, Board, HouseRules, Position};
use barricadewb::internals::game::{
    Die, Level, PerSeat, Question, Random, Roll, Roster, Rules, Seat, TURN_LIMIT, derive_seed,
};
use clap::Parser;
use rayon::prelude::*;

/// The level whose games supply the positions. It is the default opponent.
const SAMPLER: u8 = 7;
/// The level that plays the positions to their end. It uses the evaluator without a search.
const FINISHER: u8 = 13;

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
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u16).range(2..))]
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

/// The turns that were played from some position, and the winner, if the game finished.
struct Continuation {
    turns: Vec<(Position, Die)>,
    winner: Option<Seat>,
}

impl Continuation {
    fn play(rules: &Barricade, mut position: Position, level: u8, dice: &mut Random) -> Continuation {
        let (mut player, mut turns) = (Barricade::built_in(Level::new(level)), Vec::new());
        while position.winner.is_none() && turns.len() < TURN_LIMIT {
            let die = Die::draw(dice);
            let reply = player.choose(&Question { turns: turns.len(), ..Question::new(rules, &position, die) });
            turns.push((position, die));
            position = rules.after(&position, reply.ok().map(|reply| reply.action));
        }
        Continuation { turns, winner: position.winner }
    }

    /// Returns 1 for the winner and 0 for the other seats, minus each seat's luck.
    fn result_without_luck(&self, evaluator: &mut Evaluator<'_>) -> PerSeat<f32> {
        self.turns.iter().fold(
            PerSeat::from_fn(|seat| f32::from(self.winner == Some(seat))),
            |result, (position, die)| {
                let luck = roll::luck(evaluator, position, *die);
                PerSeat::from_fn(|seat| result[seat] - luck[seat])
            },
        )
    }
}

fn errors_at_random_position(rules: &Barricade, endings: u16, dice: &mut Random) -> Errors {
    let game = Continuation::play(rules, rules.start(0), SAMPLER, dice);
    let (position, _) = game.turns[dice.below(game.turns.len())];
    let mut memory = None;
    let mut evaluator = Evaluator::new(rules, &mut memory);
    let chances = evaluator.evaluate(&position).chances;
    let endings: Vec<_> = (0..endings).map(|_| Continuation::play(rules, position, FINISHER, dice)).collect();
    let results: Vec<_> = endings.iter().map(|ending| ending.result_without_luck(&mut evaluator)).collect();
    let (seats, count) = (rules.seats(), results.len() as f32);
    let truth = PerSeat::from_fn(|seat| results.iter().map(|result| result[seat]).sum::<f32>() / count);
    let squared_error = |guesses: PerSeat<f32>| {
        // The variance of the estimated truth is subtracted, since that part of the error comes from the small sample.
        let of_seat = |&seat| {
            let spread: f32 = results.iter().map(|result| (result[seat] - truth[seat]).powi(2)).sum();
            (guesses[seat] - truth[seat]).powi(2) - spread / (count * (count - 1.0))
        };
        seats.iter().map(of_seat).sum::<f32>() / seats.len() as f32
    };
    Errors {
        evaluator_squared: squared_error(chances),
        equal_guess_squared: squared_error(PerSeat([1.0 / seats.len() as f32; 4])),
        mover_bias: chances[position.to_move] - truth[position.to_move],
        unfinished_games: endings.iter().filter(|ending| ending.winner.is_none()).count(),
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
    println!("\nThe bias of the mover's chance is {:+.1} ± {:.1} points.", 100.0 * bias, 100.0 * margin);
    println!("{} games did not finish.", all.iter().map(|errors| errors.unfinished_games).sum::<usize>());
}
