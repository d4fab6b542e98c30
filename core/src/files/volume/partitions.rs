//! Reading a hard disk's partition table, the Rigid Disk Block.

use std::collections::{BTreeMap, HashSet};

use super::affs::Partition;
use super::block::Block;
use super::source::Source;
use super::tree::{ROOT, Tree};
use super::{Medium, Volume};

const MOST_PARTITIONS: usize = 64;
const END_OF_LIST: u32 = u32::MAX;
const SMALLEST_SECTOR: usize = 512;
/// How many bytes are searched for the table. It starts in one of the first 16 sectors, of up to 4 KiB each.
const REACH: u64 = 64 << 10;

/// Returns the disk's sector size and the number of the sector that describes the first partition.
fn table(source: &Source) -> Option<(u64, u32)> {
    let start = Some(source).filter(|source| source.length > REACH)?.part(0, REACH).to_vec().ok()?;
    let block = Block(start.chunks(SMALLEST_SECTOR).find(|sector| sector.starts_with(b"RDSK\0"))?.into());
    let sector = Some(u64::from(block.word(16))).filter(|size| (SMALLEST_SECTOR as u64..=REACH).contains(size));
    Some((sector.unwrap_or(SMALLEST_SECTOR as u64), block.word(28)))
}

pub fn has_table(source: &Source) -> bool {
    table(source).is_some()
}

/// Returns the part of the disk that a partition block describes.
fn extent(source: &Source, description: &Block) -> Source {
    let [words, heads, track, first, last] =
        [132, 140, 148, 164, 168].map(|offset| u64::from(description.word(offset)));
    let cylinder = (heads * track).saturating_mul(4 * words);
    source.part(first.saturating_mul(cylinder), (last + 1).saturating_sub(first).saturating_mul(cylinder))
}

/// Opens a partitioned disk. Each partition becomes a top-level drawer with its volume's name.
pub(super) fn open(source: &Source) -> Result<Volume, String> {
    // Partitions are sorted by name, like the tree's drawers, because usage is looked up by a drawer's index.
    let (mut found, mut tree, mut seen) = (BTreeMap::new(), Tree::new(), HashSet::from([END_OF_LIST]));
    let (sector, mut number) = table(source).ok_or("the hard disk's table of partitions cannot be read")?;
    while seen.insert(number) {
        if seen.len() - 1 > MOST_PARTITIONS {
            tree.note_omission(format!("the partitions after the first {MOST_PARTITIONS} are left out"));
            break;
        }
        let Some(block) = Block::read(source, sector, number).filter(|block| block.0.starts_with(b"PART")) else {
            tree.note_damage(format!("block {number} is bad"));
            break;
        };
        match Partition::open(extent(source, &block)) {
            Ok((partition, name)) => {
                let mut names = (1..).map(|nth| if nth == 1 { name.clone() } else { format!("{name} {nth}") });
                found.insert(names.find(|name| !found.contains_key(name)).unwrap_or_default(), partition);
            }
            Err(cause) => tree.note_omission(format!("partition {} is left out: {cause}", seen.len() - 1)),
        }
        number = block.word(16);
    }
    if found.is_empty() {
        let reasons = [tree.omissions, tree.damage].concat().join("; ");
        return Err(if reasons.is_empty() { "the hard disk has no partitions".into() } else { reasons });
    }
    for (nth, (name, partition)) in (0..).zip(&found) {
        if let Some(top) = tree.drawer(ROOT, name)? {
            partition.index(top, nth << 32, &mut tree)?;
        }
    }
    let partitions: Vec<Partition> = found.into_values().collect();
    Ok(Volume { name: None, medium: Medium::Partitions, tree, contents: Box::new(partitions) })
}
