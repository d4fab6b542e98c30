//! A bit mixer, used for position hashes and for deterministic random choices.

/// Mixes the bits with SplitMix64's finaliser. Unlike the standard library's hashers, it gives the same result on every
/// platform and in every release.
pub fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
