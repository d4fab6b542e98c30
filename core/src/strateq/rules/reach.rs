//! Move generation: where a piece can move, what it can attack, and where a new piece can be placed.
//!
//! `perft` calls these functions at every node, so all but `actions` avoid allocating, mostly by passing their results
//! to a callback.

use super::square::Step;
use super::{Action, Kind, Piece, Position, ShipAttack, Size, Square, Squares, Strateq};

impl Strateq {
    /// Returns whether `piece` is held, and so cannot move. If the table has the holding rule, a one-square piece is
    /// held while it touches an enemy other than a building.
    pub fn is_held(&self, position: &Position, piece: Piece) -> bool {
        self.is_held_by(piece, position.covered(!piece.side), |square| {
            position.piece_at(square).map(|enemy| enemy.kind)
        })
    }

    /// Returns whether `piece` is held by enemies on the squares `enemies`. If `kind_at` returns `None` for an enemy,
    /// that enemy is assumed not to be a building.
    pub fn is_held_by(&self, piece: Piece, enemies: Squares, mut kind_at: impl FnMut(Square) -> Option<Kind>) -> bool {
        let holds = |square| !kind_at(square).is_some_and(Kind::is_building);
        self.variant.holding && piece.size == Size::One && (piece.body().spread() & enemies).any(holds)
    }

    /// Visits each square to which `piece` can move, given as its new top left square.
    pub fn destinations(&self, position: &Position, piece: Piece, visit: impl FnMut(Square)) {
        if !self.is_held(position, piece) {
            self.steps(piece, position.occupied(), visit);
        }
    }

    /// Visits each square to which `piece` could move if it were not held.
    pub fn steps(&self, piece: Piece, occupied: Squares, mut visit: impl FnMut(Square)) {
        let (free, mut seen) = (!occupied | piece.body(), Squares::NONE);
        self.stats(piece.kind).moves.trace(piece.side, piece.size, piece.at, free, |to, is_free| {
            if is_free && seen.insert(to) {
                visit(to);
            }
        });
    }

    /// Visits the squares on which `piece` could attack an enemy if one stood there. A square may be visited more than
    /// once.
    #[inline]
    pub fn fire(&self, piece: Piece, friends: Squares, occupied: Squares, mut visit: impl FnMut(Squares)) {
        let stats = self.stats(piece.kind);
        if stats.strength == 0 {
            return;
        }
        let body = piece.body();
        match self.variant.ships {
            ShipAttack::Fire => {
                for origin in piece.squares() {
                    stats.attacks.trace(piece.side, Size::One, origin, !occupied, |at, _| visit(Squares::of(at)));
                }
            }
            ShipAttack::Ram => stats.attacks.trace(piece.side, piece.size, piece.at, !occupied | body, |at, _| {
                let place = Squares::under(piece.size, at) - body;
                // A friendly piece blocks an attack on the other squares that the ship would cover. The friend's own
                // square is still reported, because an enemy may replace it there.
                let mut in_the_way = place & friends;
                match (in_the_way.next(), in_the_way.is_empty()) {
                    (None, _) => visit(place),
                    (Some(friend), true) => visit(Squares::of(friend)),
                    (Some(_), false) => {}
                }
            }),
        }
    }

    /// Visits each enemy that `piece` can attack. An enemy is visited once, even if several lines lead to it.
    pub fn targets(&self, position: &Position, piece: Piece, mut visit: impl FnMut(Piece)) {
        let mut unseen = position.covered(!piece.side);
        self.fire(piece, position.covered(piece.side), position.occupied(), |squares| {
            while let Some(target) = (squares & unseen).next().and_then(|square| position.piece_at(square)) {
                unseen -= target.body();
                visit(target);
            }
        });
    }

    /// Returns the squares on which `attacker` may end up after attacking `victim`. This is its own square unless it
    /// kills the victim and advances.
    pub fn landings(&self, attacker: Piece, victim: Piece, occupied: Squares) -> Squares {
        let mut landings = Squares::NONE;
        if self.variant.advancing && self.kills(attacker, victim) {
            let (Piece { side, size, at, .. }, pattern) = (attacker, &self.stats(attacker.kind).attacks);
            let free = !occupied | attacker.body();
            match self.variant.ships {
                ShipAttack::Fire => {
                    for origin in attacker.squares() {
                        pattern.trace(side, Size::One, origin, !occupied, |struck, _| {
                            if let Some(place) = at.shifted(origin, struck).filter(|_| victim.covers(struck)) {
                                landings.insert(place);
                            }
                        });
                    }
                }
                ShipAttack::Ram => pattern.trace(side, size, at, free, |place, is_free| {
                    if !is_free && Squares::under(size, place).meets(victim.body()) {
                        landings.insert(place);
                    }
                }),
            }
            landings = landings & (free | victim.body()).places_for(size);
        }
        if landings.is_empty() { Squares::of(attacker.at) } else { landings }
    }

    /// Visits each square on which the side to move could place a new piece of this type, ignoring the price.
    pub fn sites(&self, position: &Position, kind: Kind, mut visit: impl FnMut(Square)) {
        let (size, mut seen) = (self.stats(kind).size, Squares::NONE);
        for maker in position.pieces(position.to_move).filter(|piece| self.makes(piece.kind, kind)) {
            for y in -(size.height() as i8)..=maker.size.height() as i8 {
                for x in -(size.width() as i8)..=maker.size.width() as i8 {
                    let at = maker.at.step(Step::new(x, y));
                    if position.is_vacant(size, at) && seen.insert(at) {
                        visit(at);
                    }
                }
            }
        }
    }

    /// Visits every legal attack of one piece.
    pub fn fights(&self, position: &Position, piece: Piece, mut visit: impl FnMut(Action)) {
        self.targets(position, piece, |target| {
            for lands in self.landings(piece, target, position.occupied()) {
                visit(Action::Fight { from: piece.at, target: target.at, lands });
            }
        });
    }

    /// Returns every legal action: first the attacks, then the moves, then the purchases.
    pub fn actions(&self, position: &Position) -> Vec<Action> {
        let (side, mut actions) = (position.to_move, Vec::new());
        for piece in position.pieces(side) {
            self.fights(position, piece, |fight| actions.push(fight));
        }
        for piece in position.pieces(side) {
            self.destinations(position, piece, |to| actions.push(Action::Move { from: piece.at, to }));
        }
        if position.unused_number(side).is_some() {
            for kind in Kind::ALL {
                if (1..=position.money[side]).contains(&self.stats(kind).price.into()) {
                    self.sites(position, kind, |at| actions.push(Action::Build { kind, at }));
                }
            }
        }
        actions
    }
}
