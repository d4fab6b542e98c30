//! The fifteen types of piece.

use std::fmt;
use std::str::FromStr;

use super::Square;
use super::square::Step;

/// A type of piece. The variants are in the order of the original game's type numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Soldier,
    Warrior,
    Yin,
    Yang,
    Equestrian,
    Pegasus,
    Emperor,
    Empress,
    Wraith,
    Warlord,
    Battleship,
    Dreadnought,
    Leviathan,
    Dock,
    Factory,
}

impl Kind {
    pub const COUNT: usize = 15;

    pub const ALL: [Kind; Kind::COUNT] = [
        Kind::Soldier,
        Kind::Warrior,
        Kind::Yin,
        Kind::Yang,
        Kind::Equestrian,
        Kind::Pegasus,
        Kind::Emperor,
        Kind::Empress,
        Kind::Wraith,
        Kind::Warlord,
        Kind::Battleship,
        Kind::Dreadnought,
        Kind::Leviathan,
        Kind::Dock,
        Kind::Factory,
    ];

    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn name(self) -> &'static str {
        match self {
            Kind::Soldier => "Soldier",
            Kind::Warrior => "Warrior",
            Kind::Yin => "YIN",
            Kind::Yang => "YANG",
            Kind::Equestrian => "Equestrian",
            Kind::Pegasus => "Pegasus",
            Kind::Emperor => "Emperor",
            Kind::Empress => "Empress",
            Kind::Wraith => "Wraith",
            Kind::Warlord => "Warlord",
            Kind::Battleship => "Battleship",
            Kind::Dreadnought => "Dreadnought",
            Kind::Leviathan => "Leviathan",
            Kind::Dock => "Construction Dock",
            Kind::Factory => "Main Factory",
        }
    }

    /// Returns the last word of the name, such as "Dock" for "Construction Dock".
    pub fn short_name(self) -> &'static str {
        self.name().rsplit_once(' ').map_or(self.name(), |(_, last)| last)
    }

    pub const fn is_imperial(self) -> bool {
        matches!(self, Kind::Emperor | Kind::Empress)
    }

    pub const fn is_building(self) -> bool {
        matches!(self, Kind::Dock | Kind::Factory)
    }

    /// Returns the sizes of piece that this type makes if its line in the table has no `makes` clause.
    pub fn makes_by_default(self) -> Vec<Size> {
        match self {
            Kind::Dock => vec![Size::Two],
            Kind::Factory => vec![Size::One, Size::Four],
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Parses the name or the short name, ignoring case.
impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Kind, String> {
        let named = |kind: &Kind| [kind.name(), kind.short_name()].iter().any(|name| name.eq_ignore_ascii_case(text));
        Kind::ALL.into_iter().find(named).ok_or_else(|| format!("`{text:.20}` is not a type of piece"))
    }
}

/// The number of squares that a piece covers. A piece's location is its top left square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    One = 1,
    /// Two squares side by side, as a ship covers.
    Two = 2,
    Four = 4,
}

impl Size {
    pub fn new(squares: u8) -> Option<Size> {
        [Size::One, Size::Two, Size::Four].into_iter().find(|&size| size as u8 == squares)
    }

    pub const fn width(self) -> u8 {
        if matches!(self, Size::One) { 1 } else { 2 }
    }

    pub const fn height(self) -> u8 {
        if matches!(self, Size::Four) { 2 } else { 1 }
    }

    /// Returns the squares that a piece of this size covers when placed at `at`, in reading order.
    pub fn squares(self, at: Square) -> impl Iterator<Item = Square> {
        const PARTS: [Step; 4] = [Step::new(0, 0), Step::new(1, 0), Step::new(0, 1), Step::new(1, 1)];
        PARTS[..self as usize].iter().map(move |&part| at.step(part))
    }
}
