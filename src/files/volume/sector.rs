//! A CD's sectors, and the numbers in them.

/// The bytes of data in a sector.
pub const SECTOR: u64 = 2048;

/// The little-endian 32-bit number at `offset`, or 0 if the bytes end before it.
pub fn little(bytes: &[u8], offset: usize) -> u64 {
    bytes.get(offset..).and_then(<[u8]>::first_chunk).map_or(0, |&word| u32::from_le_bytes(word).into())
}
