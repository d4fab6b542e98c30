//! The search's representation of a position. Each piece caches the squares that it reaches, so attacks and threats are
//! cheap to list.
//!
//! For speed, this module implements the effects of a turn a second time. The tests check it against the rules.

mod geometry;
#[cfg(test)]
mod tests;

pub use geometry::{Blocking, Geometry, PLACES, Scope, Treasure};

use super::scramble::scramble;
use crate::strateq::rules::{Action, Kind, MAX_PIECES, MONEY_LIMIT, Piece, Position, Side, Size, Square, Squares};

/// A piece with its cached moves and attacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    pub piece: Piece,
    pub scope: Scope,
    /// Whether a careless opponent has failed to notice this enemy piece. If true, its scope is empty.
    is_overlooked: bool,
}

impl Unit {
    /// Returns the top left squares to which the piece could move if it were not held.
    #[inline]
    pub fn destinations(&self, free: Squares) -> Squares {
        if self.piece.size == Size::One { self.scope.steps & free } else { self.scope.steps }
    }
}

/// A summary of one side: the sets of squares that its pieces cover and attack, its money and its lost Imperials.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Army {
    pub covered: Squares,
    pub buildings: Squares,
    pub imperials: Squares,
    /// The squares covered by pieces beside which new pieces can be placed.
    pub makers: Squares,
    /// The squares on which at least one of the side's pieces could attack an enemy.
    pub fire: Squares,
    /// For each living Imperial, in reading order: its square, and the squares in its lines of sight.
    pub sights: [Squares; 2],
    pub money: u16,
    pub dead_imperials: u8,
}

/// A position that the search can update incrementally.
#[derive(Clone, Debug, PartialEq)]
pub struct Battle {
    units: [Vec<Unit>; 2],
    pub armies: [Army; 2],
    /// The index in `units` of the piece that covers each square. The entry for a free square is meaningless.
    numbers: [u8; PLACES],
    pub chips: Squares,
    pub treasure: Treasure,
    pub to_move: Side,
    pub quiet: u8,
    /// An incremental hash of the pieces, and of the chips that have been collected.
    hash: u64,
}

fn hash_of(piece: Piece) -> u64 {
    scramble(u32::from_le_bytes([1 + piece.side as u8, piece.kind as u8, piece.at.code(), piece.armour]).into())
}

impl Battle {
    pub fn new(geometry: &Geometry, position: &Position) -> Battle {
        let army = |side| Army {
            money: position.money[side],
            dead_imperials: position.dead_imperials[side],
            ..Army::default()
        };
        let mut battle = Battle {
            units: Default::default(),
            armies: Side::BOTH.map(army),
            numbers: [0; PLACES],
            chips: Square::all().filter(|&square| position.chip(square).is_some()).collect(),
            treasure: Treasure::new(&geometry.rules, position),
            to_move: position.to_move,
            quiet: position.quiet,
            hash: 0,
        };
        for piece in Side::BOTH.into_iter().flat_map(|side| position.pieces(side)) {
            battle.put(geometry, piece, false);
        }
        battle.update_scopes(geometry, battle.occupied());
        battle
    }

    /// Makes the search ignore the moves and attacks of the waiting side's pieces that `is_overlooked` selects.
    pub fn overlook(&mut self, geometry: &Geometry, is_overlooked: impl Fn(Piece) -> bool) {
        for unit in self.units[!self.to_move].iter_mut().filter(|unit| is_overlooked(unit.piece)) {
            unit.is_overlooked = true;
            unit.scope = Scope::default();
        }
        self.update_scopes(geometry, Squares::NONE);
    }

