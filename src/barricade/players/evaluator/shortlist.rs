//! Which moves are worth judging. A lifted stone may go to some two hundred fields, and few of them matter.

use super::Evaluator;
use super::ranker::Candidates;
use super::scene::Scene;
use crate::barricade::rules::{Move, Position};
use crate::game::{Die, Rules};

/// How many of the rankers' favourites are taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breadth {
    pub steps: usize,
    /// For each step that lifts a stone.
    pub fields: usize,
    /// How far behind the first, in the logarithm of its odds, a step or field may be.
    pub margin: f32,
    /// The ranker is shown every free field up to this number, and beyond it only those that might matter.
    pub ranked_fields: usize,
}

impl Breadth {
    /// For the moves that a search only foresees.
    pub const NARROW: Breadth = Breadth { steps: 4, fields: 4, margin: 2.0, ranked_fields: 40 };
    /// For the move that a search is to choose. On an unusual board the ranker may be sure of itself and wrong.
    pub const ROOT: Breadth = Breadth { fields: 32, margin: 14.0, ..Breadth::WIDE };
    /// For a move that is chosen at a glance.
    pub const WIDE: Breadth = Breadth { steps: 24, fields: 12, margin: 6.0, ranked_fields: usize::MAX };
}

impl Evaluator<'_> {
    /// Replaces `moves` with legal moves, the likeliest first and those of one step together. It is left empty only if
    /// there is none.
    pub fn shortlist(&mut self, position: &Position, die: Die, breadth: Breadth, moves: &mut Vec<Move>) {
        let (network, with) = (self.network, self.instructions);
        with.run(
            #[inline(always)]
            || {
                moves.clear();
                network.step_ranker.pick(self.steps(position, die), breadth.steps, breadth.margin, with, moves);
                let steps = moves.len();
                for nth in 0..steps {
                    let fields = self.endings(position, moves[nth], breadth.ranked_fields);
                    network.field_ranker.pick(fields, breadth.fields, breadth.margin, with, moves);
                }
                moves.drain(..steps);
            },
        );
    }

    /// Every step of this roll that leads to a position of its own, with no stone put down.
    #[inline(always)]
    pub fn steps(&mut self, position: &Position, die: Die) -> &mut Candidates {
        let survey = self.surveyor.survey(position, &self.seats, self.instructions);
        self.candidates.list_steps(&Scene::new(self.rules, position, &self.seats, survey), die);
        &mut self.candidates
    }

    /// The moves that begin with `step`; of more than `most`, only those that might matter. A step with no stone to
    /// put down is its own only ending.
    #[inline(always)]
    pub fn endings(&mut self, position: &Position, step: Move, most: usize) -> &mut Candidates {
        let free = self.rules.stone_fields(position, step);
        if free.is_empty() {
            self.candidates.moves.clear();
            self.candidates.moves.push(step);
        } else {
            let lifted = self.rules.after(position, Some(step));
            let survey = self.surveyor.survey(&lifted, &self.seats, self.instructions);
            let scene = Scene::new(self.rules, &lifted, &self.seats, survey);
            self.candidates.list_fields(&scene, position.to_move, step, free, most);
        }
        &mut self.candidates
    }
}
