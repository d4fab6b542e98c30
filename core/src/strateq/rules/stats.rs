//! The stats of a piece type: its size, armour, strength, price and patterns.

use std::ops::RangeInclusive;

use super::{Pattern, Size};

/// The properties of one piece type, as given by its line in the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stats {
    /// The capital letter that stands for the type in the table's starting position.
    pub letter: char,
    pub size: Size,
    pub armour: u8,
    pub strength: u8,
    /// The price, or 0 if the type cannot be bought.
    pub price: u8,
    pub bounty: u8,
    pub moves: Pattern,
    pub attacks: Pattern,
    /// The sizes of the pieces that can be bought and placed beside this type, smallest first.
    pub makes: Vec<Size>,
    /// The money that a piece earns for reaching the far row.
    pub bonus: u8,
}

impl Stats {
    pub const ARMOUR: RangeInclusive<u8> = 1..=99;
    /// The range of strengths, prices, bounties and bonuses.
    pub const FIGURE: RangeInclusive<u8> = 0..=99;
}
