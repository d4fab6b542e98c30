//! A player's dislike of a long peace, without which careful armies would stare at each other until the draw.

use super::appraisal::{Appraisal, Score};
use super::battle::Battle;
use crate::strateq::rules::Side;

/// A player is this far behind before it would rather draw than fight on.
const CONTEMPT: Score = 2500;
/// What each quiet turn costs it, after the first so many.
const IMPATIENCE: Score = 15;
const PATIENT_TURNS: u8 = 20;
/// What each quiet turn, after the first so many, adds to the worth of marching on the enemy.
const ZEAL: f32 = 40.0;
const CALM_TURNS: u8 = 6;

/// What the side that is asked adds to its scores.
#[derive(Clone, Copy)]
pub struct Keenness {
    side: Side,
    zeal: f32,
    /// Where its pieces stand on average. Measured from there, marching makes no piece worth more or less.
    front: f32,
}

impl Keenness {
    pub fn new(root: &Battle) -> Keenness {
        let (side, zeal) = (root.to_move, ZEAL * f32::from(root.quiet.saturating_sub(CALM_TURNS)));
        Keenness {
            side,
            zeal,
            front: Appraisal::advance(root, side, 0.0) / root.armies[side].marchers().count().max(1) as f32,
        }
    }

    /// For the side to move, in a game that goes on.
    pub fn bias(self, battle: &Battle) -> Score {
        let urge = if self.zeal > 0.0 { self.zeal * Appraisal::advance(battle, self.side, self.front) } else { 0.0 };
        self.seen_in(battle, urge as Score - IMPATIENCE * Score::from(battle.quiet.saturating_sub(PATIENT_TURNS)))
    }

    /// The same in a game that is drawn.
    pub fn draw(self, battle: &Battle) -> Score {
        self.seen_in(battle, -CONTEMPT)
    }

    fn seen_in(self, battle: &Battle, own: Score) -> Score {
        if battle.to_move == self.side { own } else { -own }
    }
}
