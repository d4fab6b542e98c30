//! Rates Barricade's levels 1 to 13 in one kind of game, and tunes the skill factors ("wits") of levels 1 to 12: `cargo
//! run --release --example ladder`.

use std::array;

use barricadewb::internals::barricade::boards;
use barricadewb::internals::barricade::players::evaluator::network::GameKind;
use barricadewb::internals::barricade::players::{self, Computer};
use barricadewb::internals::barricade::rules::{Barricade, HouseRules};
use barricadewb::internals::game::{Die, Level, PerSeat, Player, Question, Random, Roll, Rules, derive_seed};
use clap::Parser;
use rayon::prelude::*;

/// The number of levels rated: the twelve that have a skill factor, and level 13, whose rating is fixed at 0.
const RUNGS: usize = 13;
/// The players of one game are drawn from this many adjacent levels, since a one-sided game gives no information.
const NEIGHBOURS: usize = 6;
const LONGEST_GAME: usize = 10_000;

/// Prints the levels' Elo ratings after every round of games.
#[derive(Parser)]
struct Arguments {
    /// Play the printed game (Classic, five pawns, first pawn home wins) instead of two pawns on each built-in board
    #[arg(long)]
    sprint: bool,
    /// Play with four seats instead of two
    #[arg(long)]
    company: bool,
    /// The number of games in each round
    #[arg(long, default_value_t = 3000)]
    games: u64,
    #[arg(long, default_value_t = 1)]
    rounds: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// After each round, adjust the skill factors to put levels 1 and 7 this many Elo points below level 13, with the
    /// other levels evenly spaced
    #[arg(long, num_args = 2, value_names = ["FIRST", "SEVENTH"])]
    tune: Option<Vec<f32>>,
}

/// The players of one game and its winner, each as a level counted from 0.
type Outcome = (Vec<usize>, usize);

fn tables(GameKind { sprint, duel }: GameKind) -> Vec<Barricade> {
    let (pawns, house) =
        if sprint { (5, HouseRules::FIRST_WINS | HouseRules::SAFE_START) } else { (2, HouseRules::empty()) };
    let collection = boards::built_in();
    let tables = collection.boards().filter(|board| !sprint || board.name() == "Classic").filter_map(|board| {
        let seats = board.seats().get(..if duel { 2 } else { 4 })?.to_vec();
        Barricade::new(board.clone(), PerSeat::from_fn(|seat| if seats.contains(&seat) { pawns } else { 0 }), house)
            .ok()
    });
    tables.collect()
}

fn play(rules: &Barricade, wits: &[f32], dice: &mut Random) -> Option<Outcome> {
    let lowest = dice.below(RUNGS + 2).saturating_sub(NEIGHBOURS / 2 + 1).min(RUNGS - NEIGHBOURS);
    let mut free: Vec<usize> = (lowest..lowest + NEIGHBOURS).collect();
    let rungs = PerSeat([(); 4].map(|()| free.swap_remove(dice.below(free.len()))));
    let mut players = PerSeat(rungs.0.map(|rung| Computer::new(Level::new(rung as u8 + 1), wits.get(rung).copied())));
    let mut position = rules.start(0);
    let winner = (0..LONGEST_GAME).find_map(|turns| {
        let question = Question { turns, ..Question::new(rules, &position, Die::draw(dice)) };
        let reply = players[position.to_move].choose(&question);
        position = rules.after(&position, reply.ok().map(|reply| reply.action));
        position.winner
    })?;
    Some((rules.seats().into_iter().map(|seat| rungs[seat]).collect(), rungs[winner]))
}

/// Fits Elo ratings with a Bradley-Terry model, in which each player's winning chance is proportional to its strength.
fn ratings(outcomes: &[Outcome]) -> [f32; RUNGS] {
    let mut strengths = [1.0_f32; RUNGS];
    for _ in 0..2000 {
        let (mut won, mut expected) = ([0.1; RUNGS], [0.1; RUNGS]);
        for (table, winner) in outcomes {
            let total: f32 = table.iter().map(|&rung| strengths[rung]).sum();
            table.iter().for_each(|&rung| expected[rung] += strengths[rung] / total);
            won[*winner] += 1.0;
        }
        strengths = array::from_fn(|rung| strengths[rung] * (won[rung] / expected[rung]).sqrt());
    }
    strengths.map(|strength| 400.0 * (strength / strengths[RUNGS - 1]).log10())
}

fn main() {
    let Arguments { sprint, company, games, rounds, seed, tune } = Arguments::parse();
    let kind = GameKind { sprint, duel: !company };
    let (tables, mut wits) = (tables(kind), players::wits(kind));
    for round in 0..rounds {
        let game = |nth| play(&tables[nth as usize % tables.len()], &wits, &mut Random::new(derive_seed(seed, nth)));
        let outcomes: Vec<Outcome> = (round * games..(round + 1) * games).into_par_iter().filter_map(game).collect();
        let ratings = ratings(&outcomes);
        println!("{} games: {ratings:.0?}", outcomes.len());
        if let Some(&[first, seventh]) = tune.as_deref() {
            // The wider the range of ratings, the more a skill factor matters, so the smaller the adjustment. Later
            // rounds adjust less, so that noise averages out.
            let step = 1.8 / first * (2.0 / (round + 1) as f32).min(1.0);
            for (rung, wits) in wits.iter_mut().enumerate() {
                let above_seventh = (rung as f32 - 6.0) / 6.0;
                let wanted = -seventh + above_seventh * if rung < 6 { first - seventh } else { seventh };
                *wits *= (step * (wanted - ratings[rung])).clamp(-1.0, 1.0).exp();
            }
            println!("wits: {wits:.2?}");
        }
    }
}
