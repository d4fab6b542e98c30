//! Positions in a few words, for the lesson and for tests.

use crate::strateq::rules::{Chip, Kind, Position, Side, Strateq};

/// Reads words like `Sd3 we4/1 2f5 $9 †`: a type's letter or a chip's number on a square, perhaps with the armour that is
/// left; Cyan's money; and an Imperial that Purple has lost.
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
