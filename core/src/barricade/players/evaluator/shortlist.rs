//! Shortlists the moves that are worth evaluating. A lifted stone may go to about 200 fields, and few of them matter.

use super::Evaluator;
use super::ranker::Candidates;
use super::scene::Scene;
use crate::barricade::rules::{Move, Position};
use crate::game::{Die, Rules};

/// The limits on how many of the top-ranked moves a shortlist keeps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breadth {
    /// The most pawn moves to keep.
    pub steps: usize,
    /// The most stone placements to keep for each pawn move that lifts a stone.
    pub fields: usize,
    /// How far below the best a pawn move or stone placement may score, in log-odds.
    pub margin: f32,
    /// If a stone has more free fields than this, only those that might matter are ranked.
    pub ranked_fields: usize,
}

impl Breadth {
    /// The breadth for the last turn of a search.
    pub const NARROW: Breadth = Breadth { steps: 4, fields: 4, margin: 3.0, ranked_fields: 40 };
    /// The breadth for the turns between the root and the last. A good move that is missed there affects many lines.
    pub const MEDIUM: Breadth = Breadth { steps: 6, fields: 6, margin: 4.0, ..Breadth::NARROW };
    /// The breadth for the root of a search. It is wide because a ranker can be confidently wrong on an unusual board.
    pub const ROOT: Breadth = Breadth { fields: 32, margin: 14.0, ..Breadth::WIDE };
    /// The breadth for a move that is chosen without a search.
    pub const WIDE: Breadth = Breadth { steps: 24, fields: 12, margin: 6.0, ranked_fields: usize::MAX };
}

impl Evaluator<'_> {
    /// Replaces `moves` with a shortlist of legal moves, the most promising first. The stone placements of one pawn
    /// move are adjacent. The list is empty only if there is no legal move.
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

    /// Lists this roll's pawn moves, without stone placements. Of those that lead to the same position, only one is
    /// listed.
    #[inline(always)]
    pub fn steps(&mut self, position: &Position, die: Die) -> &mut Candidates {
        let survey = self.cache.survey(position, &self.seats, self.instructions);
        self.candidates.list_steps(&Scene::new(self.rules, position, &self.seats, survey), die);
        &mut self.candidates
    }

    /// Lists the complete moves that begin with `step`. If there are more than `most`, only those that might matter are
    /// listed. A step with no stone to put down yields just itself.
    #[inline(always)]
    pub fn endings(&mut self, position: &Position, step: Move, most: usize) -> &mut Candidates {
        let free = self.rules.stone_fields(position, step);
        if free.is_empty() {
            self.candidates.moves.clear();
            self.candidates.moves.push(step);
        } else {
            let lifted = self.rules.after(position, Some(step));
            let survey = self.cache.survey(&lifted, &self.seats, self.instructions);
            let scene = Scene::new(self.rules, &lifted, &self.seats, survey);
            self.candidates.list_fields(&scene, position.to_move, step, free, most);
        }
        &mut self.candidates
    }
}
