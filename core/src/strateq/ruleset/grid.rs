//! Parses the `row` lines of a table file, which draw the starting position.

use super::ParseError;
use super::words::Words;
use crate::strateq::rules::{Chip, Kind, MAX_PIECES, Opening, Piece, Position, Side, Square, Stats};

pub const EMPTY: char = '.';
pub const CHIP_SQUARE: char = ':';

/// One `row` line of a table file.
pub struct Row {
    line: usize,
    /// Each square's character, with its column in the line.
    marks: Vec<(char, usize)>,
}

impl Row {
    /// Parses the 12 squares of a row. Separators between them are optional.
    pub fn read(line: usize, words: Words<'_>) -> Result<Row, ParseError> {
        let marks: Vec<_> = words.flat_map(|word| word.text.chars().zip(word.column..)).collect();
        if marks.len() != usize::from(Square::SIDE) {
            let column = marks.get(usize::from(Square::SIDE)).or(marks.last()).map(|&(_, column)| column);
            return Err(ParseError::new(column, format!("this row has {} squares, not 12", marks.len())));
        }
        Ok(Row { line, marks })
    }
}

struct Grid<'a>(&'a [Row]);

impl Grid<'_> {
    fn mark(&self, square: Square) -> Option<char> {
        Some(self.0.get(usize::from(square.y()))?.marks.get(usize::from(square.x()))?.0)
    }

    fn flaw(&self, square: Square, message: String) -> ParseError {
        let row = &self.0[usize::from(square.y())];
        ParseError { line: Some(row.line), column: Some(row.marks[usize::from(square.x())].1), message }
    }
}

/// Builds the opening from the rows. The caller still has to add the money and the chips to scatter.
pub fn read(rows: &[Row], types: &[Stats; Kind::COUNT]) -> Result<Opening, ParseError> {
    if rows.len() != usize::from(Square::SIDE) {
        let message = format!("the board has {} `row` lines, not 12", rows.len());
        return Err(ParseError { line: rows.last().map(|row| row.line), column: None, message });
    }
    let grid = Grid(rows);
    let mut opening = Opening { position: Position::empty(), chips: Vec::new(), chip_squares: Vec::new() };
    let mut pieces = Vec::<Piece>::new();
    for (at, mark) in Square::all().filter_map(|square| Some((square, grid.mark(square)?))) {
        let covered = |square| pieces.iter().any(|piece| piece.covers(square));
        if mark == EMPTY || covered(at) {
            continue;
        } else if mark == CHIP_SQUARE {
            if grid.mark(at.mirrored()) != Some(CHIP_SQUARE) {
                return Err(grid.flaw(at, format!("the `:` on {at} needs its mirror image on {}", at.mirrored())));
            }
            opening.chip_squares.extend((at < at.mirrored()).then_some(at));
        } else if let Some(chip) = mark.to_digit(10).and_then(|number| Chip::new(number as u8)) {
            opening.position.put_chip(at, chip);
        } else {
            let found = Kind::ALL.into_iter().zip(types).find(|(_, stats)| stats.letter == mark.to_ascii_uppercase());
            let unknown = || grid.flaw(at, format!("`{mark}` is not a type's letter, `.`, `:` or a chip from 1 to 4"));
            let (kind, &Stats { size, armour, .. }) = found.ok_or_else(unknown)?;
            if size.squares(at).any(|square| grid.mark(square) != Some(mark) || covered(square)) {
                let (width, height) = (size.width(), size.height());
                return Err(grid.flaw(at, format!("the {kind} on {at} needs its letter on {width} x {height} squares")));
            }
            let side = if mark.is_ascii_uppercase() { Side::Cyan } else { Side::Purple };
            pieces.push(Piece { side, kind, size, at, armour });
        }
    }
    // Purple's pieces are numbered from the bottom up, so that a piece and its mirror image have the same number.
    pieces.sort_by_key(|piece| match piece.side {
        Side::Cyan => Some(piece.at),
        Side::Purple => piece.squares().map(Square::mirrored).min(),
    });
    for &piece in &pieces {
        let too_many = || grid.flaw(piece.at, format!("a side has at most {MAX_PIECES} pieces"));
        opening.position.put(opening.position.unused_number(piece.side).ok_or_else(too_many)?, piece);
    }
    for (side, case) in [(Side::Cyan, "capitals"), (Side::Purple, "small letters")] {
        for kind in [Kind::Emperor, Kind::Empress] {
            let found: Vec<_> = opening.position.pieces(side).filter(|piece| piece.kind == kind).collect();
            if found.len() != 1 {
                let message = format!("the side in {case} needs one {kind}, and has {}", found.len());
                return Err(match found.last() {
                    Some(extra) => grid.flaw(extra.at, message),
                    None => ParseError { line: Some(rows[0].line), column: None, message },
                });
            }
        }
    }
    Ok(opening)
}
