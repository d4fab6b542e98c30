//! The sixteen opponents, weakest first.
//!
//! Each is calibrated with `tools/strateq/tune.rs` to win about seven games in ten against the one below it, on the
//! Original army. The ratings must stay the same from release to release, because users' own ratings are based on them.

use super::evaluator::Score;
use super::officer::Skill;
use super::search::Limits;
use crate::game::{Character, Level, Roster};
use crate::strateq::rules::Strateq;

const fn rank(level: Level, name: &'static str, rating: u16, style: &'static str) -> Character {
    Character { level, name, style, rating }
}

/// Returns the skill of an opponent that searches only its own action and up to `blows` attacks after it.
const fn hasty(blows: u8, noise: Score, carelessness: u64) -> Skill {
    Skill {
        limits: Limits { depth: 1, blows, positions: 2_000 },
        noise,
        carelessness,
        is_loyal: true,
        resign_threshold: 7_000,
    }
}

/// Returns the skill of an opponent that searches this many positions. `noise` should never be 0, so that a user cannot
/// learn a game by heart.
const fn thoughtful(positions: u64, noise: Score) -> Skill {
    Skill {
        limits: Limits::positions(positions),
        noise,
        carelessness: 0,
        is_loyal: positions < 4_000,
        resign_threshold: 5_500,
    }
}

#[rustfmt::skip]
pub const LADDER: [(Character, Skill); 16] = [
    (rank(Level::new(1), "Recruit", 300, "Wanders about and hits what he meets"), Skill { is_loyal: false, ..hasty(0, 3_500, 70) }),
    (rank(Level::just_above(1), "Drummer", 550, "Runs to help, and seldom looks first"), hasty(0, 2_700, 63)),
    (rank(Level::just_below(2), "Private", 810, "Half asleep, but loyal to the crown"), hasty(3, 2_100, 57)),
    (rank(Level::new(2), "Corporal", 1000, "Grabs and charges, blind to ambushes"), hasty(3, 1_500, 46)),
    (rank(Level::just_above(2), "Gunner", 1260, "Aims well, and forgets to duck"), hasty(3, 1_050, 35)),
    (rank(Level::just_below(3), "Sapper", 1550, "Careful, but misses a threat or two"), hasty(3, 700, 24)),
    (rank(Level::new(3), "Sergeant", 1760, "Sees the blow that comes back"), hasty(3, 420, 12)),
    (rank(Level::just_above(3), "Cadet", 1970, "Knows the drill, and nothing more"), hasty(3, 170, 3)),
    (rank(Level::just_below(4), "Ensign", 2190, "Has begun to think ahead"), thoughtful(400, 300)),
    (rank(Level::new(4), "Captain", 2390, "Plans three turns ahead"), thoughtful(650, 50)),
    (rank(Level::just_above(4), "Major", 2560, "Finds the forks and pins"), thoughtful(1_500, 40)),
    (rank(Level::just_below(5), "Colonel", 2670, "Gives nothing away"), thoughtful(3_500, 30)),
    (rank(Level::new(5), "General", 2830, "Lays traps, and sees through yours"), thoughtful(8_000, 30)),
    (rank(Level::just_above(5), "Admiral", 2940, "Squeezes until something gives"), thoughtful(20_000, 30)),
    (rank(Level::just_below(6), "Viceroy", 3090, "Has seldom been seen to err"), thoughtful(50_000, 25)),
    (rank(Level::new(6), "Marshal", 3170, "Searches as deep as time allows"), thoughtful(130_000, 25)),
];

impl Skill {
    pub fn of(level: Level) -> Skill {
        LADDER[Strateq::rung(level)].1
    }
}
