//! Sets of fields, stored as bitboards.

use std::array;
use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use super::{Field, Heading};

/// A set of fields, stored as one bit per field and four rows per word.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard([u64; 4]);

const COLUMN_A: u64 = 0x0001_0001_0001_0001;
const COLUMN_P: u64 = COLUMN_A << 15;

impl Bitboard {
    pub const EMPTY: Bitboard = Bitboard([0; 4]);

    #[inline]
    pub fn contains(&self, field: Field) -> bool {
        self.0[field.index() / 64] >> (field.index() % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, field: Field) {
        self.0[field.index() / 64] |= 1 << (field.index() % 64);
    }

    #[inline]
    pub fn remove(&mut self, field: Field) {
        self.0[field.index() / 64] &= !(1 << (field.index() % 64));
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(self) -> Option<Field> {
        self.into_iter().next()
    }

    /// Returns the set with every field moved one step towards `heading`. Fields that leave the board are dropped.
    #[inline(always)]
    pub fn shifted(self, heading: Heading) -> Bitboard {
        let [a, b, c, d] = self.0;
        Bitboard(match heading {
            Heading::Up => [a >> 16 | b << 48, b >> 16 | c << 48, c >> 16 | d << 48, d >> 16],
            Heading::Down => [a << 16, b << 16 | a >> 48, c << 16 | b >> 48, d << 16 | c >> 48],
            Heading::Right => [a << 1 & !COLUMN_A, b << 1 & !COLUMN_A, c << 1 & !COLUMN_A, d << 1 & !COLUMN_A],
            Heading::Left => [a >> 1 & !COLUMN_P, b >> 1 & !COLUMN_P, c >> 1 & !COLUMN_P, d >> 1 & !COLUMN_P],
        })
    }

    /// Returns the fields that are one step from any field of this set.
    #[inline(always)]
    pub fn neighbours(self) -> Bitboard {
        self.shifted(Heading::Up)
            | self.shifted(Heading::Right)
            | self.shifted(Heading::Down)
            | self.shifted(Heading::Left)
    }

    /// Returns this set plus all fields that can be reached from it in at most `steps` steps through `open`.
    #[inline(always)]
    pub fn within(mut self, steps: usize, open: Bitboard) -> Bitboard {
        for _ in 0..steps {
            self |= self.neighbours() & open;
        }
        self
    }

    /// Returns the layers of a breadth-first search through `open`: this set, then the fields one step away, then those
    /// two steps away, and so on until a layer is empty.
    pub fn ripples(self, open: Bitboard) -> impl Iterator<Item = Bitboard> {
        let mut unseen = open & !self;
        let outwards = std::iter::successors(Some(self), move |ring| {
            let next = ring.neighbours() & unseen;
            unseen &= !next;
            Some(next)
        });
        outwards.take_while(|ring| !ring.is_empty())
    }
}

impl From<Field> for Bitboard {
    #[inline]
    fn from(field: Field) -> Bitboard {
        Bitboard(array::from_fn(|word| u64::from(word == field.index() / 64) << (field.index() % 64)))
    }
}

impl FromIterator<Field> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Field>>(fields: I) -> Bitboard {
        fields.into_iter().fold(Bitboard::EMPTY, |set, field| set | field.into())
    }
}

impl Extend<Field> for Bitboard {
    #[inline]
    fn extend<I: IntoIterator<Item = Field>>(&mut self, fields: I) {
        *self |= fields.into_iter().collect();
    }
}

impl BitAnd for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn bitand(self, Bitboard([e, f, g, h]): Bitboard) -> Bitboard {
        let [a, b, c, d] = self.0;
        Bitboard([a & e, b & f, c & g, d & h])
    }
}

impl BitOr for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn bitor(self, Bitboard([e, f, g, h]): Bitboard) -> Bitboard {
        let [a, b, c, d] = self.0;
        Bitboard([a | e, b | f, c | g, d | h])
    }
}

impl Not for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn not(self) -> Bitboard {
        let [a, b, c, d] = self.0;
        Bitboard([!a, !b, !c, !d])
    }
}

impl BitAndAssign for Bitboard {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Bitboard) {
        *self = *self & other;
    }
}

impl BitOrAssign for Bitboard {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Bitboard) {
        *self = *self | other;
    }
}

/// An iterator over the fields of a [`Bitboard`], in reading order.
pub struct Fields {
    words: [u64; 4],
    word: usize,
    /// The bits of the current word that have not been visited yet.
    bits: u64,
}

impl Iterator for Fields {
    type Item = Field;

    #[inline]
    fn next(&mut self) -> Option<Field> {
        while self.bits == 0 {
            self.bits = *self.words.get(self.word + 1)?;
            self.word += 1;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(Field::from_index((self.word * 64 + bit) as u8))
    }
}

impl IntoIterator for Bitboard {
    type Item = Field;
    type IntoIter = Fields;

    #[inline]
    fn into_iter(self) -> Fields {
        Fields { words: self.0, word: 0, bits: self.0[0] }
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