    /// Returns a hash of the position that does not depend on how the pieces are numbered.
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        let [cyan, purple] = self.armies.each_ref().map(|army| u64::from(army.money));
        let rest = cyan << 32 | purple << 16 | u64::from(self.quiet / 8) << 8 | self.to_move as u64;
        self.hash ^ scramble(1 << 63 | rest)
    }

    #[inline]
    pub fn occupied(&self) -> Squares {
        self.armies[Side::Cyan].covered | self.armies[Side::Purple].covered
    }

    #[inline]
    pub fn units(&self, side: Side) -> &[Unit] {
        &self.units[side]
    }

    /// Returns the piece that covers `square`. The caller must know that a piece of `side` does.
    #[inline]
    pub fn unit_at(&self, side: Side, square: Square) -> &Unit {
        &self.units[side][usize::from(self.numbers[square.index()])]
    }

    /// Returns each piece of `side` that covers any of `squares`, once.
    #[inline]
    pub fn units_on(&self, side: Side, squares: Squares) -> impl Iterator<Item = &Unit> {
        let mut left = squares & self.armies[side].covered;
        std::iter::from_fn(move || {
            let unit = self.unit_at(side, left.next()?);
            if unit.piece.size != Size::One {
                left -= unit.piece.body();
            }
            Some(unit)
        })
    }

    /// Returns the squares on which `side` would hold a one-square enemy. The set is empty without the holding rule.
    #[inline]
    pub fn grip(&self, geometry: &Geometry, side: Side) -> Squares {
        let army = &self.armies[side];
        if geometry.rules.variant.holding { (army.covered - army.buildings).spread() } else { Squares::NONE }
    }

    /// Returns the strength of the strongest attack that `side` could make on any of `squares`, or 0 if there is none.
    #[inline]
    pub fn hardest_attack(&self, geometry: &Geometry, side: Side, squares: Squares) -> u8 {
        if !self.armies[side].fire.meets(squares) {
            return 0;
        }
        let attackers = self.units[side].iter().filter(|unit| unit.scope.fire.meets(squares));
        attackers.map(|unit| geometry.rules.stats(unit.piece.kind).strength).fold(0, u8::max)
    }

    /// Overwrites `self` with the position after a legal action in `before`, or after a pass if `action` is `None`. It
    /// reuses the buffers of `self` to avoid allocating.
    pub fn follow(&mut self, before: &Battle, geometry: &Geometry, action: Option<Action>) {
        for (units, earlier) in self.units.iter_mut().zip(&before.units) {
            units.clone_from(earlier);
        }
        self.armies = before.armies;
        self.numbers = before.numbers;
        self.chips = before.chips;
        self.hash = before.hash;
        self.to_move = !before.to_move;
        self.quiet = before.quiet + 1;
        let (side, rules) = (before.to_move, &geometry.rules);
        let mut changed = Squares::NONE;
        match action {
            Some(Action::Move { from, to }) => changed = self.shift(geometry, side, from, to),
            Some(Action::Fight { from, target, lands }) => {
                self.quiet = 0;
                let strength = rules.stats(before.unit_at(side, from).piece.kind).strength;
                changed = self.strike(geometry, !side, target, strength);
                if lands != from {
                    changed |= self.shift(geometry, side, from, lands);
                }
            }
            Some(Action::Build { kind, at }) => {
                self.armies[side].money -= u16::from(rules.stats(kind).price);
                changed = self.put(geometry, rules.new_piece(side, kind, at), false);
            }
            None => {}
        }
        self.armies[side].money = self.armies[side].money.min(MONEY_LIMIT);
        if !changed.is_empty() {
            self.update_scopes(geometry, changed);
        }
    }

    /// Moves a piece and credits its side with any chips and bonus. Returns the squares that the piece left and
    /// entered.
    fn shift(&mut self, geometry: &Geometry, side: Side, from: Square, to: Square) -> Squares {
        let Unit { piece, is_overlooked, .. } = self.lift(side, from);
        let body = self.put(geometry, Piece { at: to, ..piece }, is_overlooked);
        self.armies[side].money += geometry.rules.bonus(piece, to);
        for chip in self.chips & body {
            self.armies[side].money += self.treasure.best(Squares::of(chip));
            self.hash ^= scramble(1 << 40 | chip.index() as u64);
        }
        self.chips -= body;
        piece.body() | body
    }

    /// Attacks the piece of `side` at `at`, and pays the bounty if it dies. Returns the squares that have become free.
    fn strike(&mut self, geometry: &Geometry, side: Side, at: Square, strength: u8) -> Squares {
        let victim = &mut self.units[side][usize::from(self.numbers[at.index()])].piece;
        if victim.armour > strength {
            self.hash ^= hash_of(*victim);
            victim.armour -= strength;
            self.hash ^= hash_of(*victim);
            return Squares::NONE;
        }
        let Unit { piece, .. } = self.lift(side, at);
        self.armies[side].dead_imperials += u8::from(piece.kind.is_imperial());
        self.armies[!side].money += u16::from(geometry.rules.stats(piece.kind).bounty);
        piece.body()
    }

    /// Adds a piece and returns the squares that it covers. Its scope stays empty until [`Battle::update_scopes`] runs.
    fn put(&mut self, geometry: &Geometry, piece: Piece, is_overlooked: bool) -> Squares {
        let (army, units, body) = (&mut self.armies[piece.side], &mut self.units[piece.side], piece.body());
        for square in piece.squares() {
            self.numbers[square.index()] = units.len() as u8;
        }
        let watched = if is_overlooked { Squares::NONE } else { body };
        units.push(Unit { piece, scope: Scope { watched, ..Scope::default() }, is_overlooked });
        army.covered |= body;
        if piece.kind.is_building() {
            army.buildings |= body;
        }
        if piece.kind.is_imperial() {
            army.imperials |= body;
        }
        if !geometry.rules.stats(piece.kind).makes.is_empty() {
            army.makers |= body;
        }
        self.hash ^= hash_of(piece);
        body
    }

    fn lift(&mut self, side: Side, at: Square) -> Unit {
        let (army, units, number) = (&mut self.armies[side], &mut self.units[side], self.numbers[at.index()]);
        let unit = units.swap_remove(number.into());
        if let Some(renumbered) = units.get(usize::from(number)) {
            for square in renumbered.piece.squares() {
                self.numbers[square.index()] = number;
            }
        }
        let body = unit.piece.body();
        for squares in [&mut army.covered, &mut army.buildings, &mut army.imperials, &mut army.makers] {
            *squares -= body;
        }
        self.hash ^= hash_of(unit.piece);
        unit
    }

    /// Recomputes the scope of each piece that depends on any of the `changed` squares, and each army's `fire` and
    /// `sights`.
    fn update_scopes(&mut self, geometry: &Geometry, changed: Squares) {
        let occupied = self.occupied();
        for (army, units) in self.armies.iter_mut().zip(&mut self.units) {
            let mut fire = Squares::NONE;
            for unit in units.iter_mut() {
                if unit.scope.watched.meets(changed) {
                    unit.scope = geometry.scope(unit.piece, army.covered, occupied);
                }
                fire |= unit.scope.fire;
            }
            army.fire = fire;
            if changed.meets(army.sights[0] | army.sights[1] | army.imperials) {
                let mut imperials = army.imperials;
                army.sights = [(); 2].map(|()| {
                    let Some(at) = imperials.next() else { return Squares::NONE };
                    imperials -= units[usize::from(self.numbers[at.index()])].piece.body();
                    geometry.lines_of_sight(at, occupied) | Squares::of(at)
                });
            }
        }
    }

    /// Visits each pair of an attacker of `side` and an enemy that it can attack.
    #[inline]
    pub fn threats(&self, side: Side, mut visit: impl FnMut(Piece, Piece)) {
        let targets = self.armies[side].fire & self.armies[!side].covered;
        if targets.is_empty() {
            return;
        }
        for attacker in self.units[side].iter().filter(|unit| unit.scope.fire.meets(targets)) {
            for target in self.units_on(!side, attacker.scope.fire) {
                visit(attacker.piece, target.piece);
            }
        }
    }

    /// Returns the squares on which `attacker` may end up after attacking `victim`.
    #[inline]
    pub fn landings(&self, geometry: &Geometry, attacker: Piece, victim: Piece) -> Squares {
        let rules = &geometry.rules;
        if !rules.variant.advancing || !rules.kills(attacker, victim) {
            Squares::of(attacker.at)
        } else if attacker.size == Size::One {
            self.unit_at(attacker.side, attacker.at).scope.fire & victim.body()
        } else {
            rules.landings(attacker, victim, self.occupied())
        }
    }

    /// Visits each piece of the side to move that can move, with its destinations as top left squares.
    #[inline]
    pub fn moves(&self, geometry: &Geometry, mut visit: impl FnMut(&Unit, Squares)) {
        let (free, grip) = (!self.occupied(), self.grip(geometry, !self.to_move));
        for unit in &self.units[self.to_move] {
            let destinations = unit.destinations(free);
            if !destinations.is_empty() && (unit.piece.size != Size::One || !grip.contains(unit.piece.at)) {
                visit(unit, destinations);
            }
        }
    }

    /// Visits each type that the side to move can afford, with the squares on which it can be placed.
    pub fn purchases(&self, geometry: &Geometry, mut visit: impl FnMut(Kind, Squares)) {
        let (side, rules) = (self.to_move, &geometry.rules);
        if self.units[side].len() >= MAX_PIECES {
            return;
        }
        let vacant = !self.occupied() - self.chips;
        for kind in Kind::ALL {
            let stats = rules.stats(kind);
            if !(1..=self.armies[side].money).contains(&stats.price.into()) {
                continue;
            }
            let makers =
                self.units_on(side, self.armies[side].makers).filter(|unit| rules.makes(unit.piece.kind, kind));
            let yard = makers.fold(Squares::NONE, |all, unit| all | unit.piece.body()).spread();
            visit(kind, vacant.places_for(stats.size) - (!yard).places_for(stats.size));
        }
    }
}
