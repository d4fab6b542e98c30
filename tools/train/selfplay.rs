//! Games of the network against itself, and what they teach.

use std::array;

use barricadewb::internals::barricade::players::judge::network::Network;
use barricadewb::internals::barricade::players::judge::{Breadth, Judge, Verdict};
use barricadewb::internals::barricade::rules::{Move, Position};
use barricadewb::internals::game::{Dice, Die, Roll, Rules, Seat};

use crate::boards::random_game;
use crate::learner::{Example, Lesson, MOST_EXAMPLES};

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
    /// One turn in this many has its moves compared. With 0, none has.
    pub compare: usize,
}

#[derive(Default)]
pub struct Harvest {
    pub lessons: Vec<Lesson>,
    pub games: usize,
    pub unfinished: usize,
    pub turns: usize,
}

struct Table<'a> {
    judge: Judge<'a>,
    seats: Vec<Seat>,
    method: Method,
    dice: Dice,
    moves: Vec<Move>,
    harvest: Harvest,
}

/// Plays on the board that `seed` gives.
pub fn play(network: &Network, method: Method, seed: u64) -> Harvest {
    let mut dice = Dice::new(seed);
    let rules = random_game(&mut dice);
    let mut memory = None;
    let judge = Judge::new(&rules, network, &mut memory);
    let mut table = Table { judge, seats: rules.seats(), method, dice, moves: Vec::new(), harvest: Harvest::default() };
    while table.harvest.turns < TURNS_A_BOARD {
        table.play_game();
    }
    table.harvest
}

impl Table<'_> {
    fn play_game(&mut self) {
        let rules = self.judge.rules;
        let mut position = rules.start(0);
        let mut history = Vec::new();
        while position.winner.is_none() && history.len() < LONGEST_GAME {
            let whimsical = self.dice.below(WHIM) == 0;
            history.push((self.opinion(&position), whimsical));
            let compared = self.method.compare > 0 && self.dice.below(self.method.compare) == 0;
            let breadth =
                if whimsical || compared || self.dice.below(8) == 0 { Breadth::Wide } else { Breadth::Narrow };
            let die = Die::draw(&mut self.dice);
            let ranked = self.ranked(&position, die, breadth);
            position = ranked[if whimsical { self.dice.below(ranked.len()) } else { 0 }].0;
            if compared && ranked.len() > 1 && ranked[0].0.winner.is_none() {
                self.compare(ranked);
            }
        }
        self.harvest.games += 1;
        self.harvest.unfinished += usize::from(position.winner.is_none());
        self.harvest.turns += history.len();

        let mut target = self.opinion(&position).chances;
        for (Example { seats, chances: opinion }, whimsical) in history.into_iter().rev() {
            // What follows a whim says nothing about the position before it.
            if whimsical {
                target = opinion;
            } else {
                self.harvest.lessons.push(vec![Example { seats, chances: target }]);
                target = array::from_fn(|i| opinion[i] + self.method.lambda * (target[i] - opinion[i]));
            }
        }
    }

    /// Teaches the best move and a few others, each by the mean over all six rolls of the best reply to it.
    fn compare(&mut self, mut ranked: Vec<(Position, Verdict)>) {
        while ranked.len() > MOST_EXAMPLES {
            // Of two draws the worse goes, since close calls teach the most.
            let [a, b] = [(); 2].map(|()| 1 + self.dice.below(ranked.len() - 1));
            ranked.remove(a.max(b));
        }
        let mut lesson = Lesson::new();
        for (position, _) in ranked.iter().filter(|(position, _)| position.winner.is_none()) {
            let replies = Die::ALL.map(|die| {
                let (_, verdict) = self.ranked(position, die, Breadth::Narrow)[0];
                self.chances(&verdict)
            });
            let chances = array::from_fn(|i| replies.iter().map(|reply| reply[i]).sum::<f32>() / 6.0);
            lesson.push(Example { chances, ..self.opinion(position) });
        }
        self.harvest.lessons.push(lesson);
    }

    /// The positions that this roll can lead to, the mover's best first. A skip leads to one.
    fn ranked(&mut self, position: &Position, die: Die, breadth: Breadth) -> Vec<(Position, Verdict)> {
        self.judge.shortlist(position, die, breadth, &mut self.moves);
        let actions = self.moves.iter().copied().map(Some).chain(self.moves.is_empty().then_some(None));
        let rules = self.judge.rules;
        let positions = actions.map(|action| rules.after(position, action));
        let mut ranked: Vec<_> = positions.map(|next| (next, self.judge.verdict(&next))).collect();
        let seat = position.to_move;
        let worth = |Verdict { chances, work }: &Verdict| chances[seat] - self.method.haste * work[seat];
        ranked.sort_by(|a, b| worth(&b.1).total_cmp(&worth(&a.1)));
        ranked
    }

    fn opinion(&mut self, position: &Position) -> Example {
        let verdict = self.judge.verdict(position);
        Example { seats: self.judge.features().to_vec(), chances: self.chances(&verdict) }
    }

    /// In the network's order, which leaves out the seats that do not play.
    fn chances(&self, verdict: &Verdict) -> [f32; 4] {
        array::from_fn(|i| self.seats.get(i).map_or(0.0, |&seat| verdict.chances[seat]))
    }
}
