//! Dice that anyone can check: turn *n* uses roll *n* of the seed.

use std::fmt::{self, Debug};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// What a six-sided die shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die(u8);

impl Die {
    pub const ALL: [Die; 6] = [Die(1), Die(2), Die(3), Die(4), Die(5), Die(6)];

    pub fn new(pips: u64) -> Option<Die> {
        (1..=6).contains(&pips).then_some(Die(pips as u8))
    }

    pub const fn pips(self) -> u8 {
        self.0
    }

    /// Its place in [`Die::ALL`].
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

/// A stream of chance that is the same on every platform and in every release.
///
/// The generator is xoshiro256++, seeded through SplitMix64. The reduction to a range is our own, because
/// `rand` changes its reductions between versions.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number from 0 up to `bound`, exclusive: the high word of the next output times `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }
}

/// The `nth` seed of a family, unrelated to its siblings and to those of neighbouring families.
pub fn derive_seed(seed: u64, nth: u64) -> u64 {
    let family = Dice::new(seed).0.next_u64();
    Dice::new(family ^ nth).0.next_u64()
}

/// The chance with which a turn begins: a [`Die`], or `()` in a game without dice.
pub trait Roll: Copy + Debug + PartialEq + Send + Sync + 'static {
    fn draw(dice: &mut Dice) -> Self;

    fn die(self) -> Option<Die>;
}

impl Roll for Die {
    fn draw(dice: &mut Dice) -> Die {
        Die::ALL[dice.below(6)]
    }

    fn die(self) -> Option<Die> {
        Some(self)
    }
}

impl Roll for () {
    fn draw(_: &mut Dice) {}

    fn die(self) -> Option<Die> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The figures come from the Python in the manual's page on the rules, not from this code.
    #[test]
    fn a_seed_gives_the_same_rolls_in_every_release() {
        let mut dice = Dice::new(1);
        let rolls: Vec<u8> = (0..12).map(|_| Die::draw(&mut dice).pips()).collect();
        assert_eq!(rolls, [5, 5, 1, 5, 2, 4, 6, 4, 1, 1, 6, 3]);
    }

    #[test]
    fn neighbouring_seeds_derive_no_seed_in_common() {
        let seeds: std::collections::HashSet<u64> =
            (0..30).flat_map(|seed| (0..30).map(move |nth| derive_seed(seed, nth))).collect();
        assert_eq!(seeds.len(), 900);
    }
}
