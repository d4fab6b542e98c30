//! Targets for disk images and archives.

use std::fs;
use std::io::Read;
use std::sync::LazyLock;

use barricadewb::internals::parsers::{Place, find};
use flate2::read::GzDecoder;

use super::files;

const BLOCK: usize = 512;
const LARGEST_FILE: u64 = 1 << 20;

/// Opens the input as a volume, searches it, and reads its first files.
pub fn archive(input: &[u8]) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    let Ok(top) = Place::volume(file.path()) else { return false };
    find(&top, &["Boards"]);
    top.usage();
    let read = top.files().take(20).filter(|file| file.read(LARGEST_FILE).is_ok());
    read.count() > 0
}

pub fn archive_examples() -> Vec<Vec<u8>> {
    files("tests/data/archives", "level")
}

/// A sample disk image, unpacked.
struct Disk {
    bytes: Vec<u8>,
    /// The offsets of the blocks that are not blank.
    used_blocks: Vec<usize>,
}

static DISKS: LazyLock<Vec<Disk>> = LazyLock::new(|| {
    let unpack = |packed: Vec<u8>| {
        let mut bytes = Vec::new();
        GzDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
        let is_used = |&offset: &usize| bytes[offset..offset + BLOCK].iter().any(|&byte| byte != 0);
        Disk { used_blocks: (0..bytes.len()).step_by(BLOCK).filter(is_used).collect(), bytes }
    };
    [".adz", ".gz"].into_iter().flat_map(|end| files("tests/data/disks", end)).map(unpack).collect()
});

/// Reads a sample disk after changing some of its words, since a whole image is too large to be an input.
///
/// The first byte chooses the disk. Each following eight choose a block, a word in it, and the word's new value. They
/// may also ask for the block's checksum to be corrected, without which most changes would be refused at once.
pub fn disk(input: &[u8]) -> bool {
    let Some((&choice, changes)) = input.split_first() else { return false };
    let disk = &DISKS[usize::from(choice) % DISKS.len()];
    let mut bytes = disk.bytes.clone();
    for &[high, low, word, checksum, ref value @ ..] in changes.as_chunks::<8>().0 {
        let offset = disk.used_blocks[usize::from(u16::from_be_bytes([high, low])) % disk.used_blocks.len()];
        let words = bytes[offset..offset + BLOCK].as_chunks_mut::<4>().0;
        let old = std::mem::replace(&mut words[usize::from(word) % (BLOCK / 4)], *value);
        // The checksum is word 0 of a bitmap, word 2 of a partition block, and word 5 of a header.
        if let Some(sum) = [0, 2, 5].get(usize::from(checksum % 4)).map(|&index| &mut words[index]) {
            let difference = u32::from_be_bytes(old).wrapping_sub(u32::from_be_bytes(*value));
            *sum = u32::from_be_bytes(*sum).wrapping_add(difference).to_be_bytes();
        }
    }
    archive(&bytes)
}

pub fn disk_examples() -> Vec<Vec<u8>> {
    (0..DISKS.len() as u8).map(|disk| vec![disk, 0, 9, 9, 2, 0, 0, 0, 1]).collect()
}
