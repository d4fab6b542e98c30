//! The fifteen built-in opponents, weakest first.

use super::evaluator::network::GameKind;
use super::temperament::Temperament;
use crate::game::{Character, Level};

/// How an opponent chooses its move.
#[derive(Clone, Copy)]
pub enum Mind {
    /// Picks the move that its temperament scores highest, without looking ahead.
    Taste(Temperament),
    /// Searches up to this many turns ahead, including its own turn.
    Foresight(usize),
}

/// The greatest search depth, in turns.
pub const DEEPEST: usize = 6;

const SOBER: Temperament = Temperament::SOBER;

const fn by_taste(
    level: u8,
    name: &'static str,
    rating: u16,
    style: &'static str,
    temperament: Temperament,
) -> (Character, Mind) {
    (Character { level: Level::new(level), name, style, rating }, Mind::Taste(temperament))
}

const fn by_foresight(
    level: u8,
    name: &'static str,
    rating: u16,
    style: &'static str,
    turns: usize,
) -> (Character, Mind) {
    (Character { level: Level::new(level), name, style, rating }, Mind::Foresight(turns))
}

#[rustfmt::skip]
pub const LADDER: [(Character, Mind); 15] = [
    by_taste(1, "Dodo", 704, "Dawdles, and means nobody any harm",
        Temperament { sense: 0.02, noise: 9.0, progress: 1.0, hit: -4.0, hindrance: -0.1, ..SOBER }),
    by_taste(2, "Puppy", 740, "Fetches every stone it can reach",
        Temperament { sense: 0.02, noise: 6.0, progress: 1.0, lift: 15.0, ..SOBER }),
    by_taste(3, "Hare", 806, "Races one pawn and never looks back",
        Temperament { sense: 0.02, noise: 7.0, progress: 1.0, hindrance: 0.1, foremost: 14.0, ..SOBER }),
    by_taste(4, "Mouse", 847, "Hides from whatever could hit it",
        Temperament { sense: 0.05, noise: 11.0, progress: 1.0, danger: -60.0, ..SOBER }),
    by_taste(5, "Bull", 919, "Hits first and thinks afterwards",
        Temperament { sense: 0.1, noise: 10.0, progress: 1.0, hit: 25.0, ..SOBER }),
    by_taste(6, "Sheep", 947, "Keeps its flock together",
        Temperament { sense: 0.25, noise: 9.0, progress: 1.0, hindmost: 14.0, ..SOBER }),
    by_taste(7, "Badger", 1000, "Steady, with a little of everything",
        Temperament { sense: 0.6, noise: 7.0, progress: 0.8, ..SOBER }),
    by_taste(8, "Beaver", 1021, "Builds walls across your way",
        Temperament { sense: 0.7, noise: 8.0, progress: 0.6, lift: 4.0, hindrance: 0.6, ..SOBER }),
    by_taste(9, "Cheetah", 1066, "Takes risks to get there first",
        Temperament { noise: 2.5, progress: 1.35, danger: 6.0, ..SOBER }),
    by_taste(10, "Tortoise", 1104, "Slow, safe and hard to catch",
        Temperament { noise: 4.0, progress: 0.4, danger: -25.0, ..SOBER }),
    by_taste(11, "Wolf", 1166, "Hunts the pawn that has come far",
        Temperament { noise: 2.3, progress: 0.4, hit: 4.0, harm: 0.3, ..SOBER }),
    by_taste(12, "Spider", 1202, "Walls you in, then strolls home",
        Temperament { noise: 1.0, progress: 0.3, hindrance: 0.3, ..SOBER }),
    by_foresight(13, "Fox", 1244, "Sly and sound, with no bad habits", 1),
    by_foresight(14, "Owl", 1322, "Weighs your every reply", 2),
    by_foresight(15, "Sphinx", 1370, "Sees several turns ahead", DEEPEST),
];

/// Returns the skill factor of each of levels 1 to 12, for `Temperament::with_wits`.
///
/// A bias that helps in one kind of game hurts in another, so `tools/ladder.rs` tunes the factors for each kind until
/// the levels are evenly spaced in strength.
#[rustfmt::skip]
pub fn wits(GameKind { sprint, duel }: GameKind) -> [f32; 12] {
    match (sprint, duel) {
        (false, true) =>  [0.80, 0.22, 0.38, 0.98, 1.00, 0.73, 0.87, 0.85, 0.65, 0.83, 0.79, 0.76],
        (false, false) => [0.57, 0.28, 0.32, 1.04, 0.96, 0.55, 0.81, 1.33, 0.56, 1.27, 0.92, 2.20],
        (true, true) =>   [1.05, 0.43, 0.35, 2.50, 1.68, 3.25, 0.91, 0.97, 0.71, 1.32, 0.87, 0.92],
        (true, false) =>  [0.59, 0.28, 0.23, 0.77, 5.70, 6.70, 0.90, 1.03, 0.58, 1.27, 2.90, 1.45],
    }
}
