//! Contempt: score adjustments that make an opponent avoid draws and long runs of quiet turns (turns without an
//! attack). Without it, two careful opponents would wait until the game is drawn.

use super::battle::Battle;
use super::evaluator::{Evaluator, Score};
use crate::strateq::rules::Side;

/// The penalty for a draw. An opponent prefers a draw only when it is further behind than this.
const DRAW_COST: Score = 2500;
/// The penalty for each quiet turn after the first `PATIENT_TURNS`.
const IMPATIENCE: Score = 15;
const PATIENT_TURNS: u8 = 20;
/// How much the reward for advancing on the enemy grows with each quiet turn after the first `CALM_TURNS`.
const ZEAL: f32 = 40.0;
const CALM_TURNS: u8 = 6;

/// The score adjustments for the side that the search is choosing an action for.
#[derive(Clone, Copy)]
pub struct Contempt {
    side: Side,
    zeal: f32,
    /// The mean nearness of the side's pieces to the enemy Imperials, at the root. Advances are measured from this
    /// baseline, so that the reward does not change the value of having a piece.
    front: f32,
}

impl Contempt {
    pub fn new(root: &Battle) -> Contempt {
        // Quiet turns spent collecting chips are not idle, so allow more of them while chips remain.
        let calm = CALM_TURNS + root.chips.size().min(40) as u8 / 2;
        let (side, zeal) = (root.to_move, ZEAL * f32::from(root.quiet.saturating_sub(calm)));
        Contempt { side, zeal, front: Evaluator::advance(root, side).0 }
    }

    /// Returns the adjustment to the score of the side to move, in a game that is not over.
    pub fn bias(self, battle: &Battle) -> Score {
        let mut urge = 0.0;
        if self.zeal > 0.0 {
            let (front, marchers) = Evaluator::advance(battle, self.side);
            urge = self.zeal * (front - self.front) * marchers;
        }
        self.seen_in(battle, urge as Score - IMPATIENCE * Score::from(battle.quiet.saturating_sub(PATIENT_TURNS)))
    }

    /// Returns the score of a drawn game for the side to move.
    pub fn draw(self, battle: &Battle) -> Score {
        self.seen_in(battle, -DRAW_COST)
    }

    fn seen_in(self, battle: &Battle, own: Score) -> Score {
        if battle.to_move == self.side { own } else { -own }
    }
}
