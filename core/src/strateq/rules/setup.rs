//! The contents of a table: the stats of the piece types, the rule options and the starting position.

use super::{Chip, Kind, Piece, Position, Side, Square, Stats};
use crate::game::Random;

/// The starting position of a table, before the random chips are placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The pieces, the money, and any chips that have the same square in every game.
    pub position: Position,
    /// The chips that are placed at random from the game's seed. There are no more of them than `chip_squares`.
    pub chips: Vec<Chip>,
    /// The squares in the upper half on which `chips` may be placed. Each chip is mirrored in the lower half.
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
    /// The ship attacks along lines from each of its squares, even through gaps too narrow for it to pass.
    Fire,
    /// The whole ship follows a line, and attacks the piece that it runs into.
    Ram,
}

impl ShipAttack {
    pub const ALL: [ShipAttack; 2] = [ShipAttack::Fire, ShipAttack::Ram];

    /// Returns the keyword for this rule in table files and in the player protocol.
    pub const fn word(self) -> &'static str {
        match self {
            ShipAttack::Fire => "fire",
            ShipAttack::Ram => "ram",
        }
    }
}

/// The rule options of a table, which apply to all piece types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// Whether a piece of one square cannot move while it touches an enemy other than a building.
    pub holding: bool,
    /// Whether an attacker that kills takes the victim's place.
    pub advancing: bool,
    pub ships: ShipAttack,
    /// The values of chips 1 to 4.
    pub chip_values: [u8; 4],
}

/// The options that apply when a table file does not set them.
impl Default for Variant {
    fn default() -> Variant {
        Variant { holding: true, advancing: false, ships: ShipAttack::Fire, chip_values: [2, 4, 6, 8] }
    }
}

/// The rules of one game of Strateq, as defined by a table.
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

    /// Returns a piece with full armour.
    pub fn new_piece(&self, side: Side, kind: Kind, at: Square) -> Piece {
        let Stats { size, armour, .. } = *self.stats(kind);
        Piece { side, kind, size, at, armour }
    }

    /// Returns whether a piece of type `kind` can be bought and placed beside a piece of type `maker`.
    pub fn makes(&self, maker: Kind, kind: Kind) -> bool {
        self.stats(kind).price > 0 && self.stats(maker).makes.contains(&self.stats(kind).size)
    }

    /// Returns the types that can make `kind`. The Factory comes first if it is one of them.
    pub fn makers(&self, kind: Kind) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().rev().filter(move |&maker| self.makes(maker, kind))
    }

    pub fn value(&self, chip: Chip) -> u16 {
        self.variant.chip_values[usize::from(chip.number()) - 1].into()
    }

    /// Returns whether one attack by `attacker` would kill `victim`.
    pub fn kills(&self, attacker: Piece, victim: Piece) -> bool {
        self.stats(attacker.kind).strength >= victim.armour
    }

    /// Returns the bonus that `piece` earns by moving to `to`. It is 0 unless the move brings the piece to the far row.
    pub fn bonus(&self, piece: Piece, to: Square) -> u16 {
        let arrives = piece.rows_to_go() > 0 && Piece { at: to, ..piece }.rows_to_go() == 0;
        if arrives { self.stats(piece.kind).bonus.into() } else { 0 }
    }

    /// Returns the money that `piece` earns by moving to `to`: the value of the chips there, plus any bonus.
    pub fn takings(&self, position: &Position, piece: Piece, to: Square) -> u16 {
        let chips = piece.size.squares(to).filter_map(|square| position.chip(square));
        chips.map(|chip| self.value(chip)).sum::<u16>() + self.bonus(piece, to)
    }
}
