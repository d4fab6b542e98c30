//! Generates, validates and applies moves.

use super::{Barricade, Bitboard, Field, HouseRules, Move, Position, Tile, walk};
use crate::game::{Die, Illegal, Outcome, PerSeat, Rules, Seat};

impl Barricade {
    /// Returns the fields that `seat` can move from: those of its pawns, and its start fields if a pawn waits to enter.
    #[inline]
    pub fn origins(&self, position: &Position, seat: Seat) -> Bitboard {
        let entries = if position.waiting[seat] > 0 { self.board().starts(seat) } else { Bitboard::EMPTY };
        position.pawns[seat] | entries
    }

    /// Returns the fields that a pawn may pass over.
    #[inline]
    pub fn passable(&self, position: &Position) -> Bitboard {
        self.board().open() & !position.stones
    }

    /// Returns the fields on which a move of `seat` may end.
    #[inline]
    pub fn landings(&self, position: &Position, seat: Seat) -> Bitboard {
        let barred = if self.house().contains(HouseRules::OWN_HITS) { Bitboard::EMPTY } else { position.pawns[seat] };
        (self.board().plain() | self.board().exits()) & !barred
    }

    /// Returns the fields that a pawn of the seat to move can reach from `from` with this roll.
    pub fn targets(&self, position: &Position, from: Field, die: Die) -> Bitboard {
        walk::ends(from, self.passable(position), die)[die.index()] & self.landings(position, position.to_move)
    }

    /// Returns, for each of the six rolls, the fields that a pawn of `seat` can reach from `from`. This costs no more
    /// than computing the targets of a six alone.
    pub fn targets_by_roll(&self, position: &Position, seat: Seat, from: Field) -> [Bitboard; 6] {
        let landings = self.landings(position, seat);
        walk::ends(from, self.passable(position), Die::ALL[5]).map(|ends| ends & landings)
    }

    /// Returns every pawn move for this roll, without stone placements.
    pub fn steps(&self, position: &Position, die: Die) -> impl Iterator<Item = Move> {
        let origins = self.origins(position, position.to_move).into_iter();
        origins.flat_map(move |from| self.targets(position, from, die).into_iter().map(move |to| Move::step(from, to)))
    }

    /// Returns the fields where the stone that `step` lifts may be put. The set is empty if `step` lifts no stone or no
    /// allowed field is vacant.
    #[inline]
    pub fn stone_fields(&self, position: &Position, step: Move) -> Bitboard {
        if !position.stones.contains(step.to) {
            return Bitboard::EMPTY;
        }
        let taken = (position.stones | position.all_pawns()) & !Bitboard::from(step.from);
        self.stone_ground() & !taken
    }

    /// Explains why the pawn on `from` cannot move to `to`. The caller has already found the move to be illegal.
    fn obstacle(&self, position: &Position, die: Die, Move { from, to, .. }: Move) -> String {
        match self.board().layout()[to] {
            Tile::Wall => format!("{to} is a wall"),
            Tile::Start(_) => format!("{to} is a start field"),
            _ if !self.landings(position, position.to_move).contains(to) => format!("{to} holds a pawn of your own"),
            _ if walk::route(from, to, die, self.board().open()).is_some() => format!("a stone bars the way to {to}"),
            _ => format!("a {die} does not lead from {from} to {to}"),
        }
    }
}

impl Rules for Barricade {
    const NAME: &'static str = "barricade";

    type Position = Position;
    type Roll = Die;
    type Move = Move;

    fn seats(&self) -> Vec<Seat> {
        Seat::ALL.into_iter().filter(|&seat| self.pawns()[seat] > 0).collect()
    }

    fn start(&self, _seed: u64) -> Position {
        Position {
            stones: self.board().layout().fields(Tile::Stone),
            pawns: PerSeat::default(),
            waiting: self.pawns(),
            home: PerSeat::default(),
            to_move: self.successor(Seat::ALL[3]),
            winner: None,
        }
    }

    fn to_move(&self, position: &Position) -> Seat {
        position.to_move
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        position.winner.map(Outcome::Won)
    }

    fn can_move(&self, position: &Position, die: Die) -> bool {
        self.steps(position, die).next().is_some()
    }

    fn check(&self, position: &Position, die: Die, action: Move) -> Result<(), Illegal> {
        let Move { from, to, stone } = action;
        let fields = self.stone_fields(position, action);
        Err(Illegal(match stone {
            _ if !self.origins(position, position.to_move).contains(from) => {
                format!("seat {} has no pawn to move from {from}", position.to_move)
            }
            _ if !self.targets(position, from, die).contains(to) => self.obstacle(position, die, action),
            None if !fields.is_empty() => format!("the stone on {to} must be put somewhere"),
            Some(_) if fields.is_empty() => "there is no stone to put down".into(),
            Some(field) if (self.board().plain() & !self.stone_ground()).contains(field) => {
                format!("{field} is too near a start field for a stone")
            }
            Some(field) if !fields.contains(field) => format!("{field} is not an empty field"),
            _ => return Ok(()),
        }))
    }

    #[inline]
    fn after(&self, position: &Position, action: Option<Move>) -> Position {
        let seat = position.to_move;
        let mut next = Position { to_move: self.successor(seat), ..*position };
        let Some(Move { from, to, stone }) = action else { return next };
        if position.pawns[seat].contains(from) {
            next.pawns[seat].remove(from);
        } else {
            next.waiting[seat] -= 1;
        }
        if position.stones.contains(to) {
            next.stones.remove(to);
            if let Some(field) = stone {
                next.stones.insert(field);
            }
        } else if self.board().exits().contains(to) {
            next.home[seat] += 1;
            next.winner = (next.home[seat] >= self.goal(seat)).then_some(seat);
            return next;
        } else if let Some(victim) = position.pawn_at(to) {
            next.pawns[victim].remove(to);
            next.waiting[victim] += 1;
        }
        next.pawns[seat].insert(to);
        next
    }
}
