//! A short notation for positions, used by the lesson and by tests.

use crate::strateq::rules::{Chip, Kind, Position, Side, Strateq};

/// Parses a position such as `Sd3 we4/1 2f5 $9 †`, or returns `None` if a word is malformed.
///
/// `Sd3` is a type's letter and a square, with a capital for Cyan and a small letter for Purple. `/1` gives the piece's
/// remaining armour. `2f5` is a chip's number and a square. `$9` is Cyan's money. `†` is an Imperial that Purple has
/// lost.
pub fn sketch(rules: &Strateq, words: &str) -> Option<Position> {
    let mut position = Position::empty();
    for word in words.split_whitespace() {
        let mark = word.chars().next()?;
        let rest = &word[mark.len_utf8()..];
        match mark {
            '$' => position.money[Side::Cyan] = rest.parse().ok()?,
            '†' => position.dead_imperials[Side::Purple] += 1,
            '1'..='4' => position.put_chip(rest.parse().ok()?, Chip::new(mark as u8 - b'0')?),
            _ => {
                let side = if mark.is_ascii_uppercase() { Side::Cyan } else { Side::Purple };
                let kind = Kind::ALL.into_iter().find(|&kind| rules.stats(kind).letter == mark.to_ascii_uppercase())?;
                let mut parts = rest.split('/');
                let mut piece = rules.new_piece(side, kind, parts.next()?.parse().ok()?);
                if let Some(armour) = parts.next() {
                    piece.armour = armour.parse().ok()?;
                }
                position.put(position.unused_number(side)?, piece);
            }
        }
    }
    Some(position)
}
