//! Where a piece can move, what it can hit and where one can be built.
//!
//! `perft` and the kit's searchers call these at every node, so they hand their results to a closure and allocate nothing.

use super::position::Cell;
use super::square::Step;
use super::{Action, Kind, Piece, Position, Size, Square, Strateq};

impl Position {
    /// Whether a piece of one square touches an enemy other than a building, and so cannot move.
    pub fn is_held(&self, piece: Piece) -> bool {
        let holds = |square| match self.cell(square) {
            Cell::Piece(side, number) if side != piece.side => {
                self.piece(side, number).is_some_and(|enemy| !enemy.kind.is_building())
            }
            _ => false,
        };
        piece.size == Size::One && (-1..=1).any(|y| (-1..=1).any(|x| holds(piece.at.step(Step::new(x, y)))))
    }
}

impl Strateq {
    /// Visits each square to which a piece can move its top left one.
    pub fn destinations(&self, position: &Position, piece: Piece, mut visit: impl FnMut(Square)) {
        if position.is_held(piece) {
            return;
        }
        let pattern = &self.stats(piece.kind).pattern;
        let itself = position.cell(piece.at);
        for &step in &pattern.steps {
            let mut at = piece.at;
            'line: for _ in 0..pattern.range {
                at = at.step(step);
                let mut free = true;
                for cell in piece.size.squares(at).map(|square| position.cell(square)) {
                    match cell {
                        Cell::Empty | Cell::Chip(_) => {}
                        Cell::Piece(..) if cell == itself => {}
                        Cell::Piece(..) if pattern.through => free = false,
                        Cell::Piece(..) | Cell::Margin => break 'line,
                    }
                }
                if free {
                    visit(at);
                }
            }
        }
    }

    /// Visits each enemy that a piece can fight, once however many lines join them.
    pub fn targets(&self, position: &Position, piece: Piece, mut visit: impl FnMut(Piece)) {
        let stats = self.stats(piece.kind);
        if stats.strength == 0 {
            return;
        }
        let mut seen = 0u64;
        for origin in piece.squares() {
            for &step in &stats.pattern.steps {
                let mut square = origin;
                for _ in 0..stats.pattern.range {
                    square = square.step(step);
                    let (side, number) = match position.cell(square) {
                        Cell::Empty | Cell::Chip(_) => continue,
                        Cell::Piece(side, number) => (side, number),
                        Cell::Margin => break,
                    };
                    if side != piece.side && seen & 1 << number == 0 {
                        seen |= 1 << number;
                        position.piece(side, number).map(&mut visit);
                    }
                    if !stats.pattern.through {
                        break;
                    }
                }
            }
        }
    }

    /// Visits each square on which the side to move could place a new piece, if it had the money.
    pub fn sites(&self, position: &Position, kind: Kind, mut visit: impl FnMut(Square)) {
        let (builder, size) = (self.builder(kind), self.stats(kind).size);
        let mut seen = [false; 256];
        for building in position.pieces(position.to_move).filter(|piece| Some(piece.kind) == builder) {
            for y in -(size.height() as i8)..=building.size.height() as i8 {
                for x in -(size.width() as i8)..=building.size.width() as i8 {
                    let at = building.at.step(Step::new(x, y));
                    if position.is_vacant(size, at) && !std::mem::replace(&mut seen[at.index()], true) {
                        visit(at);
                    }
                }
            }
        }
    }

    pub fn fights(&self, position: &Position, mut visit: impl FnMut(Action)) {
        for piece in position.pieces(position.to_move) {
            self.targets(position, piece, |target| visit(Action::Fight { from: piece.at, target: target.at }));
        }
    }

    /// Visits every legal action but the fights.
    pub fn manoeuvres(&self, position: &Position, mut visit: impl FnMut(Action)) {
        for piece in position.pieces(position.to_move) {
            self.destinations(position, piece, |to| visit(Action::Move { from: piece.at, to }));
        }
        if position.unused_number(position.to_move).is_some() {
            for kind in Kind::ALL {
                if (1..=position.money[position.to_move]).contains(&self.stats(kind).price.into()) {
                    self.sites(position, kind, |at| visit(Action::Build { kind, at }));
                }
            }
        }
    }

    /// Every legal action: the fights, the moves, then the builds.
    pub fn actions(&self, position: &Position) -> Vec<Action> {
        let mut actions = Vec::new();
        self.fights(position, |action| actions.push(action));
        self.manoeuvres(position, |action| actions.push(action));
        actions
    }
}
