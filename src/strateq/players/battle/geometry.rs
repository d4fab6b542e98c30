//! What stays the same throughout a search: where each type reaches from each square, and what the chips pay.

use std::sync::LazyLock;

use super::squares::Squares;
use crate::strateq::rules::{Kind, Pattern, Position, Size, Square, Strateq, Style, Ways};

/// One more than the highest [`Square::index`] on the board.
pub const PLACES: usize = 16 * Square::SIDE as usize;

pub struct Geometry<'a> {
    pub rules: &'a Strateq,
    /// By type and square: where its pattern leads on an empty board.
    open: Vec<[Squares; PLACES]>,
    /// By type: whether a piece in the way shortens its lines.
    can_be_blocked: [bool; Kind::COUNT],
    pays: [u8; PLACES],
    rays: &'static [[Squares; 9]; PLACES],
}

/// By square and [`direction`]: all that lies that way.
static RAYS: LazyLock<Box<[[Squares; 9]; PLACES]>> = LazyLock::new(|| {
    let queen = Pattern::new(Style::Lines { ways: Ways::Both, range: Pattern::ANY_DISTANCE, through: false });
    let mut rays = Box::new([[Squares::NONE; 9]; PLACES]);
    for from in Square::all() {
        for to in queen.lines(from).flatten() {
            rays[from.index()][direction(from, to)] |= Squares::of(to);
        }
    }
    rays
});

fn direction(from: Square, to: Square) -> usize {
    (4 + to.x().cmp(&from.x()) as isize + 3 * to.y().cmp(&from.y()) as isize) as usize
}

impl<'a> Geometry<'a> {
    pub fn new(rules: &'a Strateq, position: &Position) -> Self {
        let (mut open, mut pays) = (vec![[Squares::NONE; PLACES]; Kind::COUNT], [0; PLACES]);
        for square in Square::all() {
            pays[square.index()] = position.takings(Size::One, square) as u8;
            for (open, stats) in open.iter_mut().zip(&rules.types) {
                open[square.index()] = stats.pattern.lines(square).flatten().collect();
            }
        }
        let is_blockable = |style: &Style| matches!(style, Style::Lines { range: 2.., through: false, .. });
        let can_be_blocked = rules.types.each_ref().map(|stats| is_blockable(stats.pattern.style()));
        Geometry { rules, open, can_be_blocked, pays, rays: &RAYS }
    }

    pub fn open_reach(&self, kind: Kind, from: Square) -> Squares {
        self.open[kind.index()][from.index()]
    }

    pub fn can_be_blocked(&self, kind: Kind) -> bool {
        self.can_be_blocked[kind.index()]
    }

    /// The squares at which a piece that covers `body` could fire, the first piece in each line included.
    pub fn reach(&self, kind: Kind, body: Squares, occupied: Squares) -> Squares {
        let mut all = Squares::NONE;
        for from in body {
            let mut reach = self.open_reach(kind, from);
            if self.can_be_blocked(kind) {
                for blocker in reach & occupied {
                    reach -= self.rays[blocker.index()][direction(from, blocker)];
                }
            }
            all |= reach;
        }
        all
    }

    /// What the chips on these squares pay.
    pub fn pay(&self, chips: Squares) -> u16 {
        chips.map(|square| u16::from(self.pays[square.index()])).sum()
    }
}
