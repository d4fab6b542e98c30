//! The Amiga's old and fast file systems, on floppies and hard disks.
//!
//! Every hash chain is walked, so the hash, international names and the directory cache do not matter. The crates for
//! this give up a drawer at its first bad block.

use std::collections::HashSet;

use super::source::Source;
use super::tree::{Id, Overfull, ROOT, Tree, harmless};
use super::{Contents, Medium, Usage, Volume};
use crate::files::text::latin1;

const BLOCK: u64 = 512;
const MOST_PARTITIONS: usize = 64;

/// Where things are in a header.
mod at {
    pub const TABLE: usize = 24;
    pub const BITMAPS: usize = 316;
    pub const SIZE: usize = 324;
    pub const MORE_BITMAPS: usize = 416;
    pub const NAME: usize = 432;
    pub const LINKED: usize = 468;
    pub const NEXT: usize = 496;
    pub const PARENT: usize = 500;
    pub const EXTENSION: usize = 504;
    pub const KIND: usize = 508;
}

/// A block's first word.
const HEADER: u32 = 2;
const DATA: u32 = 8;
const EXTENSION: u32 = 16;

/// A header's kind.
const TOP: i32 = 1;
const DRAWER: i32 = 2;
const FILE: i32 = -3;
const LINK_TO_FILE: i32 = -4;

const TABLE_LENGTH: usize = 72;
/// The old file system begins every block of data with a header of its own.
const OLD_HEADER: usize = 24;

struct Block([u8; BLOCK as usize]);

impl Block {
    fn read(source: &Source, number: u32) -> Option<Block> {
        source.array(u64::from(number) * BLOCK).map(Block)
    }

    fn words(&self, offset: usize) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator {
        self.0[offset..].as_chunks().0.iter().map(|&word| u32::from_be_bytes(word))
    }

    fn word(&self, offset: usize) -> u32 {
        self.words(offset).next().unwrap_or_default()
    }

    fn is_sound(&self, first_word: u32) -> bool {
        self.word(0) == first_word && self.words(0).fold(0, u32::wrapping_add) == 0
    }

    fn kind(&self) -> i32 {
        self.word(at::KIND) as i32
    }

    fn name(&self) -> String {
        latin1(&self.0[at::NAME + 1..][..usize::from(self.0[at::NAME]).min(30)])
    }
}

/// What a disk is whose boot block names a file system other than these two.
pub fn foreign_system(boot: &[u8]) -> Option<&'static str> {
    match boot {
        [b'D', b'O', b'S', 6 | 7, ..] => Some("a disk with the long file names of AmigaOS 3.1.4"),
        [b'P', b'F' | b'D', b'S', ..=3, ..] => Some("a disk with the file system PFS"),
        [b'S', b'F', b'S', ..=3, ..] => Some("a disk with the file system SFS"),
        [b'K', b'I', b'C', b'K', 0, ..] => Some("a Kickstart disk"),
        _ => None,
    }
}

struct Partition {
    source: Source,
    root: u32,
    /// `None` if the boot block does not say, and each file must show it.
    is_fast: Option<bool>,
}

impl Partition {
    fn open(source: Source) -> Result<(Partition, Block), String> {
        let boot = source.array::<5>(0).unwrap_or_default();
        if let Some(what) = foreign_system(&boot) {
            return Err(format!("this is {what}, which cannot be read here"));
        }
        // A floppy that was dumped with a few cylinders too many or too few still has its root where it was.
        let roots = [(source.length / BLOCK).div_ceil(2) as u32, 880, 1760];
        let blocks = roots.into_iter().filter_map(|number| Some((number, Block::read(&source, number)?)));
        let mut roots = blocks.filter(|(_, block)| block.word(0) == HEADER && block.kind() == TOP);
        let Some((root, block)) = roots.next() else {
            return Err(match source.length < 881 * BLOCK {
                true => "the disk has no file system, or its image is cut short",
                false => "the disk has no file system: it is blank, badly damaged, or a game that loads by itself",
            }
            .into());
        };
        Ok((Partition { source, root, is_fast: boot.starts_with(b"DOS").then_some(boot[3] & 1 == 1) }, block))
    }

