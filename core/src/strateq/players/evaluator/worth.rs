//! Computes the value of each piece type, at each level of armour, for one table.

use super::terms::{Quality, Weights};
use crate::strateq::players::battle::{Blocking, Geometry};
use crate::strateq::rules::{Kind, Piece, Side, Size, Square, Squares, Stats, Style};

const ARMOURS: usize = *Stats::ARMOUR.end() as usize + 1;
/// The minimum value of a point of armour, whatever the weights are.
const LEAST_A_POINT: f32 = 0.002;
/// Armour beyond this many attacks has diminishing value.
const MANY_BLOWS: f32 = 6.0;

/// The piece values for one table. Each stat is measured relative to the table's averages, so doubling them all changes
/// nothing.
pub struct Worth {
    /// The number of average attacks needed to kill a piece, indexed by its armour.
    blows: [f32; ARMOURS],
    qualities: [[f32; Quality::COUNT]; Kind::COUNT],
    /// The value of a piece, indexed by type and remaining armour.
    pieces: [[f32; ARMOURS]; Kind::COUNT],
    /// One unit of money as a fraction of the average price.
    pub coin: f32,
}

fn mean(figures: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = figures.fold((0.0, 0.0), |(sum, count), figure| (sum + figure, count + 1.0));
    if sum > 0.0 { sum / count } else { 1.0 }
}

impl Worth {
    pub fn new(geometry: &Geometry, weights: &Weights) -> Worth {
        let types = &geometry.rules.types;
        let strengths = || types.iter().map(|stats| stats.strength).filter(|&strength| strength > 0);
        let blows = std::array::from_fn(|armour| {
            match mean(strengths().map(|strength| (armour as u8).div_ceil(strength).into())) {
                _ if armour == 0 => 0.0,
                blows if blows > MANY_BLOWS => (blows * MANY_BLOWS).sqrt(),
                blows => blows,
            }
        });
        let mean_strength = mean(strengths().map(f32::from));
        let bulk = |stats: &Stats| f32::from(stats.armour) * f32::from(stats.strength);
        let mean_bulk = mean(types.iter().filter(|stats| stats.strength > 0).map(bulk));
        let mut worth = Worth {
            blows,
            qualities: Kind::ALL.map(|kind| qualities(geometry, kind, mean_strength)),
            pieces: [[0.0; ARMOURS]; Kind::COUNT],
            coin: 1.0 / mean(types.iter().filter(|stats| stats.price > 0).map(|stats| stats.price.into())),
        };
        for (kind, stats) in Kind::ALL.into_iter().zip(types) {
            let qualities = &mut worth.qualities[kind.index()];
            // For a troop that cannot be bought, estimate a price from its armour and strength.
            let price = if stats.price > 0 { f32::from(stats.price) * worth.coin } else { bulk(stats) / mean_bulk };
            qualities[Quality::Price] = qualities[Quality::Troop] * price / blows[usize::from(stats.armour)];
            for armour in 1..=stats.armour {
                let (figures, weights) = (worth.figures(kind, armour), weights.qualities.as_flattened());
                let sum: f32 = figures.as_flattened().iter().zip(weights).map(|(figure, weight)| figure * weight).sum();
                let row = &mut worth.pieces[kind.index()][usize::from(armour) - 1..];
                row[1] = sum.max(row[0] + LEAST_A_POINT);
            }
        }
        worth
    }

    /// Returns a piece's feature values, which are multiplied by [`Weights::qualities`].
    pub fn figures(&self, kind: Kind, armour: u8) -> [[f32; 2]; Quality::COUNT] {
        let blows = self.blows(armour);
        self.qualities[kind.index()].map(|quality| [quality, quality * blows])
    }

    #[inline]
    pub fn blows(&self, armour: u8) -> f32 {
        self.blows[usize::from(armour)]
    }

    #[inline]
    pub fn of(&self, piece: Piece) -> f32 {
        self.of_type(piece.kind, piece.armour)
    }

    #[inline]
    pub fn of_type(&self, kind: Kind, armour: u8) -> f32 {
        self.pieces[kind.index()][usize::from(armour)]
    }
}

fn qualities(geometry: &Geometry, kind: Kind, mean_strength: f32) -> [f32; Quality::COUNT] {
    let stats = geometry.rules.stats(kind);
    let mut qualities = [0.0; Quality::COUNT];
    match kind {
        Kind::Factory => qualities[Quality::Factory] = 1.0,
        Kind::Dock => qualities[Quality::Dock] = 1.0,
        // The Imperials are valued together, by the `Reign` terms.
        Kind::Emperor | Kind::Empress => {}
        _ => {
            let middle = Square::new(5, 5).expect("it is on the board");
            let (body, mut reach) = (Squares::under(stats.size, middle), Squares::NONE);
            let piece = geometry.rules.new_piece(Side::Cyan, kind, middle);
            geometry.rules.fire(piece, body, body, |squares| reach |= squares);
            let (reach, around) = (reach - body, body.spread() - body);
            let range = (reach.size() as f32 / 16.0).sqrt();
            let strength = if range > 0.0 { f32::from(stats.strength) / mean_strength } else { 0.0 };
            let strength_if = |condition| if condition { strength } else { 0.0 };
            let is_short_armed = reach - around == Squares::NONE;
            qualities[Quality::Troop] = 1.0;
            qualities[Quality::Strength] = strength;
            qualities[Quality::Range] = range;
            qualities[Quality::StrengthAndRange] = strength * range;
            qualities[Quality::Unblockable] =
                strength_if(geometry.blocking(kind) == Blocking::Never && !is_short_armed);
            qualities[Quality::BlindSides] = strength_if(around - reach != Squares::NONE);
            qualities[Quality::Large] = strength_if(stats.size != Size::One);
            qualities[Quality::ShortArmed] = strength_if(is_short_armed);
            qualities[Quality::Lethal] = f32::from(stats.strength >= geometry.rules.stats(Kind::Emperor).armour);
            qualities[Quality::LethalAndRange] = qualities[Quality::Lethal] * range;
            qualities[Quality::OneWay] = f32::from(matches!(stats.moves.style(), Style::Lines { forward: true, .. }));
        }
    }
    qualities
}
