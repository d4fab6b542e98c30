//! The squares of the 12 x 12 board.

use std::fmt;
use std::str::FromStr;

/// A square, numbered x + 16y as in the original game.
///
/// The numbering leaves four unused columns and four unused rows. Because the byte wraps around, they form a margin on
/// every side of the board, and a `Step` over any edge lands in that margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square(u8);

/// The offset from one square to another, at most [`Step::LONGEST`] along each axis.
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

    /// Converts a bit index in a set of squares. No check is needed, because a set holds only squares on the board.
    pub(super) const fn of_member(code: u8) -> Square {
        Square(code)
    }

    /// Returns every square, in reading order.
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

    /// Returns the square in the same column that is as far from the opposite edge.
    pub const fn mirrored(self) -> Square {
        Square(self.x() + 16 * (Self::SIDE - 1 - self.y()))
    }

    /// Returns the distance in straight or diagonal steps, so squares that touch are 1 apart.
    pub fn distance(self, other: Square) -> u8 {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }

    /// Returns this square moved by the offset from `from` to `to`, or `None` if the result is off the board.
    pub fn shifted(self, from: Square, to: Square) -> Option<Square> {
        Square::new((self.x() + to.x()).checked_sub(from.x())?, (self.y() + to.y()).checked_sub(from.y())?)
    }

    /// Adds `step` to this square. The result may lie in the margin.
    pub(super) const fn step(self, step: Step) -> Square {
        Square(self.0.wrapping_add_signed(step.0))
    }
}

/// Writes the column as a letter, from `a` at the left, and then the row, from 1 at the top.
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
