//! A position: the pieces and chips on the board, each side's money, and whose turn it is.

use super::{Kind, Side, Size, Square, Squares};

/// The most pieces that a side can have, buildings included.
pub const MAX_PIECES: usize = 64;

/// Money that lies on a square. There are four kinds of chip, numbered 1 to 4, and the table sets their values.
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

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    pub kind: Kind,
    pub size: Size,
    /// The piece's top left square.
    pub at: Square,
    /// The remaining armour.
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

    /// Returns the number of rows between the piece and the far edge of the board.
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
    /// A square covered by the piece with this side and number.
    Piece(Side, u8),
    Margin,
}

/// The state of a game: everything that a turn can change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub to_move: Side,
    pub money: [u16; 2],
    pub dead_imperials: [u8; 2],
    /// The number of consecutive turns without an attack.
    pub quiet: u8,
    cells: [Cell; 256],
    pieces: [[Option<Piece>; MAX_PIECES]; 2],
    /// A bit mask of the piece numbers that each side uses. It saves scanning all 64 slots of `pieces`.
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

    /// Returns the side and number of the piece that covers `square`.
    pub fn number_at(&self, square: Square) -> Option<(Side, u8)> {
        if let Cell::Piece(side, number) = self.cell(square) { Some((side, number)) } else { None }
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.number_at(square).and_then(|(side, number)| self.piece(side, number))
    }

    pub fn piece(&self, side: Side, number: u8) -> Option<Piece> {
        self.pieces[side][usize::from(number)]
    }

    /// Returns a side's pieces in the order of their numbers.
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

    /// Returns the lowest piece number that `side` does not use, or `None` if it has [`MAX_PIECES`] pieces.
    pub fn unused_number(&self, side: Side) -> Option<u8> {
        Some(self.numbers[side].trailing_ones() as u8).filter(|&number| usize::from(number) < MAX_PIECES)
    }

    /// Returns whether a piece of this size at `at` would be wholly on the board and cover no piece or chip.
    pub fn is_vacant(&self, size: Size, at: Square) -> bool {
        size.squares(at).all(|square| self.cell(square) == Cell::Empty)
    }

    /// Returns the squares that the pieces of `side` cover.
    pub fn covered(&self, side: Side) -> Squares {
        self.covered[side]
    }

    /// Returns the squares that the pieces of both sides cover.
    pub fn occupied(&self) -> Squares {
        self.covered[Side::Cyan] | self.covered[Side::Purple]
    }

    /// Puts a chip on `square`, which must be vacant.
    pub fn put_chip(&mut self, square: Square, chip: Chip) {
        self.cells[square.index()] = Cell::Chip(chip);
    }

    /// Puts a piece on the board and removes any chips under it. Its squares must hold no piece, and `number` must be
    /// unused.
    pub fn put(&mut self, number: u8, piece: Piece) {
        piece.squares().for_each(|square| self.cells[square.index()] = Cell::Piece(piece.side, number));
        self.pieces[piece.side][usize::from(number)] = Some(piece);
        self.numbers[piece.side] |= 1 << number;
        self.covered[piece.side] |= piece.body();
    }

    /// Removes the piece that covers `square`, and returns it with its number.
    pub(super) fn lift(&mut self, square: Square) -> Option<(u8, Piece)> {
        let (side, number) = self.number_at(square)?;
        let piece = self.pieces[side][usize::from(number)].take()?;
        piece.squares().for_each(|square| self.cells[square.index()] = Cell::Empty);
        self.numbers[side] &= !(1 << number);
        self.covered[side] -= piece.body();
        Some((number, piece))
    }
}
