//! The fields of a board, and the four directions between neighbouring fields.

use std::fmt;
use std::str::FromStr;

/// One of the board's 256 fields, `a1` at the top left to `p16` at the bottom right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Field(u8);

impl Field {
    /// The number of fields in a row, which is also the number of rows.
    pub const SIDE: usize = 16;

    /// Returns the field that has this index in reading order.
    pub const fn from_index(index: u8) -> Field {
        Field(index)
    }

    /// Returns the field at `column` and `row`, both counted from 0, or `None` if that is off the board.
    pub fn at(column: i32, row: i32) -> Option<Field> {
        ((0..16).contains(&column) && (0..16).contains(&row)).then(|| Field((row * 16 + column) as u8))
    }

    /// Returns every field, in reading order.
    pub fn all() -> impl Iterator<Item = Field> {
        (0..=u8::MAX).map(Field)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn column(self) -> i32 {
        (self.0 % 16) as i32
    }

    pub const fn row(self) -> i32 {
        (self.0 / 16) as i32
    }

    pub fn neighbour(self, heading: Heading) -> Option<Field> {
        let (across, down) = match heading {
            Heading::Up => (0, -1),
            Heading::Right => (1, 0),
            Heading::Down => (0, 1),
            Heading::Left => (-1, 0),
        };
        Field::at(self.column() + across, self.row() + down)
    }

    pub fn neighbours(self) -> impl Iterator<Item = Field> {
        Heading::ALL.into_iter().filter_map(move |heading| self.neighbour(heading))
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.0 % 16), self.row() + 1)
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Field {
    type Err = String;

    fn from_str(name: &str) -> Result<Field, String> {
        let field = match *name.as_bytes() {
            [column @ b'a'..=b'p', b'1'..=b'9', ..] => {
                name[1..].parse::<u8>().ok().and_then(|row| Field::at(i32::from(column - b'a'), i32::from(row) - 1))
            }
            _ => None,
        };
        field.ok_or_else(|| format!("`{name:.20}` is not a field from a1 to p16"))
    }
}

/// The direction from a field to one of its four neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Up,
    Right,
    Down,
    Left,
}

impl Heading {
    /// All four headings, in clockwise order.
    pub const ALL: [Heading; 4] = [Heading::Up, Heading::Right, Heading::Down, Heading::Left];
}
