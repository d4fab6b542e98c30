//! The static evaluator, which values a position without looking ahead.
//!
//! Terms used here:
//!
//! - As a distance, a *step* is one field. As a move, it is a pawn's move before any lifted stone is put down.
//! - A *toll* is a number of steps added for each stone or exit on a route, since a pawn must land on it exactly.
//! - A route's *cost* is its steps plus its tolls.
//! - A seat's *work* is the total cost for the pawns that it must still bring home.

mod evaluation;
mod facts;
pub mod features;
mod haste;
pub mod layer;
mod memo;
pub mod network;
mod outlook;
pub mod ranker;
mod routes;
pub mod scale;
mod scene;
mod shortlist;
mod simd;
mod survey;

pub use evaluation::Evaluation;
pub use haste::Haste;
pub use memo::Fingerprint;
pub use shortlist::Breadth;
pub use simd::Instructions;
pub use survey::BoardCache;

use crate::barricade::rules::{Barricade, Field, Position};
use crate::game::{Rules, Seat};
use features::Description;
use network::{GameKind, Network, Skill, Workspace};
use ranker::Candidates;
use scale::ONE;
use scene::Scene;

/// Evaluates the positions of one game. It reuses its buffers, so that an evaluation does not allocate.
pub struct Evaluator<'a> {
    pub rules: &'a Barricade,
    pub network: &'a Network,
    pub instructions: Instructions,
    pub haste: Haste,
    cache: &'a mut BoardCache,
    seats: Vec<Seat>,
    description: Description,
    workspace: Workspace,
    candidates: Candidates,
}

impl<'a> Evaluator<'a> {
    /// Creates an evaluator with the expert weights. `memory` holds its caches, and is rebuilt if it is empty or was
    /// made for another board.
    pub fn new(rules: &'a Barricade, memory: &'a mut Option<BoardCache>) -> Self {
        Evaluator::with_network(rules, Network::built_in(Skill::Expert, GameKind::of(rules)), memory)
    }

    pub fn with_network(rules: &'a Barricade, network: &'a Network, memory: &'a mut Option<BoardCache>) -> Self {
        if memory.as_ref().is_some_and(|cache| !cache.facts.describes(rules.board())) {
            *memory = None;
        }
        Evaluator {
            rules,
            network,
            instructions: Instructions::widest(),
            haste: Haste::of(rules),
            cache: memory.get_or_insert_with(|| BoardCache::new(rules.board())),
            seats: rules.seats(),
            description: Description::EMPTY,
            workspace: Workspace::EMPTY,
            candidates: Candidates::default(),
        }
    }

    /// Returns the seats that take part in the game.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn evaluate(&mut self, position: &Position) -> Evaluation {
        let Evaluator { rules, network, instructions, ref mut cache, ref seats, .. } = *self;
        instructions.run(
            #[inline(always)]
            || {
                let scene = Scene::new(rules, position, seats, cache.survey(position, seats, instructions));
                let mut evaluation = Evaluation::default();
                for &seat in seats {
                    evaluation.work[seat] = scene.sides[seat].work as f32;
                }
                evaluation.forecast = evaluation.work;
                if let Some(winner) = position.winner {
                    evaluation.chances[winner] = 1.0;
                    return evaluation;
                }
                self.description.write(&scene);
                let answer = network.answer(&self.description, &mut self.workspace, instructions);
                for (nth, &seat) in seats.iter().enumerate() {
                    evaluation.chances[seat] = answer.chances[nth];
                    evaluation.forecast[seat] += answer.drift[nth];
                }
                evaluation
            },
        )
    }

    /// Returns the chance that a rival's next roll can hit a pawn of `seat`.
    pub fn danger(&mut self, position: &Position, seat: Seat) -> f32 {
        let survey = self.cache.survey(position, &self.seats, self.instructions);
        Scene::new(self.rules, position, &self.seats, survey).danger(seat, position.pawns[seat]) as f32 / ONE as f32
    }

    /// Returns the cost of the cheapest route home from `field`, in steps and tolls.
    pub fn cost(&mut self, position: &Position, field: Field) -> u16 {
        self.cache.survey(position, &self.seats, self.instructions).routes.cost(field)
    }

    /// Returns the network's input for the last unfinished position that was evaluated.
    pub fn description(&self) -> &Description {
        &self.description
    }
}
