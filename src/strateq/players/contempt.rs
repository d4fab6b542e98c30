//! A player's dislike of a long peace, without which careful armies would stare at each other until the draw.

use super::battle::Battle;
use super::evaluator::{Evaluator, Score};
use crate::strateq::rules::Side;

/// A player is this far behind before it would rather draw than fight on.
const DRAW_COST: Score = 2500;
/// What each quiet turn costs it, after the first so many.
const IMPATIENCE: Score = 15;
const PATIENT_TURNS: u8 = 20;
/// What each quiet turn, after the first so many, adds to the worth of marching on the enemy.
const ZEAL: f32 = 40.0;
const CALM_TURNS: u8 = 6;

/// What the side that is asked adds to its scores.
#[derive(Clone, Copy)]
pub struct Contempt {
    side: Side,
    zeal: f32,
    /// Where its pieces stand on average. Measured from there, marching makes no piece worth more or less.
    front: f32,
}

impl Contempt {
    pub fn new(root: &Battle) -> Contempt {
        // A race for chips is no idle peace.
        let calm = CALM_TURNS + root.chips.size().min(40) as u8 / 2;
        let (side, zeal) = (root.to_move, ZEAL * f32::from(root.quiet.saturating_sub(calm)));
        Contempt { side, zeal, front: Evaluator::advance(root, side).0 }
    }

    /// What to add to the score of the side to move, in a game that goes on.
    pub fn bias(self, battle: &Battle) -> Score {
        let mut urge = 0.0;
        if self.zeal > 0.0 {
            let (front, marchers) = Evaluator::advance(battle, self.side);
            urge = self.zeal * (front - self.front) * marchers;
        }
        self.seen_in(battle, urge as Score - IMPATIENCE * Score::from(battle.quiet.saturating_sub(PATIENT_TURNS)))
    }

    /// The score of a drawn game, for the side to move.
    pub fn draw(self, battle: &Battle) -> Score {
        self.seen_in(battle, -DRAW_COST)
    }

    fn seen_in(self, battle: &Battle, own: Score) -> Score {
        if battle.to_move == self.side { own } else { -own }
    }
}
