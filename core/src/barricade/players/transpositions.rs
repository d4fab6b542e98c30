//! A transposition table, which caches results for positions that one search may reach again.

use std::hash::Hash;

use super::evaluator::Fingerprint;

/// A direct-mapped cache: each key has one slot, and replaces any other key there. Only a 64-bit hash of the key is
/// stored and compared.
pub struct Transpositions<V> {
    slots: Vec<Option<(u64, V)>>,
}

/// A key's hash and its slot.
#[derive(Clone, Copy)]
pub struct Place(u64, usize);

impl<V: Copy> Transpositions<V> {
    pub fn new(slots: usize) -> Self {
        Transpositions { slots: vec![None; slots] }
    }

    pub fn place(&self, key: &impl Hash) -> Place {
        let hash = Fingerprint::of(key);
        Place(hash, ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize)
    }

    pub fn get(&self, Place(hash, slot): Place) -> Option<V> {
        self.slots[slot].filter(|&(known, _)| known == hash).map(|(_, value)| value)
    }

    pub fn set(&mut self, Place(hash, slot): Place, value: V) -> V {
        self.slots[slot] = Some((hash, value));
        value
    }
}
