//! A table as the lines that would be read back as the same.

use std::fmt;

use super::grid::{CHIP_SQUARE, EMPTY};
use crate::strateq::rules::{Kind, Pattern, Side, Square, Stats, Strateq, Style, Ways};

/// The types, `money`, `chips` and the rows, in that order and without comments.
pub fn write(rules: &Strateq) -> Vec<String> {
    let mut lines = Vec::new();
    for kind in Kind::ALL {
        let Stats { letter, size, armour, strength, price, bounty, pattern } = rules.stats(kind);
        let price = if *price == 0 { "-".into() } else { price.to_string() };
        let squares = *size as u8;
        lines.push(format!("{kind:17} {letter} {squares} {armour:2} {strength:2} {price:>2} {bounty:2} {pattern}"));
    }
    lines.push(format!("money {}", rules.opening.position.money[Side::Red]));
    lines.push(rules.opening.chips.iter().fold("chips".into(), |line, chip| format!("{line} {}", chip.number())));
    for y in 0..Square::SIDE {
        let row = Square::all().filter(|square| square.y() == y);
        lines.push(row.fold("row".into(), |line, square| format!("{line} {}", mark(rules, square))));
    }
    lines
}

fn mark(rules: &Strateq, square: Square) -> char {
    let opening = &rules.opening;
    match (opening.position.piece_at(square), opening.position.chip(square)) {
        (Some(piece), _) if piece.side == Side::Red => rules.stats(piece.kind).letter,
        (Some(piece), _) => rules.stats(piece.kind).letter.to_ascii_lowercase(),
        (_, Some(chip)) => char::from(b'0' + chip.number()),
        _ if opening.chip_squares.contains(&square.min(square.mirrored())) => CHIP_SQUARE,
        _ => EMPTY,
    }
}

/// As the table spells it.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self.style() {
            Style::Still => f.write_str("none"),
            Style::Leaps(ref leaps) => {
                f.write_str("leap")?;
                leaps.iter().try_for_each(|(a, b)| write!(f, " {a}x{b}"))
            }
            Style::Lines { ways, range, through } => {
                f.write_str(match ways {
                    Ways::Straight => "straight",
                    Ways::Diagonal => "diagonal",
                    Ways::Both => "line",
                })?;
                if range < Pattern::ANY_DISTANCE {
                    write!(f, " {range}")?;
                }
                f.write_str(if through { " through" } else { "" })
            }
        }
    }
}
