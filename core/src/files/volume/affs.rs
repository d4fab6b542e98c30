//! The Amiga's Old and Fast File Systems (OFS and FFS), on floppies and hard disks, with short or long names.
//!
//! Every hash chain is walked, so the hash function, international mode and the directory cache can be ignored. No
//! crate is used, because the existing ones abandon a drawer at its first bad block.

use std::collections::HashSet;

use super::block::{self, Block, DATA, DRAWER, FILE, Field, HEADER, LINK_TO_FILE, TOP};
use super::source::Source;
use super::spool::{Allowance, Spool};
use super::tree::{Id, ROOT, TooManyEntries, Tree, harmless};
use super::{Contents, Medium, Usage, Volume};

/// The block sizes to try, since the file system does not record its own.
const BLOCK_SIZES: [u64; 8] = [512, 1 << 10, 2 << 10, 4 << 10, 8 << 10, 16 << 10, 32 << 10, 64 << 10];
const FLOPPY_ROOTS: [u32; 2] = [880, 1760];
/// The most bytes that an image may have after its file system. This is more than a cylinder of any hard disk.
const MOST_SPARE: u64 = 8 << 20;
/// The length of the header that OFS puts at the start of every data block.
const OLD_HEADER: usize = 24;

/// Describes the disk if its boot block names a format other than OFS or FFS.
pub fn foreign_system(boot: &[u8]) -> Option<&'static str> {
    match boot {
        [b'P', b'F' | b'D', b'S', ..=3, ..] => Some("a disk with the file system PFS"),
        [b'S', b'F', b'S', ..=3, ..] => Some("a disk with the file system SFS"),
        [b'K', b'I', b'C', b'K', 0, ..] => Some("a Kickstart disk"),
        _ => None,
    }
}

/// One OFS or FFS file system: a floppy, or a partition of a hard disk.
pub struct Partition {
    source: Source,
    block_size: u64,
    root: u32,
    /// Whether this is FFS. `None` if the disk does not say; it is then inferred from each file's first data block.
    is_fast: Option<bool>,
    has_long_names: bool,
}

fn root_at(source: &Source, size: u64, number: u32) -> Option<(u32, Block)> {
    let block = Block::read(source, size, number).filter(|block| block.word(0) == HEADER && block.kind() == TOP)?;
    (size == BLOCK_SIZES[0] || block.word(12) as usize == block.table().len()).then_some((number, block))
}

/// Finds the root block, which lies in the middle of the file system, and returns it with its number.
fn find_root(source: &Source, says_dos: bool) -> Option<(u32, Block)> {
    let middle = |size: u64| (source.length / size).div_ceil(2) as u32;
    // A floppy dumped with a few cylinders too many or too few still has its root at the standard block number.
    let on_floppy = || FLOPPY_ROOTS.into_iter().find_map(|number| root_at(source, BLOCK_SIZES[0], number));
    // Trailing bytes shift the middle of the image, so the blocks before it are searched. A floppy image stored as a
    // file has a root block too, but the blocks that it lists here do not name it as their parent.
    let near_middle = |size: u64| {
        let is_parent = |(number, root): &(u32, Block)| {
            let children = || root.table().filter(|&child| child != 0).map(|child| Block::read(source, size, child));
            children().next().is_none() || children().flatten().any(|child| child.field(Field::PARENT) == *number)
        };
        let numbers = middle(size).saturating_sub((MOST_SPARE / size / 2) as u32)..middle(size);
        numbers.rev().filter_map(|number| root_at(source, size, number)).find(is_parent)
    };
    let in_middle = BLOCK_SIZES.into_iter().find_map(|size| root_at(source, size, middle(size)));
    in_middle.or_else(|| BLOCK_SIZES.into_iter().filter(|_| says_dos).find_map(near_middle)).or_else(on_floppy)
}

impl Partition {
    /// Opens the file system, and returns it with the volume's name.
    pub fn open(source: Source) -> Result<(Partition, String), String> {
        let boot = source.array::<5>(0).unwrap_or_default();
        if let Some(what) = foreign_system(&boot) {
            return Err(format!("this is {what}, which cannot be read here"));
        }
        let Some((root, block)) = find_root(&source, boot.starts_with(b"DOS")) else {
            return Err(match source.length < 881 * BLOCK_SIZES[0] {
                true => "the disk has no file system, or its image is cut short",
                false => "the disk has no file system: it is blank, badly damaged, or a game that loads by itself",
            }
            .into());
        };
        let dos_types = [&boot[..], &block.0[block.offset(Field::DOS_TYPE)..]];
        let flavour = dos_types.into_iter().find(|dos_type| dos_type.starts_with(b"DOS")).map(|dos_type| dos_type[3]);
        let (is_fast, has_long_names) = (flavour.map(|flavour| flavour & 1 == 1), matches!(flavour, Some(6 | 7)));
        let partition = Partition { source, block_size: block.0.len() as u64, root, is_fast, has_long_names };
        Ok((partition, harmless(&block.name(false))))
    }

    fn block(&self, number: u32) -> Option<Block> {
        Block::read(&self.source, self.block_size, number)
    }

    fn sound(&self, number: u32, first_word: u32) -> Option<Block> {
        self.block(number).filter(|block| block.is_sound(first_word))
    }