    fn sound(&self, number: u32, first_word: u32) -> Option<Block> {
        Block::read(&self.source, number).filter(|block| block.is_sound(first_word))
    }

    /// The places of its files begin at `base`.
    fn index(&self, root: Block, top: Id, base: u64, tree: &mut Tree) -> Result<(), Overfull> {
        if !root.is_sound(HEADER) {
            tree.note_damage(format!("block {} is bad", self.root));
        }
        let mut seen = HashSet::from([0, self.root]);
        let mut drawers = vec![(self.root, top)];
        while let Some((parent, drawer)) = drawers.pop() {
            let Some(table) = Block::read(&self.source, parent) else { continue };
            for mut number in table.words(at::TABLE).take(TABLE_LENGTH) {
                // A bad header may still know the next in its chain, but it takes that one's word to believe it.
                let mut is_hearsay = !table.is_sound(HEADER);
                while !seen.contains(&number) {
                    let block = Block::read(&self.source, number);
                    let is_sound = block.as_ref().is_some_and(|block| block.is_sound(HEADER));
                    if is_hearsay && !block.as_ref().is_some_and(|block| is_sound && block.word(at::PARENT) == parent) {
                        break;
                    }
                    seen.insert(number);
                    match &block {
                        Some(block) if is_sound && block.kind() == DRAWER => {
                            drawers.extend(tree.drawer(drawer, &block.name())?.map(|id| (number, id)));
                        }
                        Some(block) if is_sound => self.index_file(number, block, drawer, base, tree)?,
                        _ => tree.note_damage(format!("block {number} is bad")),
                    }
                    (number, is_hearsay) = (block.map_or(0, |block| block.word(at::NEXT)), !is_sound);
                }
            }
        }
        Ok(())
    }

    /// Soft links and links to drawers are left out: what they lead to is listed where it is.
    fn index_file(&self, number: u32, header: &Block, drawer: Id, base: u64, tree: &mut Tree) -> Result<(), Overfull> {
        let (number, size) = match (header.kind(), header.word(at::LINKED)) {
            (FILE, _) => (number, header.word(at::SIZE)),
            (LINK_TO_FILE, linked) => match self.sound(linked, HEADER).filter(|file| file.kind() == FILE) {
                Some(file) => (linked, file.word(at::SIZE)),
                None => return Ok(()),
            },
            _ => return Ok(()),
        };
        tree.file(drawer, &header.name(), size.into(), base + u64::from(number))
    }

    /// The error is the number of the bad block.
    fn extract(&self, header: u32, size: usize) -> Result<Vec<u8>, u32> {
        let (mut bytes, mut seen, mut is_fast) = (Vec::new(), HashSet::from([0]), self.is_fast);
        let (mut number, mut first_word) = (header, HEADER);
        while bytes.len() < size {
            let table = self.sound(number, first_word).ok_or(number)?;
            for data in table.words(at::TABLE).take(TABLE_LENGTH).rev() {
                if bytes.len() >= size {
                    break;
                }
                if !seen.insert(data) {
                    return Err(number);
                }
                let block = Block::read(&self.source, data).ok_or(data)?;
                let is_old = block.is_sound(DATA);
                match (*is_fast.get_or_insert(!is_old), is_old) {
                    (true, _) => bytes.extend(block.0),
                    (false, true) => bytes.extend(&block.0[OLD_HEADER..]),
                    (false, false) => return Err(data),
                }
            }
            (number, first_word) = (table.word(at::EXTENSION), EXTENSION);
        }
        bytes.truncate(size);
        Ok(bytes)
    }

    /// By the bitmap, which has a set bit for each free block after the two that boot.
    fn usage(&self) -> Option<Usage> {
        let (root, blocks) = (Block::read(&self.source, self.root)?, u64::from(self.root) * 2 - 2);
        let mut bitmaps: Vec<u32> = root.words(at::BITMAPS).take(25).collect();
        let mut more = root.word(at::MORE_BITMAPS);
        while (bitmaps.len() as u64) * 127 * 32 < blocks {
            let block = Block::read(&self.source, more)?;
            bitmaps.extend(block.words(0).take(127));
            more = block.word(508);
        }
        let (mut free, mut left) = (0, blocks);
        for number in bitmaps.into_iter().take(blocks.div_ceil(127 * 32) as usize) {
            for word in Block::read(&self.source, number)?.words(4) {
                free += u64::from((u64::from(word) & ((1 << left.min(32)) - 1)).count_ones());
                left = left.saturating_sub(32);
            }
        }
        let data = if self.is_fast == Some(true) { BLOCK } else { BLOCK - OLD_HEADER as u64 };
        Some(Usage { used: (blocks - free) * data, free: free * data })
    }
}

