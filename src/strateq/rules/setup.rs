//! A game's table of types and its starting position.

use super::{Chip, Kind, Piece, Position, Side, Square, Stats};
use crate::game::Random;

/// How a game starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The pieces, the money and any chips that lie in the same place in every game.
    pub position: Position,
    /// The chips that the seed scatters. There are no more of them than there are `chip_squares`.
    pub chips: Vec<Chip>,
    /// Where they may fall in the upper half. Each has its mirror image in the lower.
    pub chip_squares: Vec<Square>,
}

impl Opening {
    pub(super) fn scatter_chips(&self, seed: u64) -> Position {
        let (mut position, mut squares, mut dice) =
            (self.position.clone(), self.chip_squares.clone(), Random::new(seed));
        for &chip in &self.chips {
            let square = squares.remove(dice.below(squares.len()));
            position.put_chip(square, chip);
            position.put_chip(square.mirrored(), chip);
        }
        position
    }
}

/// How a piece of more than one square attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShipAttack {
    /// Along lines from each of its squares, even through gaps that it could not pass.
    Fire,
    /// The ship goes along a line as a whole, and attacks what it runs into.
    Ram,
}

impl ShipAttack {
    pub const ALL: [ShipAttack; 2] = [ShipAttack::Fire, ShipAttack::Ram];

    /// The word for it in a table and in the player protocol.
    pub const fn word(self) -> &'static str {
        match self {
            ShipAttack::Fire => "fire",
            ShipAttack::Ram => "ram",
        }
    }
}

/// The rules that a table chooses for all types alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// Whether a piece of one square cannot move while it touches an enemy other than a building.
    pub holding: bool,
    /// Whether an attacker that kills takes the victim's place.
    pub advancing: bool,
    pub ships: ShipAttack,
    /// What chips 1 to 4 pay.
    pub chip_values: [u8; 4],
}

/// What a table means if it lacks the words for these rules.
impl Default for Variant {
    fn default() -> Variant {
        Variant { holding: true, advancing: false, ships: ShipAttack::Fire, chip_values: [2, 4, 6, 8] }
    }
}

/// Strateq as a table file sets it up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strateq {
    pub types: [Stats; Kind::COUNT],
    pub variant: Variant,
    pub opening: Opening,
}

impl Strateq {
    pub fn stats(&self, kind: Kind) -> &Stats {
        &self.types[kind.index()]
    }

    /// A piece with its full armour.
    pub fn new_piece(&self, side: Side, kind: Kind, at: Square) -> Piece {
        let Stats { size, armour, .. } = *self.stats(kind);
        Piece { side, kind, size, at, armour }
    }

    /// Whether a piece of the type `maker` can have one of this `kind` bought and placed beside it.
    pub fn makes(&self, maker: Kind, kind: Kind) -> bool {
        self.stats(kind).price > 0 && self.stats(maker).makes.contains(&self.stats(kind).size)
    }

    /// The types that make this one. The Factory comes first.
    pub fn makers(&self, kind: Kind) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().rev().filter(move |&maker| self.makes(maker, kind))
    }

    pub fn value(&self, chip: Chip) -> u16 {
        self.variant.chip_values[usize::from(chip.number()) - 1].into()
    }

    /// Whether one attack by this `attacker` would kill the `victim`.
    pub fn kills(&self, attacker: Piece, victim: Piece) -> bool {
        self.stats(attacker.kind).strength >= victim.armour
    }

    /// The bonus that a `piece` earns by going to `to`.
    pub fn bonus(&self, piece: Piece, to: Square) -> u16 {
        let arrives = piece.rows_to_go() > 0 && Piece { at: to, ..piece }.rows_to_go() == 0;
        if arrives { self.stats(piece.kind).bonus.into() } else { 0 }
    }

    /// What a `piece` earns by going to `to`: the chips there, and any bonus.
    pub fn takings(&self, position: &Position, piece: Piece, to: Square) -> u16 {
        let chips = piece.size.squares(to).filter_map(|square| position.chip(square));
        chips.map(|chip| self.value(chip)).sum::<u16>() + self.bonus(piece, to)
    }
}
