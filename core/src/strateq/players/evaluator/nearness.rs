//! Measures how near a square is to a side's Imperials. It uses lookup tables, because the evaluator calls it very
//! often.

use crate::strateq::players::battle::{Army, PLACES};
use crate::strateq::rules::Square;

/// Roughly the distance between opposite corners, in half steps.
const FAR: u8 = 32;

/// The distance in half steps between any two squares, indexed by [`Square::index`]. A diagonal step counts as one and
/// a half steps, so that getting closer along either axis reduces the distance.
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

/// The distance tables of a side's two Imperials. If only one is alive, its table is used twice.
#[derive(Clone, Copy)]
pub struct Nearness([&'static [u8; 256]; 2]);

impl Nearness {
    #[inline]
    pub fn to_imperials(army: &Army) -> Nearness {
        let mut squares = army.imperials;
        let first = squares.next().map_or(&[FAR; 256], |square| &DISTANCES[square.index()]);
        Nearness([first, squares.last().map_or(first, |square| &DISTANCES[square.index()])])
    }

    /// Returns the nearness of `square` to the closer Imperial: 1 on the Imperial's square, and about 0 across the
    /// board.
    #[inline]
    pub fn of(self, square: Square) -> f32 {
        1.0 - f32::from(self.0[0][square.index()].min(self.0[1][square.index()])) * (1.0 / FAR as f32)
    }

    /// Returns the nearness of the two Imperials to each other. One of them must stand on `square`.
    #[inline]
    pub fn of_pair(self, square: Square) -> f32 {
        1.0 - f32::from(self.0[0][square.index()].max(self.0[1][square.index()])) * (1.0 / FAR as f32)
    }
}
