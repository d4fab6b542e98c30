//! The figures and patterns of a type of piece.

use std::ops::RangeInclusive;

use super::{Pattern, Size};

/// What the table says of one type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stats {
    /// A capital, which stands for the type in the table's starting position.
    pub letter: char,
    pub size: Size,
    pub armour: u8,
    pub strength: u8,
    /// 0 for a type that cannot be bought.
    pub price: u8,
    pub bounty: u8,
    pub moves: Pattern,
    pub attacks: Pattern,
    /// The sizes of the pieces that can be bought and placed beside it, the smallest first.
    pub makes: Vec<Size>,
    /// What a piece earns for reaching the far row.
    pub bonus: u8,
}

impl Stats {
    pub const ARMOUR: RangeInclusive<u8> = 1..=99;
    /// The range of strengths, prices, bounties and bonuses.
    pub const FIGURE: RangeInclusive<u8> = 0..=99;
}
