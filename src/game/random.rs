//! Chance that is the same on every platform and in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// The generator is xoshiro256++, seeded through SplitMix64. The reduction to a range is our own, because `rand`
/// changes its reductions between versions.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number from 0 up to `bound`, exclusive: the high word of the next output times `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }
}

/// The `nth` seed of a family, unrelated to its siblings and to those of neighbouring families.
pub fn derive_seed(seed: u64, nth: u64) -> u64 {
    let family = Random::new(seed).0.next_u64();
    Random::new(family ^ nth).0.next_u64()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_seeds_derive_no_seed_in_common() {
        let seeds: std::collections::HashSet<u64> =
            (0..30).flat_map(|seed| (0..30).map(move |nth| derive_seed(seed, nth))).collect();
        assert_eq!(seeds.len(), 900);
    }
}
