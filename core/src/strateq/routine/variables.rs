//! Access to the global variables of JIPsoft's notes for programmers, as they are laid out in a routine's memory.
//!
//! A routine may overwrite the variables with anything while it looks ahead, so this module never trusts their values.

use crate::strateq::protocol::variables::{AVAILABLE, SIDE, object, owner_bits};
use crate::strateq::rules::{Kind, MAX_PIECES, Piece, Position, Side, Square, Squares, Strateq};

/// The mask for the bits of `OB` that say whose piece covers a square.
pub const OWNER: i32 = 12;
/// The mask for the bits of `OB` that say which part of a piece covers a square.
pub const PART: i32 = 3;
/// The [`PART`] value of a ship's right square.
const RIGHT_HALF: i32 = 2;

/// The name and dimensions of each global, in the order that [`Variables::of`] expects.
pub const GLOBALS: [(&str, &[usize]); 22] = [
    ("OB", &[SIDE, SIDE]),
    ("SH", &[MAX_PIECES, 2]),
    ("XY", &[MAX_PIECES, 2]),
    ("ALF", &[MAX_PIECES, 2]),
    ("MONEY", &[2]),
    ("EMPDEAD", &[2]),
    ("PRI", &[Kind::COUNT]),
    ("BOU", &[Kind::COUNT]),
    ("ARM", &[Kind::COUNT]),
    ("STR", &[Kind::COUNT]),
    ("TURN", &[]),
    ("OWN", &[]),
    ("NME", &[]),
    ("PX", &[]),
    ("PY", &[]),
    ("QX", &[]),
    ("QY", &[]),
    ("EX", &[]),
    ("EY", &[]),
    ("NUM", &[]),
    ("N", &[]),
    ("SHIP", &[]),
];

/// A typed view of the slice that holds a routine's globals.
pub struct Variables<'a> {
    objects: &'a mut [[i32; SIDE]],
    shapes: &'a mut [[i32; 2]],
    places: &'a mut [[i32; 2]],
    armours: &'a mut [[i32; 2]],
    /// `MONEY` and `EMPDEAD`.
    per_side: &'a mut [[i32; 2]],
    /// `PRI`, `BOU`, `ARM` and `STR`.
    per_type: &'a mut [[i32; Kind::COUNT]],
    /// `TURN`, `OWN` and `NME`.
    turn: &'a mut [i32; 3],
    /// `PX` and `PY`.
    pub from: [i32; 2],
    /// `QX` and `QY`.
    pub to: [i32; 2],
    /// `EX` and `EY`.
    pub target: [i32; 2],
    /// `NUM`.
    pub kind: i32,
    /// `N`.
    pub found: &'a mut i32,
}

fn take<'a, const WIDTH: usize>(rest: &mut &'a mut [i32], rows: usize) -> &'a mut [[i32; WIDTH]] {
    rest.split_off_mut(..rows * WIDTH).expect("the globals have this size").as_chunks_mut().0
}

impl<'a> Variables<'a> {
    #[inline]
    pub fn of(mut globals: &'a mut [i32]) -> Self {
        let rest = &mut globals;
        Variables {
            objects: take(rest, SIDE),
            shapes: take(rest, MAX_PIECES),
            places: take(rest, MAX_PIECES),
            armours: take(rest, MAX_PIECES),
            per_side: take(rest, 2),
            per_type: take(rest, 4),
            turn: &mut take(rest, 1)[0],
            from: take(rest, 1)[0],
            to: take(rest, 1)[0],
            target: take(rest, 1)[0],
            kind: take::<1>(rest, 1)[0][0],
            found: &mut take::<1>(rest, 1)[0][0],
        }
    }

    pub fn fill(&mut self, rules: &Strateq, position: &Position) {
        Square::all().for_each(|square| *self.object(square) = object(position, square).into());
        for (number, side) in (0..MAX_PIECES).flat_map(|number| Side::BOTH.map(|side| (number, side))) {
            if let Some(piece) = position.piece(side, number as u8) {
                self.shapes[number][side] = piece.kind as i32 + 1;
                self.places[number][side] = piece.at.code().into();
                self.armours[number][side] = piece.armour.into();
            }
        }
        self.per_side.copy_from_slice(&[position.money.map(i32::from), position.dead_imperials.map(i32::from)]);
        for (index, stats) in rules.types.iter().enumerate() {
            for (array, figure) in
                self.per_type.iter_mut().zip([stats.price, stats.bounty, stats.armour, stats.strength])
            {
                array[index] = figure.into();
            }
        }
        let side = position.to_move;
        *self.turn = [side as u8, owner_bits(side), owner_bits(!side)].map(i32::from);
    }

    /// Returns the element of `OB` for a square.
    pub fn object(&mut self, square: Square) -> &mut i32 {
        &mut self.objects[usize::from(square.x())][usize::from(square.y())]
    }

    pub fn mark(&mut self, square: Square) {
        *self.object(square) |= i32::from(AVAILABLE);
    }

    pub fn clear_marks(&mut self) {
        self.objects.as_flattened_mut().iter_mut().for_each(|object| *object &= !i32::from(AVAILABLE));
    }

    /// Returns the side whose piece covers `square`, according to `OB`.
    pub fn owner(&mut self, square: Square) -> Option<Side> {
        let bits = *self.object(square) & OWNER;
        Side::BOTH.into_iter().find(|&side| bits == i32::from(owner_bits(side)))
    }

    /// Returns the squares that each side's pieces cover, according to `OB`.
    pub fn covered(&mut self) -> [Squares; 2] {
        let mut covered = [Squares::NONE; 2];
        for square in Square::all() {
            if let Some(side) = self.owner(square) {
                covered[side].insert(square);
            }
        }
        covered
    }

    /// Returns the piece that `OB` shows on `square`, assuming that its type is `kind`. For a ship, `square` may be
    /// either of its two squares.
    pub fn piece_as(&mut self, rules: &Strateq, kind: Kind, square: Square) -> Option<Piece> {
        let (side, stats) = (self.owner(square)?, rules.stats(kind));
        let x = square.x().checked_sub(u8::from(*self.object(square) & PART == RIGHT_HALF))?;
        let at = Square::new(x, square.y()).filter(|&at| Squares::ALL.places_for(stats.size).contains(at))?;
        Some(Piece { side, kind, size: stats.size, at, armour: stats.armour })
    }

    /// Returns the number and type of the piece that covers `square`. The side comes from `OB`, and that side's pieces
    /// are searched in `SH` and `XY`.
    pub fn find(&mut self, rules: &Strateq, square: Square) -> Option<(usize, Kind)> {
        let side = self.owner(square)?;
        (0..MAX_PIECES).find_map(|number| {
            let kind = *Kind::ALL.get(usize::try_from(self.shapes[number][side]).ok()?.checked_sub(1)?)?;
            let at = Square::from_code(u8::try_from(self.places[number][side]).ok()?)?;
            let size = rules.stats(kind).size;
            let (right, down) = (square.x().checked_sub(at.x())?, square.y().checked_sub(at.y())?);
            (right < size.width() && down < size.height()).then_some((number, kind))
        })
    }
}
