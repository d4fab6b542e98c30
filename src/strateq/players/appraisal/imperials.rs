//! How near a square is to an army's Imperials. The appraisal asks so often that the answers are tables.

use crate::strateq::players::battle::Army;
use crate::strateq::rules::Square;

/// Between any two [`Square::index`]es, in half steps. A diagonal step counts as one and a half, so that every approach
/// is some gain.
static WAYS: [[u8; 256]; 256] = {
    let (mut ways, mut pair) = ([[0; 256]; 256], 0_usize);
    while pair < 256 * 256 {
        let (from, to) = (pair / 256, pair % 256);
        let (across, down) = ((from % 16).abs_diff(to % 16), (from / 16).abs_diff(to / 16));
        ways[from][to] = (across + down + if across > down { across } else { down }) as u8;
        pair += 1;
    }
    ways
};

/// About the way between opposite corners.
const FAR: u8 = 32;

/// The ways from an army's two Imperials; twice the same, if it has only one.
#[derive(Clone, Copy)]
pub struct ImperialDistances([&'static [u8; 256]; 2]);

impl ImperialDistances {
    pub fn of(army: &Army) -> ImperialDistances {
        let imperials = army.units.iter().filter(|unit| unit.piece.kind.is_imperial());
        let mut ways = imperials.map(|unit| &WAYS[unit.piece.at.index()]);
        let first = ways.next().unwrap_or(&[FAR; 256]);
        ImperialDistances([first, ways.next().unwrap_or(first)])
    }

    /// To the nearer one.
    pub fn way(self, from: Square) -> u8 {
        self.0[0][from.index()].min(self.0[1][from.index()])
    }
}

/// From 1 for no way at all to about 0 for the longest.
pub fn nearness(way: u8) -> f32 {
    static NEARNESS: [f32; 256] = {
        let (mut nearness, mut way) = ([0.0; 256], 0);
        while way < 256 {
            nearness[way] = 1.0 - way as f32 / FAR as f32;
            way += 1;
        }
        nearness
    };
    NEARNESS[usize::from(way)]
}
