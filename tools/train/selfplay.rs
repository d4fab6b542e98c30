//! Games of the network against itself, and what they teach.

use std::array;

use barricadewb::internals::barricade::players::judge::network::Network;
use barricadewb::internals::barricade::players::judge::{Breadth, Judge, Verdict};
use barricadewb::internals::barricade::rules::{Move, Position};
use barricadewb::internals::game::{Dice, Die, Roll, Rules};

use crate::boards::random_game;
use crate::learner::Lesson;

/// Surveying a board costs about as much as a game on it, so each board is played for at least this many turns.
const TURNS_A_BOARD: usize = 300;
/// A game is broken off here, and the network's own opinion stands for its result.
const LONGEST_GAME: usize = 700;
/// One move in this many is made at random, so that the network also sees what it would avoid.
const WHIM: usize = 40;

#[derive(Clone, Copy)]
pub struct Method {
    /// The λ of TD(λ): how much of a position's target comes from beyond the next position.
    pub lambda: f32,
    /// The chance of winning that a player gives up to be one step nearer home.
    pub haste: f32,
}

#[derive(Default)]
pub struct Harvest {
    pub lessons: Vec<Lesson>,
    pub games: usize,
    pub unfinished: usize,
    pub turns: usize,
}

/// The move that leaves the best verdict, or `None` for a skip.
pub fn best_move(judge: &mut Judge<'_>, position: &Position, moves: &[Move], haste: f32) -> Option<Move> {
    if let [only] = moves {
        return Some(*only);
    }
    let seat = position.to_move;
    let worth = |&action: &Move| {
        let Verdict { chances, work } = judge.verdict(&judge.rules.after(position, Some(action)));
        (chances[seat] - haste * work[seat], action)
    };
    moves.iter().map(worth).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, action)| action)
}

/// Plays on the board that `seed` gives.
pub fn play(network: &Network, method: Method, seed: u64) -> Harvest {
    let mut dice = Dice::new(seed);
    let rules = random_game(&mut dice);
    let seats = rules.seats();
    let mut memory = None;
    let mut judge = Judge::new(&rules, network, &mut memory);
    let mut harvest = Harvest::default();
    let mut moves = Vec::new();
    while harvest.turns < TURNS_A_BOARD {
        let mut position = rules.start(0);
        let mut history = Vec::new();
        let mut target = loop {
            let verdict = judge.verdict(&position);
            let chances: [f32; 4] = array::from_fn(|i| seats.get(i).map_or(0.0, |&seat| verdict.chances[seat]));
            if position.winner.is_some() || history.len() == LONGEST_GAME {
                break chances;
            }
            let whimsical = dice.below(WHIM) == 0;
            history.push((Lesson { seats: judge.features().to_vec(), chances }, whimsical));
            let breadth = if whimsical || dice.below(8) == 0 { Breadth::Wide } else { Breadth::Narrow };
            judge.shortlist(&position, Die::draw(&mut dice), breadth, &mut moves);
            let action = match whimsical {
                true => moves.get(dice.below(moves.len())).copied(),
                false => best_move(&mut judge, &position, &moves, method.haste),
            };
            position = rules.after(&position, action);
        };
        harvest.games += 1;
        harvest.unfinished += usize::from(position.winner.is_none());
        harvest.turns += history.len();
        for (Lesson { seats, chances: opinion }, whimsical) in history.into_iter().rev() {
            // What follows a whim says nothing about the position before it.
            if whimsical {
                target = opinion;
            } else {
                harvest.lessons.push(Lesson { seats, chances: target });
                target = array::from_fn(|i| opinion[i] + method.lambda * (target[i] - opinion[i]));
            }
        }
    }
    harvest
}
