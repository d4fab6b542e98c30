//! The squares of the 12 x 12 board.

use std::fmt;
use std::str::FromStr;

/// A square, as the original numbers it: x + 16y.
///
/// The byte leaves four unused columns and four unused rows. Since it wraps, they form a margin on every side of the
/// board, and a [`Step`] over any edge lands in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square(u8);

/// The way from one square to another, at most [`Step::LONGEST`] along each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step(i8);

impl Step {
    pub const LONGEST: u8 = 4;

    pub const fn new(right: i8, down: i8) -> Step {
        Step(right + 16 * down)
    }
}

impl Square {
    pub const SIDE: u8 = 12;

    pub fn new(x: u8, y: u8) -> Option<Square> {
        (x < Self::SIDE && y < Self::SIDE).then(|| Square(x + 16 * y))
    }

    pub fn from_code(code: u8) -> Option<Square> {
        Square::new(code % 16, code / 16)
    }

    /// The square for a bit of a set of squares, which has none outside the board.
    pub(super) const fn of_member(code: u8) -> Square {
        Square(code)
    }

    /// Every square, in reading order.
    pub fn all() -> impl Iterator<Item = Square> {
        (0..16 * Self::SIDE).filter_map(Square::from_code)
    }

    pub const fn code(self) -> u8 {
        self.0
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn x(self) -> u8 {
        self.0 % 16
    }

    pub const fn y(self) -> u8 {
        self.0 / 16
    }

    /// The same square as the other side sees it.
    pub const fn mirrored(self) -> Square {
        Square(self.x() + 16 * (Self::SIDE - 1 - self.y()))
    }

    /// In steps along a side or across a corner, so squares that touch are 1 apart.
    pub fn distance(self, other: Square) -> u8 {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }

    /// The square that lies as far from this one, and in the same direction, as `to` does from `from`.
    pub fn shifted(self, from: Square, to: Square) -> Option<Square> {
        Square::new((self.x() + to.x()).checked_sub(from.x())?, (self.y() + to.y()).checked_sub(from.y())?)
    }

    /// The result may lie in the margin.
    pub(super) const fn step(self, step: Step) -> Square {
        Square(self.0.wrapping_add_signed(step.0))
    }
}

/// A column from `a` at the left, then a row from 1 at the top.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.x()), self.y() + 1)
    }
}

impl FromStr for Square {
    type Err = String;

    fn from_str(text: &str) -> Result<Square, String> {
        let read = || {
            let x = text.bytes().next()?.to_ascii_lowercase().checked_sub(b'a')?;
            Square::new(x, text.get(1..)?.parse::<u8>().ok()?.checked_sub(1)?)
        };
        read().ok_or_else(|| format!("`{text:.20}` is not a square from a1 to l12"))
    }
}
