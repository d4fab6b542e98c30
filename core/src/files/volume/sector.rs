//! The size of a CD sector, and a helper that reads numbers from one.

/// The number of data bytes in a sector.
pub const SECTOR: u64 = 2048;

/// Reads the little-endian 32-bit number at `offset`. Returns 0 if `bytes` is too short.
pub fn little(bytes: &[u8], offset: usize) -> u64 {
    bytes.get(offset..).and_then(<[u8]>::first_chunk).map_or(0, |&word| u32::from_le_bytes(word).into())
}
