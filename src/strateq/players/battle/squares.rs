//! Sets of squares.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Sub, SubAssign};

use crate::strateq::rules::{Size, Square};

/// A bit for each [`Square::code`]: four rows to a word, with four unused bits after each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squares([u64; 3]);

impl Squares {
    pub const NONE: Squares = Squares([0; 3]);
    const ALL: Squares = Squares([0x0fff_0fff_0fff_0fff; 3]);

    pub fn of(square: Square) -> Squares {
        let (word, bit) = (square.index() / 64, 1 << (square.index() % 64));
        Squares([0, 1, 2].map(|nth| if nth == word { bit } else { 0 }))
    }

    /// What a piece of this size covers at `at`.
    pub fn under(size: Size, at: Square) -> Squares {
        match size {
            Size::One => Squares::of(at),
            _ => size.squares(at).collect(),
        }
    }

    /// The square may lie in the margin.
    pub fn contains(self, square: Square) -> bool {
        self.0.get(square.index() / 64).is_some_and(|word| word >> (square.index() % 64) & 1 != 0)
    }

    pub fn meets(self, other: Squares) -> bool {
        let [a, b, c] = (self & other).0;
        a | b | c != 0
    }

    pub fn size(self) -> u32 {
        // Added bit by bit first, the three words need only two counts, which are slow on a plain x86-64.
        let [a, b, c] = self.0;
        (a ^ b ^ c).count_ones() + 2 * (a & b | c & (a ^ b)).count_ones()
    }

    /// With every square that touches one of these.
    pub fn spread(self) -> Squares {
        let [a, b, c] = self.0.map(|word| word | word << 1 | word >> 1);
        let tall = |word: u64| word | word << 16 | word >> 16;
        Squares([tall(a) | b << 48, tall(b) | a >> 48 | c << 48, tall(c) | b >> 48]) & Squares::ALL
    }

    fn zip(self, other: Squares, combine: impl Fn(u64, u64) -> u64) -> Squares {
        Squares([0, 1, 2].map(|word| combine(self.0[word], other.0[word])))
    }
}

/// In reading order.
impl Iterator for Squares {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let (nth, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let code = 64 * nth as u8 + word.trailing_zeros() as u8;
        *word &= *word - 1;
        Square::from_code(code)
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Squares {
        squares.into_iter().fold(Squares::NONE, |all, square| all | Squares::of(square))
    }
}

impl BitAnd for Squares {
    type Output = Squares;

    fn bitand(self, other: Squares) -> Squares {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Squares {
    type Output = Squares;

    fn bitor(self, other: Squares) -> Squares {
        self.zip(other, |a, b| a | b)
    }
}

impl BitOrAssign for Squares {
    fn bitor_assign(&mut self, other: Squares) {
        *self = *self | other;
    }
}

impl Sub for Squares {
    type Output = Squares;

    fn sub(self, other: Squares) -> Squares {
        self.zip(other, |a, b| a & !b)
    }
}

impl SubAssign for Squares {
    fn sub_assign(&mut self, other: Squares) {
        *self = *self - other;
    }
}

impl Not for Squares {
    type Output = Squares;

    fn not(self) -> Squares {
        Squares::ALL - self
    }
}
