//! What stands and lies on the board.

use super::{Kind, Side, Size, Square, Squares};

/// The most pieces that a side can have, buildings included.
pub const MAX_PIECES: usize = 64;

/// Money that lies on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chip(u8);

impl Chip {
    pub fn new(number: u8) -> Option<Chip> {
        (1..=4).contains(&number).then_some(Chip(number))
    }

    pub const fn number(self) -> u8 {
        self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    pub kind: Kind,
    pub size: Size,
    /// Its top left square.
    pub at: Square,
    /// The armour that it has left.
    pub armour: u8,
}

impl Piece {
    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.size.squares(self.at)
    }

    #[inline]
    pub fn body(self) -> Squares {
        Squares::under(self.size, self.at)
    }

    pub fn covers(self, square: Square) -> bool {
        self.body().contains(square)
    }

    /// How many rows lie between it and the edge that it faces.
    pub fn rows_to_go(self) -> u8 {
        match self.side {
            Side::Cyan => self.at.y(),
            Side::Purple => Square::SIDE - self.size.height() - self.at.y(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cell {
    Empty,
    Chip(Chip),
    /// Covered by this side's piece of this number.
    Piece(Side, u8),
    Margin,
}

/// Everything that a turn can change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub to_move: Side,
    pub money: [u16; 2],
    pub dead_imperials: [u8; 2],
    /// How many turns in a row have passed without a fight.
    pub quiet: u8,
    cells: [Cell; 256],
    pieces: [[Option<Piece>; MAX_PIECES]; 2],
    /// A bit for each number in use, so that nothing has to look through all 64.
    numbers: [u64; 2],
    covered: [Squares; 2],
}

impl Position {
    pub fn empty() -> Position {
        let mut cells = [Cell::Margin; 256];
        Square::all().for_each(|square| cells[square.index()] = Cell::Empty);
        Position {
            to_move: Side::Cyan,
            money: [0; 2],
            dead_imperials: [0; 2],
            quiet: 0,
            cells,
            pieces: [[None; MAX_PIECES]; 2],
            numbers: [0; 2],
            covered: [Squares::NONE; 2],
        }
    }

    fn cell(&self, square: Square) -> Cell {
        self.cells[square.index()]
    }

    pub fn chip(&self, square: Square) -> Option<Chip> {
        if let Cell::Chip(chip) = self.cell(square) { Some(chip) } else { None }
    }

    /// The side and number of the piece that covers a square.
    pub fn number_at(&self, square: Square) -> Option<(Side, u8)> {
        if let Cell::Piece(side, number) = self.cell(square) { Some((side, number)) } else { None }
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.number_at(square).and_then(|(side, number)| self.piece(side, number))
    }

    pub fn piece(&self, side: Side, number: u8) -> Option<Piece> {
        self.pieces[side][usize::from(number)]
    }

    /// A side's pieces, by number.
    pub fn pieces(&self, side: Side) -> impl Iterator<Item = Piece> {
        let mut numbers = self.numbers[side];
        std::iter::from_fn(move || {
            let piece = *self.pieces[side].get(numbers.trailing_zeros() as usize)?;
            numbers &= numbers - 1;
            piece
        })
    }

    pub fn count(&self, side: Side) -> usize {
        self.numbers[side].count_ones() as usize
    }

    /// The lowest number that a side does not use.
    pub fn unused_number(&self, side: Side) -> Option<u8> {
        Some(self.numbers[side].trailing_ones() as u8).filter(|&number| usize::from(number) < MAX_PIECES)
    }

    /// Whether something of this size would be on the board at `at`, and on neither piece nor chip.
    pub fn is_vacant(&self, size: Size, at: Square) -> bool {
        size.squares(at).all(|square| self.cell(square) == Cell::Empty)
    }

    /// The squares under a side's pieces.
    pub fn covered(&self, side: Side) -> Squares {
        self.covered[side]
    }

    /// The squares under any piece.
    pub fn occupied(&self) -> Squares {
        self.covered[Side::Cyan] | self.covered[Side::Purple]
    }

    /// Lays a chip on a vacant square.
    pub fn put_chip(&mut self, square: Square, chip: Chip) {
        self.cells[square.index()] = Cell::Chip(chip);
    }

    /// Stands a piece on free squares under an unused number. Chips beneath it are gone.
    pub fn put(&mut self, number: u8, piece: Piece) {
        piece.squares().for_each(|square| self.cells[square.index()] = Cell::Piece(piece.side, number));
        self.pieces[piece.side][usize::from(number)] = Some(piece);
        self.numbers[piece.side] |= 1 << number;
        self.covered[piece.side] |= piece.body();
    }

    /// Lifts the piece that covers a square off the board, with its number.
    pub(super) fn lift(&mut self, square: Square) -> Option<(u8, Piece)> {
        let (side, number) = self.number_at(square)?;
        let piece = self.pieces[side][usize::from(number)].take()?;
        piece.squares().for_each(|square| self.cells[square.index()] = Cell::Empty);
        self.numbers[side] &= !(1 << number);
        self.covered[side] -= piece.body();
        Some((number, piece))
    }
}
