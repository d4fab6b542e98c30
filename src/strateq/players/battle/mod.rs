//! A position as the search keeps it: every piece knows what it reaches, so fights and threats cost next to nothing.
//!
//! This states the rules a second time, for speed. Its tests hold it to the first.

mod geometry;
mod squares;
#[cfg(test)]
mod tests;

pub use geometry::{Geometry, PLACES};
pub use squares::Squares;

use super::transpositions::scramble;
use crate::strateq::rules::{Action, Kind, MAX_PIECES, MONEY_LIMIT, Piece, Position, Side, Size, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    pub piece: Piece,
    pub body: Squares,
    pub reach: Squares,
    /// A careless player has not noticed what it could do, so it reaches nothing.
    is_overlooked: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Army {
    pub units: Vec<Unit>,
    pub covered: Squares,
    pub buildings: Squares,
    pub money: u16,
    pub dead_imperials: u8,
}

impl Army {
    /// Where a small enemy piece is held.
    pub fn grip(&self) -> Squares {
        (self.covered - self.buildings).spread()
    }

    /// All but the buildings.
    pub fn marchers(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| !unit.piece.kind.is_building())
    }

    fn number_at(&self, at: Square) -> usize {
        self.units.iter().position(|unit| unit.piece.at == at).expect("a legal action names pieces")
    }

    pub fn unit_at(&self, at: Square) -> &Unit {
        &self.units[self.number_at(at)]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Battle {
    pub armies: [Army; 2],
    pub chips: Squares,
    pub to_move: Side,
    pub quiet: u8,
    /// Of the pieces, and of the chips that have been taken.
    hash: u64,
}

fn hash_of(piece: Piece) -> u64 {
    scramble(u32::from_le_bytes([1 + piece.side as u8, piece.kind as u8, piece.at.code(), piece.armour]).into())
}

impl Battle {
    pub fn new(geometry: &Geometry<'_>, position: &Position) -> Battle {
        let army = |side| Army {
            money: position.money[side],
            dead_imperials: position.dead_imperials[side],
            ..Army::default()
        };
        let chips = Square::all().filter(|&square| position.chip(square).is_some()).collect();
        let (to_move, quiet) = (position.to_move, position.quiet);
        let mut battle = Battle { armies: Side::BOTH.map(army), chips, to_move, quiet, hash: 0 };
        for piece in Side::BOTH.into_iter().flat_map(|side| position.pieces(side)) {
            battle.put(piece, false);
        }
        battle.aim(geometry, battle.occupied());
        battle
    }

    /// Takes no more account of what these pieces of the waiting side can do.
    pub fn overlook(&mut self, is_overlooked: impl Fn(&Unit) -> bool) {
        for unit in self.armies[!self.to_move].units.iter_mut().filter(|unit| is_overlooked(unit)) {
            (unit.is_overlooked, unit.reach) = (true, Squares::NONE);
        }
    }

    /// Tells positions apart, however their pieces are numbered.
    pub fn fingerprint(&self) -> u64 {
        let [red, blue] = self.armies.each_ref().map(|army| u64::from(army.money));
        self.hash ^ scramble(1 << 63 | red << 32 | blue << 16 | u64::from(self.quiet / 8) << 8 | self.to_move as u64)
    }

    pub fn occupied(&self) -> Squares {
        self.armies[Side::Red].covered | self.armies[Side::Blue].covered
    }

    /// Makes this the battle after a legal action or a pass in `before`, without allocating.
    pub fn follow(&mut self, before: &Battle, geometry: &Geometry<'_>, action: Option<Action>) {
        for (army, was) in self.armies.iter_mut().zip(&before.armies) {
            let mut units = std::mem::take(&mut army.units);
            units.clone_from(&was.units);
            *army = Army { units, ..*was };
        }
        (self.chips, self.hash) = (before.chips, before.hash);
        (self.to_move, self.quiet) = (!before.to_move, before.quiet + 1);
        let (side, rules) = (before.to_move, geometry.rules);
        let mut money = before.armies[side].money;
        match action {
            Some(Action::Move { from, to }) => {
                let Unit { piece, body: left, is_overlooked, .. } = self.lift(side, from);
                let body = self.put(Piece { at: to, ..piece }, is_overlooked);
                money += geometry.pay(self.chips & body);
                (self.chips & body).for_each(|chip| self.hash ^= scramble(1 << 40 | chip.index() as u64));
                self.chips -= body;
                self.aim(geometry, left | body);
            }
            Some(Action::Fight { from, target }) => {
                self.quiet = 0;
                money += self.strike(
                    geometry,
                    !side,
                    target,
                    rules.stats(before.armies[side].unit_at(from).piece.kind).strength,
                );
            }
            Some(Action::Build { kind, at }) => {
                money -= u16::from(rules.stats(kind).price);
                let body = self.put(rules.new_piece(side, kind, at), false);
                self.aim(geometry, body);
            }
            None => {}
        }
        self.armies[side].money = money.min(MONEY_LIMIT);
    }

    /// Returns the bounty.
    fn strike(&mut self, geometry: &Geometry<'_>, side: Side, at: Square, strength: u8) -> u16 {
        let number = self.armies[side].number_at(at);
        let victim = &mut self.armies[side].units[number].piece;
        if victim.armour > strength {
            self.hash ^= hash_of(*victim);
            victim.armour -= strength;
            self.hash ^= hash_of(*victim);
            return 0;
        }
        let Unit { piece, body, .. } = self.lift(side, at);
        self.armies[side].dead_imperials += u8::from(piece.kind.is_imperial());
        self.aim(geometry, body);
        geometry.rules.stats(piece.kind).bounty.into()
    }

    /// Returns what it covers. It reaches nothing until [`Battle::aim`].
    fn put(&mut self, piece: Piece, is_overlooked: bool) -> Squares {
        let (army, body) = (&mut self.armies[piece.side], Squares::under(piece.size, piece.at));
        army.units.push(Unit { piece, body, reach: Squares::NONE, is_overlooked });
        army.covered |= body;
        if piece.kind.is_building() {
            army.buildings |= body;
        }
        self.hash ^= hash_of(piece);
        body
    }

    fn lift(&mut self, side: Side, at: Square) -> Unit {
        let army = &mut self.armies[side];
        let unit = army.units.swap_remove(army.number_at(at));
        army.covered -= unit.body;
        army.buildings -= unit.body;
        self.hash ^= hash_of(unit.piece);
        unit
    }

    /// Works out afresh the reach of the pieces that stand on the `changed` squares or look through them.
    fn aim(&mut self, geometry: &Geometry<'_>, changed: Squares) {
        let occupied = self.occupied();
        for army in &mut self.armies {
            for unit in &mut army.units {
                let kind = unit.piece.kind;
                if (unit.body.meets(changed) || unit.reach.meets(changed) && geometry.can_be_blocked(kind))
                    && !unit.is_overlooked
                {
                    unit.reach = geometry.reach(kind, unit.body, occupied);
                }
            }
        }
    }

    /// Visits each attacker of `side` with each of its targets.
    pub fn fights(&self, geometry: &Geometry<'_>, side: Side, mut visit: impl FnMut(&Unit, &Unit)) {
        let enemy = &self.armies[!side];
        for attacker in &self.armies[side].units {
            if attacker.reach.meets(enemy.covered) && geometry.rules.stats(attacker.piece.kind).strength > 0 {
                for target in enemy.units.iter().filter(|target| attacker.reach.meets(target.body)) {
                    visit(attacker, target);
                }
            }
        }
    }

    /// Visits each piece of the side to move with all the squares to which it can move its top left one.
    pub fn moves(&self, geometry: &Geometry<'_>, mut visit: impl FnMut(&Unit, Squares)) {
        let (free, grip) = (!self.occupied(), self.armies[!self.to_move].grip());
        for unit in self.armies[self.to_move].units.iter().filter(|unit| unit.reach != Squares::NONE) {
            let Piece { kind, size, at, .. } = unit.piece;
            if size != Size::One {
                let fits = |to: &Square| size.squares(*to).all(|square| (free | unit.body).contains(square));
                let pattern = &geometry.rules.stats(kind).pattern;
                let lines =
                    pattern.lines(at).flat_map(|line| line.take_while(|to| pattern.passes_pieces() || fits(to)));
                visit(unit, lines.filter(fits).collect());
            } else if !grip.meets(unit.body) {
                visit(unit, unit.reach & free);
            }
        }
    }

    /// Visits each type that the side to move can afford with all the squares on which it can be placed.
    pub fn builds(&self, geometry: &Geometry<'_>, mut visit: impl FnMut(Kind, Squares)) {
        let (army, rules) = (&self.armies[self.to_move], geometry.rules);
        if army.units.len() >= MAX_PIECES {
            return;
        }
        let vacant = !self.occupied() - self.chips;
        for builder in [Kind::Factory, Kind::Dock] {
            let buildings = army.units.iter().filter(|unit| unit.piece.kind == builder);
            let yard = buildings.fold(Squares::NONE, |all, unit| all | unit.body).spread() & vacant;
            for kind in Kind::ALL {
                let stats = rules.stats(kind);
                if u16::from(stats.price) > army.money || rules.builder(kind) != Some(builder) {
                    continue;
                }
                let is_site = |at: &Square| {
                    let body = || stats.size.squares(*at);
                    body().all(|square| vacant.contains(square)) && body().any(|square| yard.contains(square))
                };
                visit(
                    kind,
                    if stats.size == Size::One { yard } else { (yard.spread() & vacant).filter(is_site).collect() },
                );
            }
        }
    }
}
