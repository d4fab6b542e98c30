//! Seeded random numbers that are the same on every platform and in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A xoshiro256++ generator, seeded through SplitMix64. The reduction to a range is implemented here, because `rand`
/// changes its reductions between versions.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Returns a number in `0..bound`: the high 64 bits of the next output multiplied by `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }
}

/// Derives the `nth` child seed of `seed`. It is unrelated to the other children, and to those of nearby seeds.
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