    /// Adds all drawers and files to `tree`, under `top`. A file's `place` is `base` plus its header's block number.
    pub fn index(&self, top: Id, base: u64, tree: &mut Tree) -> Result<(), TooManyEntries> {
        if self.sound(self.root, HEADER).is_none() {
            tree.note_damage(format!("block {} is bad", self.root));
        }
        let mut seen = HashSet::from([0, self.root]);
        let mut drawers = vec![(self.root, top)];
        while let Some((parent, drawer)) = drawers.pop() {
            let Some(table) = self.block(parent) else { continue };
            let is_doubtful = !table.is_sound(HEADER);
            for mut number in table.table() {
                // A link from a damaged header is followed only if it leads to an intact header with the right parent.
                let mut is_hearsay = is_doubtful;
                while !seen.contains(&number) {
                    let block = self.block(number);
                    let is_sound = block.as_ref().is_some_and(|block| block.is_sound(HEADER));
                    if is_hearsay
                        && !block.as_ref().is_some_and(|block| is_sound && block.field(Field::PARENT) == parent)
                    {
                        break;
                    }
                    seen.insert(number);
                    match &block {
                        Some(block) if is_sound && block.kind() == DRAWER => {
                            drawers
                                .extend(tree.drawer(drawer, &block.name(self.has_long_names))?.map(|id| (number, id)));
                        }
                        Some(block) if is_sound => self.index_file(number, block, drawer, base, tree)?,
                        _ => tree.note_damage(format!("block {number} is bad")),
                    }
                    (number, is_hearsay) = (block.map_or(0, |block| block.field(Field::NEXT)), !is_sound);
                }
            }
        }
        Ok(())
    }

    /// Adds a file or a hard link to one. Soft links and links to drawers are skipped: their targets are listed anyway.
    fn index_file(
        &self,
        number: u32,
        header: &Block,
        drawer: Id,
        base: u64,
        tree: &mut Tree,
    ) -> Result<(), TooManyEntries> {
        let (number, size) = match (header.kind(), header.field(Field::LINKED)) {
            (FILE, _) => (number, header.field(Field::SIZE)),
            (LINK_TO_FILE, linked) => match self.sound(linked, HEADER).filter(|file| file.kind() == FILE) {
                Some(file) => (linked, file.field(Field::SIZE)),
                None => return Ok(()),
            },
            _ => return Ok(()),
        };
        tree.file(drawer, &header.name(self.has_long_names), size.into(), base + u64::from(number))
    }

    fn extract(&self, header: u32, size: u64, name: &str, mut spool: Spool<'_>) -> Result<Source, String> {
        let bad = |block: u32| format!("the disk is damaged: {name} has a bad block, number {block}");
        let (mut seen, mut is_fast) = (HashSet::from([0]), self.is_fast);
        let (mut number, mut first_word) = (header, HEADER);
        while spool.length < size {
            let table = self.sound(number, first_word).ok_or_else(|| bad(number))?;
            for data in table.table().rev() {
                if spool.length == size {
                    break;
                }
                if !seen.insert(data) {
                    return Err(bad(number));
                }
                let block = self.block(data).ok_or_else(|| bad(data))?;
                let is_old = block.is_sound(DATA);
                let bytes = match (*is_fast.get_or_insert(!is_old), is_old) {
                    (true, _) => &block.0[..],
                    (false, true) => &block.0[OLD_HEADER..],
                    (false, false) => return Err(bad(data)),
                };
                spool.append(&bytes[..bytes.len().min((size - spool.length) as usize)])?;
            }
            (number, first_word) = (table.field(Field::EXTENSION), block::EXTENSION);
        }
        spool.finish()
    }

    /// Computes the usage from the bitmap, which has a set bit for each free block after the two boot blocks.
    fn usage(&self) -> Option<Usage> {
        let (root, blocks) = (self.block(self.root)?, (u64::from(self.root) * 2).checked_sub(2)?);
        // One word of each block is not payload: a bitmap block's checksum, or a list block's link to the next list.
        let words = self.block_size as usize / 4 - 1;
        let needed = blocks.div_ceil(words as u64 * 32) as usize;
        let mut bitmaps: Vec<u32> = root.words(root.offset(Field::BITMAPS)).take(25).collect();
        let mut more = root.field(Field::MORE_BITMAPS);
        while bitmaps.len() < needed {
            let list = self.block(more)?;
            bitmaps.extend(list.words(0).take(words));
            more = list.word(4 * words);
        }
        let (mut free, mut left) = (0, blocks);
        for number in bitmaps.into_iter().take(needed) {
            for word in self.block(number)?.words(4) {
                free += u64::from((u64::from(word) & ((1 << left.min(32)) - 1)).count_ones());
                left = left.saturating_sub(32);
            }
        }
        let data = self.block_size - if self.is_fast == Some(true) { 0 } else { OLD_HEADER as u64 };
        Some(Usage { used: (blocks - free) * data, free: free * data })
    }
}

impl Contents for Vec<Partition> {
    fn extract(&self, place: u64, size: u64, name: &str, allowance: &mut Allowance) -> Result<Source, String> {
        self[(place >> 32) as usize].extract(place as u32, size, name, Spool::new(allowance))
    }

    fn usage(&self, partition: usize) -> Option<Usage> {
        self.get(partition)?.usage()
    }
}

/// Opens an ADF, or an HDF with a single partition.
pub(super) fn disk(source: &Source) -> Result<Volume, String> {
    let ((partition, name), mut tree) = (Partition::open(source.clone())?, Tree::new());
    partition.index(ROOT, 0, &mut tree)?;
    if source.length / partition.block_size + 1 < 2 * u64::from(partition.root) {
        tree.note_damage("its image is cut short".into());
    }
    let is_floppy = partition.block_size == BLOCK_SIZES[0] && FLOPPY_ROOTS.contains(&partition.root);
    let medium = if is_floppy { Medium::Floppy } else { Medium::HardDisk };
    Ok(Volume { name: Some(name), medium, tree, contents: Box::new(vec![partition]) })
}
