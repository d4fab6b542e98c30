//! A game's table of types and its starting position.

use super::{Chip, Kind, Piece, Position, Side, Size, Square, Stats};
use crate::game::Random;

/// How a game starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The pieces, the money and any chips that lie in the same place in every game.
    pub position: Position,
    /// The chips that the seed scatters. There are no more of them than there are `chip_squares`.
    pub chips: Vec<Chip>,
    /// Where they may fall in Red's half. Each has its mirror image in Blue's.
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

/// Strateq as a table file sets it up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strateq {
    pub types: [Stats; Kind::COUNT],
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

    /// The building that makes a type, if it can be built.
    pub fn builder(&self, kind: Kind) -> Option<Kind> {
        let stats = self.stats(kind);
        let for_sale = stats.price > 0 && !kind.is_imperial() && !kind.is_building();
        for_sale.then_some(if stats.size == Size::Two { Kind::Dock } else { Kind::Factory })
    }
}
