//! The layout of a block in the Amiga's file system. A header's table grows with the block size, so the fields after
//! the table are addressed from the end of the block.

use encoding_rs::mem::decode_latin1;

use super::source::Source;

/// The block types, stored in a block's first word.
pub const HEADER: u32 = 2;
pub const DATA: u32 = 8;
pub const EXTENSION: u32 = 16;

/// The kinds of header, stored in a header's last word.
pub const TOP: i32 = 1;
pub const DRAWER: i32 = 2;
pub const FILE: i32 = -3;
pub const LINK_TO_FILE: i32 = -4;

/// The number of bytes before a header's table (`HEAD`) and after it (`TAIL`).
const HEAD: usize = 24;
const TAIL: usize = 200;

/// The position of a header field, in bytes before the end of the block.
#[derive(Clone, Copy)]
pub struct Field(usize);

impl Field {
    pub const BITMAPS: Field = Field(196);
    pub const SIZE: Field = Field(188);
    pub const LONG_NAME: Field = Field(184);
    pub const MORE_BITMAPS: Field = Field(96);
    pub const NAME: Field = Field(80);
    pub const LINKED: Field = Field(44);
    pub const NEXT: Field = Field(16);
    /// On a disk with long names, this field of the root block repeats the first word of the boot block.
    pub const DOS_TYPE: Field = Field(16);
    pub const PARENT: Field = Field(12);
    pub const EXTENSION: Field = Field(8);
    const KIND: Field = Field(4);
}

/// The bytes of one disk block, read as big-endian 32-bit words.
pub struct Block(pub Vec<u8>);

impl Block {
    pub fn read(source: &Source, size: u64, number: u32) -> Option<Block> {
        let mut bytes = vec![0; size as usize];
        source.read_at(u64::from(number) * size, &mut bytes).is_ok().then_some(Block(bytes))
    }

    pub fn words(&self, offset: usize) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator {
        self.0[offset..].as_chunks().0.iter().map(|&word| u32::from_be_bytes(word))
    }

    pub fn word(&self, offset: usize) -> u32 {
        self.words(offset).next().unwrap_or_default()
    }

    pub fn offset(&self, Field(from_end): Field) -> usize {
        self.0.len() - from_end
    }

    pub fn field(&self, field: Field) -> u32 {
        self.word(self.offset(field))
    }

    /// Returns the header's table: a drawer's hash chains, or a file's data blocks from last to first.
    pub fn table(&self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator {
        self.words(HEAD).take((self.0.len() - HEAD - TAIL) / 4)
    }

    pub fn is_sound(&self, first_word: u32) -> bool {
        self.word(0) == first_word && self.words(0).fold(0, u32::wrapping_add) == 0
    }

    pub fn kind(&self) -> i32 {
        self.field(Field::KIND) as i32
    }

    pub fn name(&self, is_long: bool) -> String {
        let (start, longest) =
            if is_long { (self.offset(Field::LONG_NAME), 110) } else { (self.offset(Field::NAME), 30) };
        decode_latin1(&self.0[start + 1..][..usize::from(self.0[start]).min(longest)]).into()
    }
}
