//! Sets of squares.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Sub, SubAssign};

use super::{Size, Square};

/// A set of squares, as a bitboard with one bit for each [`Square::code`]. Each word holds four rows, with four unused
/// bits after each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squares([u64; 3]);

impl Squares {
    pub const NONE: Squares = Squares([0; 3]);
    pub const ALL: Squares = Squares([0x0fff_0fff_0fff_0fff; 3]);

    #[inline]
    pub fn of(square: Square) -> Squares {
        let (word, bit) = (square.index() / 64, 1 << (square.index() % 64));
        Squares([0, 1, 2].map(|nth| if nth == word { bit } else { 0 }))
    }

    /// Returns the squares that a piece of this size covers at `at`.
    #[inline]
    pub fn under(size: Size, at: Square) -> Squares {
        match size {
            Size::One => Squares::of(at),
            Size::Two | Size::Four => Squares::of(at).covered_by(size),
        }
    }

    /// Returns the squares that would be covered if a piece of this size were placed at each square of the set.
    #[inline]
    pub fn covered_by(self, size: Size) -> Squares {
        let [a, b, c] = self.0.map(|word| word | word << 1);
        match size {
            Size::One => self,
            Size::Two => Squares([a, b, c]) & Squares::ALL,
            Size::Four => Squares([a | a << 16, b | b << 16 | a >> 48, c | c << 16 | b >> 48]) & Squares::ALL,
        }
    }

    /// Returns the top left squares at which a piece of this size would cover only squares of the set.
    #[inline]
    pub fn places_for(self, size: Size) -> Squares {
        let [a, b, c] = self.0.map(|word| word & word >> 1);
        match size {
            Size::One => self,
            Size::Two => Squares([a, b, c]),
            Size::Four => Squares([a & (a >> 16 | b << 48), b & (b >> 16 | c << 48), c & c >> 16]),
        }
    }

    /// Adds a square, and returns whether it was absent.
    #[inline]
    pub fn insert(&mut self, square: Square) -> bool {
        let is_new = !self.contains(square);
        self.0[square.index() / 64] |= 1 << (square.index() % 64);
        is_new
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        !self.meets(self)
    }

    /// Returns whether the set contains `square`, which may lie in the margin.
    #[inline]
    pub fn contains(self, square: Square) -> bool {
        self.0.get(square.index() / 64).is_some_and(|word| word >> (square.index() % 64) & 1 != 0)
    }

    #[inline]
    pub fn meets(self, other: Squares) -> bool {
        let [a, b, c] = (self & other).0;
        a | b | c != 0
    }

    #[inline]
    pub fn size(self) -> u32 {
        // `count_ones` is slow on baseline x86-64. A carry-save addition of the three words saves one of the three
        // calls.
        let [a, b, c] = self.0;
        (a ^ b ^ c).count_ones() + 2 * (a & b | c & (a ^ b)).count_ones()
    }

    /// Returns the set together with every square that touches it, diagonals included.
    #[inline]
    pub fn spread(self) -> Squares {
        let [a, b, c] = self.0.map(|word| word | word << 1 | word >> 1);
        let tall = |word: u64| word | word << 16 | word >> 16;
        Squares([tall(a) | b << 48, tall(b) | a >> 48 | c << 48, tall(c) | b >> 48]) & Squares::ALL
    }

    #[inline]
    fn zip(self, other: Squares, combine: impl Fn(u64, u64) -> u64) -> Squares {
        Squares([0, 1, 2].map(|word| combine(self.0[word], other.0[word])))
    }
}

/// Removes and yields the squares in reading order.
impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let [a, b, c] = self.0;
        if a | b | c == 0 {
            return None;
        }
        // Conditional selection, unlike a loop over the words, leaves the processor no branch to mispredict.
        let (first, word) = if a != 0 {
            (0, a)
        } else if b != 0 {
            (64, b)
        } else {
            (128, c)
        };
        let without_lowest = |word: u64, is_chosen: bool| word & word.wrapping_sub(is_chosen.into());
        self.0 = [without_lowest(a, true), without_lowest(b, a == 0), without_lowest(c, a | b == 0)];
        Some(Square::of_member(first + word.trailing_zeros() as u8))
    }
}

impl FromIterator<Square> for Squares {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Squares {
        squares.into_iter().fold(Squares::NONE, |all, square| all | Squares::of(square))
    }
}

impl BitAnd for Squares {
    type Output = Squares;

    #[inline]
    fn bitand(self, other: Squares) -> Squares {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Squares {
    type Output = Squares;

    #[inline]
    fn bitor(self, other: Squares) -> Squares {
        self.zip(other, |a, b| a | b)
    }
}

impl BitOrAssign for Squares {
    #[inline]
    fn bitor_assign(&mut self, other: Squares) {
        *self = *self | other;
    }
}

impl Sub for Squares {
    type Output = Squares;

    #[inline]
    fn sub(self, other: Squares) -> Squares {
        self.zip(other, |a, b| a & !b)
    }
}

impl SubAssign for Squares {
    #[inline]
    fn sub_assign(&mut self, other: Squares) {
        *self = *self - other;
    }
}

impl Not for Squares {
    type Output = Squares;

    #[inline]
    fn not(self) -> Squares {
        Squares::ALL - self
    }
}
