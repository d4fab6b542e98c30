//! Compares two networks by playing them against each other without search.

use barricadewb::internals::barricade::players::evaluator::network::Network;
use barricadewb::internals::barricade::players::evaluator::{Breadth, Evaluator};
use barricadewb::internals::game::{Die, Random, Roll, Rules, derive_seed};
use rayon::prelude::*;

use crate::selfplay::choices;
use crate::tables::Mix;

const LONGEST_GAME: usize = 3000;

/// Plays `challenger` in one seat against `holder` in the others, and returns a summary of the results. Each setup is
/// played once from every seat, with the same dice.
pub fn report(challenger: &Network, holder: &Network, mix: &Mix, setups: u64) -> String {
    let play = |nth| {
        let rules = mix.draw(&mut Random::new(derive_seed(u64::MAX, nth)));
        let mut memory = None;
        let mut evaluator = Evaluator::with_network(&rules, holder, &mut memory);
        let game = |seat| {
            let (mut dice, mut position, mut turns) = (Random::new(nth), rules.start(0), 0);
            while position.winner.is_none() && turns < LONGEST_GAME {
                evaluator.network = if position.to_move == seat { challenger } else { holder };
                position = choices(&mut evaluator, &position, Die::draw(&mut dice), Breadth::WIDE)[0].position;
                turns += 1;
            }
            (position.winner.map(|winner| winner == seat), turns)
        };
        rules.seats().into_iter().map(game).collect::<Vec<_>>()
    };
    let games: Vec<(Option<bool>, usize)> = (0..setups).into_par_iter().flat_map_iter(play).collect();
    let count = |result| games.iter().filter(|game| game.0 == result).count();
    let (won, all) = (count(Some(true)), games.len());
    let share = won as f32 / all as f32;
    format!(
        "won {won} of {all} games: {:.1}% ± {:.1}, where {:.1}% is even; {} unfinished, {} turns a game",
        100.0 * share,
        196.0 * (share * (1.0 - share) / all as f32).sqrt(),
        100.0 * setups as f32 / all as f32,
        count(None),
        games.iter().map(|game| game.1).sum::<usize>() / all,
    )
}
