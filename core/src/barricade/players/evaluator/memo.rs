//! A fixed-size cache, and the fast hash that it uses.

use std::hash::{Hash, Hasher};

/// A hasher that costs one multiplication per word and gives the same result on every platform.
#[derive(Default)]
pub struct Fingerprint(u64);

impl Hasher for Fingerprint {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_ne_bytes(word)));
        rest.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

impl Fingerprint {
    #[inline]
    pub fn of(value: &impl Hash) -> u64 {
        let mut hasher = Fingerprint::default();
        value.hash(&mut hasher);
        hasher.finish()
    }
}

/// Returns the index for `key` in a table with `slots` entries.
#[inline(always)]
pub fn slot_of(key: &impl Hash, slots: usize) -> usize {
    ((u128::from(Fingerprint::of(key)) * slots as u128) >> 64) as usize
}

/// A direct-mapped cache: each key has one slot, and replaces any other key there. Whole keys are compared, so earlier
/// lookups affect only speed, never results.
pub struct Memo<K, V> {
    slots: Box<[Option<(K, V)>]>,
}

impl<K: Hash + PartialEq, V> Memo<K, V> {
    pub fn new(slots: usize) -> Self {
        Memo { slots: (0..slots).map(|_| None).collect() }
    }

    #[inline(always)]
    pub fn get(&mut self, key: K, compute: impl FnOnce() -> V) -> &V {
        let slot = &mut self.slots[slot_of(&key, self.slots.len())];
        if slot.as_ref().is_some_and(|(known, _)| *known != key) {
            *slot = None;
        }
        &slot.get_or_insert_with(|| (key, compute())).1
    }
}
