//! A board's grid of tiles as a Boards file gives it, whether or not it can be played.

use std::ops::{Index, IndexMut};

use super::{Bitboard, Field};
use crate::game::Seat;

/// What a layout has on one field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Empty,
    Stone,
    Wall,
    Exit,
    Start(Seat),
}

impl Tile {
    /// Returns the tile that a character of a Boards file stands for.
    pub fn from_char(symbol: char) -> Option<Tile> {
        match symbol {
            ' ' => Some(Tile::Empty),
            '+' => Some(Tile::Stone),
            '#' => Some(Tile::Wall),
            '*' => Some(Tile::Exit),
            _ => Seat::from_number(symbol.to_digit(10)?.into()).map(Tile::Start),
        }
    }

    pub fn to_char(self) -> char {
        match self {
            Tile::Empty => ' ',
            Tile::Stone => '+',
            Tile::Wall => '#',
            Tile::Exit => '*',
            Tile::Start(seat) => char::from(b'0' + seat.number()),
        }
    }
}

/// A tile for every field, in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout(pub [Tile; 256]);

impl Layout {
    /// Parses exactly 16 rows of 16 field characters.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Layout, String> {
        if rows.len() != Field::SIDE {
            return Err(format!("a board has 16 rows, not {}", rows.len()));
        }
        let mut layout = Layout([Tile::Wall; 256]);
        for (tiles, row) in layout.0.chunks_mut(Field::SIDE).zip(rows) {
            tiles.copy_from_slice(&Layout::read_row(row.as_ref())?);
        }
        Ok(layout)
    }

    /// Parses one row of exactly 16 field characters.
    pub fn read_row(row: &str) -> Result<[Tile; 16], String> {
        let tiles = row.chars().map(|c| Tile::from_char(c).ok_or_else(|| format!("{c:?} is not a field character")));
        let tiles: Vec<Tile> = tiles.collect::<Result<_, _>>()?;
        tiles.try_into().map_err(|tiles: Vec<Tile>| format!("a row has 16 fields, not {}", tiles.len()))
    }

    pub fn rows(&self) -> Vec<String> {
        self.0.chunks(Field::SIDE).map(|row| row.iter().map(|tile| tile.to_char()).collect()).collect()
    }

    /// Returns the fields that have this tile.
    pub fn fields(&self, tile: Tile) -> Bitboard {
        Field::all().filter(|&field| self[field] == tile).collect()
    }

    /// Returns the fewest steps from a start field of `seat` to an exit. Only walls count as obstacles.
    pub fn distance(&self, seat: Seat) -> Option<usize> {
        let starts = self.fields(Tile::Start(seat));
        self.fields(Tile::Exit).ripples(!self.fields(Tile::Wall)).position(|ring| !(ring & starts).is_empty())
    }
}

impl Index<Field> for Layout {
    type Output = Tile;

    fn index(&self, field: Field) -> &Tile {
        &self.0[field.index()]
    }
}

impl IndexMut<Field> for Layout {
    fn index_mut(&mut self, field: Field) -> &mut Tile {
        &mut self.0[field.index()]
    }
}
