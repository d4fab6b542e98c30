//! The sixteen ranks, weakest first. Each is set, with `tools/strateq/tune.rs`, to win about three games in four against
//! the one below.

use super::appraisal::Score;
use super::officer::Mind;
use super::search::Limits;
use crate::game::{Character, Level};

const fn rank(level: Level, name: &'static str, rating: u16, style: &'static str) -> Character {
    Character { level, name, style, rating }
}

/// One that looks at its own action and the blows that may follow.
const fn hasty(whim: Score, carelessness: u64) -> Mind {
    Mind { limits: Limits { depth: 1, ..Limits::positions(2_000) }, whim, carelessness, is_loyal: true, despair: 6_000 }
}

/// One that searches so many positions.
const fn thoughtful(positions: u64, whim: Score) -> Mind {
    Mind { limits: Limits::positions(positions), whim, carelessness: 0, is_loyal: positions < 10_000, despair: 4_500 }
}

#[rustfmt::skip]
pub const LADDER: [(Character, Mind); 16] = [
    (rank(Level::new(1), "Recruit", 300, "Wanders about and hits what he meets"), Mind { is_loyal: false, ..hasty(560, 54) }),
    (rank(Level::just_above(1), "Drummer", 550, "Runs to help, and seldom looks first"), hasty(490, 48)),
    (rank(Level::just_below(2), "Private", 810, "Half asleep, but loyal to the crown"), hasty(365, 35)),
    (rank(Level::new(2), "Corporal", 1000, "Grabs and charges, blind to ambushes"), hasty(260, 25)),
    (rank(Level::just_above(2), "Gunner", 1260, "Aims well, and forgets to duck"), hasty(165, 13)),
    (rank(Level::just_below(3), "Sapper", 1550, "Careful, but misses a threat or two"), hasty(75, 4)),
    (rank(Level::new(3), "Sergeant", 1760, "Sees the blow that comes back"), Mind { carelessness: 5, ..thoughtful(400, 120) }),
    (rank(Level::just_above(3), "Cadet", 1970, "Knows the drill, and nothing more"), thoughtful(400, 40)),
    (rank(Level::just_below(4), "Ensign", 2190, "Has begun to think ahead"), thoughtful(750, 30)),
    (rank(Level::new(4), "Captain", 2390, "Plans three turns ahead"), thoughtful(1_900, 20)),
    (rank(Level::just_above(4), "Major", 2560, "Finds the forks and pins"), thoughtful(3_700, 10)),
    (rank(Level::just_below(5), "Colonel", 2670, "Gives nothing away"), thoughtful(7_000, 10)),
    (rank(Level::new(5), "General", 2830, "Lays traps, and sees through yours"), thoughtful(13_500, 5)),
    (rank(Level::just_above(5), "Admiral", 2940, "Squeezes until something gives"), thoughtful(26_000, 5)),
    (rank(Level::just_below(6), "Viceroy", 3090, "Has seldom been seen to err"), thoughtful(50_000, 0)),
    (rank(Level::new(6), "Marshal", 3170, "Searches as deep as time allows"), thoughtful(100_000, 0)),
];
