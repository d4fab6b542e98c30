//! How near a square is to an army's Imperials. The evaluator asks so often that the answers are tables.

use crate::strateq::players::battle::{Army, PLACES};
use crate::strateq::rules::Square;

/// About the distance between opposite corners, in half steps.
const FAR: u8 = 32;

/// Between any two [`Square::index`]es, in half steps. A diagonal step counts as one and a half, so that every approach
/// is some gain.
static DISTANCES: [[u8; 256]; PLACES] = {
    let (mut distances, mut pair) = ([[0; 256]; PLACES], 0_usize);
    while pair < 256 * PLACES {
        let (from, to) = (pair / 256, pair % 256);
        let (across, down) = ((from % 16).abs_diff(to % 16), (from / 16).abs_diff(to / 16));
        distances[from][to] = (across + down + if across > down { across } else { down }) as u8;
        pair += 1;
    }
    distances
};

/// The distances from an army's two Imperials. If it has only one, both are from that.
#[derive(Clone, Copy)]
pub struct Nearness([&'static [u8; 256]; 2]);

impl Nearness {
    #[inline]
    pub fn to_imperials(army: &Army) -> Nearness {
        let mut squares = army.imperials;
        let first = squares.next().map_or(&[FAR; 256], |square| &DISTANCES[square.index()]);
        Nearness([first, squares.last().map_or(first, |square| &DISTANCES[square.index()])])
    }

    /// From 1 on an Imperial's square to about 0 in the far corner.
    #[inline]
    pub fn of(self, square: Square) -> f32 {
        1.0 - f32::from(self.0[0][square.index()].min(self.0[1][square.index()])) * (1.0 / FAR as f32)
    }

    /// How near the two Imperials are to each other, given that one stands on `square`.
    #[inline]
    pub fn of_pair(self, square: Square) -> f32 {
        1.0 - f32::from(self.0[0][square.index()].max(self.0[1][square.index()])) * (1.0 / FAR as f32)
    }
}
