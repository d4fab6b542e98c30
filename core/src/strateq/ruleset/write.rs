//! Writes rules as the lines of a table file that parses back to the same rules.

use std::fmt;

use super::grid::{CHIP_SQUARE, EMPTY};
use crate::strateq::rules::{Kind, Pattern, Side, Square, Stats, Strateq, Style, Variant, Ways};

/// Returns the lines of a table file: the types, the rule options, `money`, `chips` and the rows, in that order.
/// Comments and settings that have their default value are left out.
pub fn write(rules: &Strateq) -> Vec<String> {
    let mut lines: Vec<String> = Kind::ALL.into_iter().map(|kind| type_line(kind, rules.stats(kind))).collect();
    let (Variant { holding, advancing, ships, chip_values }, usual) = (rules.variant, Variant::default());
    let yes_or_no = |holds| if holds { "yes" } else { "no" };
    if holding != usual.holding {
        lines.push(format!("holding {}", yes_or_no(holding)));
    }
    if advancing != usual.advancing {
        lines.push(format!("advancing {}", yes_or_no(advancing)));
    }
    if ships != usual.ships {
        lines.push(format!("ships {}", ships.word()));
    }
    if chip_values != usual.chip_values {
        lines.push(format!("values {}", chip_values.map(|value| value.to_string()).join(" ")));
    }
    lines.push(format!("money {}", rules.opening.position.money[Side::Cyan]));
    lines.push(rules.opening.chips.iter().fold("chips".into(), |line, chip| format!("{line} {}", chip.number())));
    for y in 0..Square::SIDE {
        let row = Square::all().filter(|square| square.y() == y);
        lines.push(row.fold("row".into(), |line, square| format!("{line} {}", mark(rules, square))));
    }
    lines
}

fn type_line(kind: Kind, stats: &Stats) -> String {
    let Stats { letter, size, armour, strength, price, bounty, moves, attacks, makes, bonus } = stats;
    let price = if *price == 0 { "-".into() } else { price.to_string() };
    let squares = *size as u8;
    let mut line = format!("{kind:17} {letter} {squares} {armour:2} {strength:2} {price:>2} {bounty:2} {moves}");
    if attacks != moves {
        line += &format!(" attacks {attacks}");
    }
    if *makes != kind.makes_by_default() {
        let sizes: Vec<String> = makes.iter().map(|&size| (size as u8).to_string()).collect();
        line += &format!(" makes {}", if sizes.is_empty() { "none".into() } else { sizes.join(" ") });
    }
    if *bonus > 0 {
        line += &format!(" bonus {bonus}");
    }
    line
}

fn mark(rules: &Strateq, square: Square) -> char {
    let opening = &rules.opening;
    match (opening.position.piece_at(square), opening.position.chip(square)) {
        (Some(piece), _) if piece.side == Side::Cyan => rules.stats(piece.kind).letter,
        (Some(piece), _) => rules.stats(piece.kind).letter.to_ascii_lowercase(),
        (_, Some(chip)) => char::from(b'0' + chip.number()),
        _ if opening.chip_squares.contains(&square.min(square.mirrored())) => CHIP_SQUARE,
        _ => EMPTY,
    }
}

/// Writes the pattern in the syntax of a table file.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self.style() {
            Style::Still => f.write_str("none"),
            Style::Leaps(ref leaps) => {
                f.write_str("leap")?;
                leaps.iter().try_for_each(|(a, b)| write!(f, " {a}x{b}"))
            }
            Style::Walk(first, second) => write!(f, "walk {first}x{second}"),
            Style::Lines { ways, range, forward, through } => {
                f.write_str(match ways {
                    Ways::Straight => "straight",
                    Ways::Vertical => "vertical",
                    Ways::Diagonal => "diagonal",
                    Ways::Both => "line",
                })?;
                if range < Pattern::ANY_DISTANCE {
                    write!(f, " {range}")?;
                }
                f.write_str(if forward { " forward" } else { "" })?;
                f.write_str(if through { " through" } else { "" })
            }
        }
    }
}