impl Contents for Vec<Partition> {
    fn extract(&self, place: u64, size: u64, name: &str) -> Result<Source, String> {
        let bytes = self[(place >> 32) as usize].extract(place as u32, size as usize);
        bytes.map(Source::of).map_err(|block| format!("the disk is damaged: {name} has a bad block, number {block}"))
    }

    fn usage(&self, partition: usize) -> Option<Usage> {
        self.get(partition)?.usage()
    }
}

/// An ADF, or an HDF of one partition.
pub(super) fn disk(source: &Source) -> Result<Volume, String> {
    let ((partition, root), mut tree) = (Partition::open(source.clone())?, Tree::new());
    let name = Some(harmless(&root.name()));
    partition.index(root, ROOT, 0, &mut tree)?;
    if source.length / BLOCK + 1 < 2 * u64::from(partition.root) {
        tree.note_damage("its image is cut short".into());
    }
    let medium = if [880, 1760].contains(&partition.root) { Medium::Floppy } else { Medium::HardDisk };
    Ok(Volume { name, medium, tree, contents: Box::new(vec![partition]) })
}

fn rigid_disk_block(source: &Source) -> Option<Block> {
    if !source.length.is_multiple_of(BLOCK) {
        return None;
    }
    (0..16).map_while(|number| Block::read(source, number)).find(|block| block.0.starts_with(b"RDSK\0"))
}

pub fn is_partitioned(source: &Source) -> bool {
    rigid_disk_block(source).is_some()
}

/// A hard disk with a table of partitions. They become its top drawers, by their volumes' names.
pub(super) fn partitions(source: &Source) -> Result<Volume, String> {
    let (mut found, mut tree, mut seen) = (Vec::new(), Tree::new(), HashSet::from([u32::MAX]));
    let mut number = rigid_disk_block(source).map_or(u32::MAX, |block| block.word(28));
    while seen.insert(number) && seen.len() <= MOST_PARTITIONS + 1 {
        let Some(block) = Block::read(source, number).filter(|block| block.0.starts_with(b"PART")) else {
            tree.note_damage(format!("block {number} is bad"));
            break;
        };
        let [heads, track, first, last] = [140, 148, 164, 168].map(|offset| u64::from(block.word(offset)));
        let cylinder = (heads * track).saturating_mul(BLOCK);
        let part =
            source.part(first.saturating_mul(cylinder), (last + 1).saturating_sub(first).saturating_mul(cylinder));
        match Partition::open(part) {
            Ok((partition, root)) => found.push((harmless(&root.name()), partition, root)),
            Err(cause) => tree.note_damage(format!("partition {} is left out: {cause}", seen.len() - 1)),
        }
        number = block.word(16);
    }
    if found.is_empty() {
        return Err(tree.damage.pop().unwrap_or("the hard disk has no partitions".into()));
    }
    // In the order of the drawers, by which their usage is asked for.
    let mut named = std::collections::BTreeMap::new();
    for (name, partition, root) in found {
        let mut names = (1..).map(|nth| if nth == 1 { name.clone() } else { format!("{name} {nth}") });
        named.insert(names.find(|name| !named.contains_key(name)).unwrap_or_default(), (partition, root));
    }
    let mut partitions = Vec::new();
    for (name, (partition, root)) in named {
        if let Some(top) = tree.drawer(ROOT, &name)? {
            partition.index(root, top, (partitions.len() as u64) << 32, &mut tree)?;
            partitions.push(partition);
        }
    }
    Ok(Volume { name: None, medium: Medium::Partitions, tree, contents: Box::new(partitions) })
}
