//! Applies actions to a position, decides when a game is over, and explains why an action is illegal.

use super::{Kind, MAX_PIECES, Piece, Position, Side, Square, Strateq};
use crate::game::{Illegal, Outcome, Rules, Seat};

/// The game is drawn after this many turns in a row without an attack.
pub const QUIET_LIMIT: u8 = 100;

/// The most money that a side can hold. Only a table whose bounties exceed its prices can reach this limit.
pub const MONEY_LIMIT: u16 = 9999;

/// What a side does in one turn. A piece is identified by its top left square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move {
        from: Square,
        to: Square,
    },
    /// An attack. `lands` is where the attacker stands afterwards, and equals `from` if the attacker does not move.
    Fight {
        from: Square,
        target: Square,
        lands: Square,
    },
    /// The purchase of a new piece, which is placed at `at`.
    Build {
        kind: Kind,
        at: Square,
    },
}

impl Rules for Strateq {
    const NAME: &'static str = "strateq";

    type Position = Position;
    type Roll = ();
    type Move = Action;

    fn seats(&self) -> Vec<Seat> {
        Side::BOTH.map(Side::seat).to_vec()
    }

    fn start(&self, seed: u64) -> Position {
        self.opening.scatter_chips(seed)
    }

    fn to_move(&self, position: &Position) -> Seat {
        position.to_move.seat()
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        match Side::BOTH.into_iter().find(|&side| position.dead_imperials[side] >= 2) {
            Some(loser) => Some(Outcome::Won((!loser).seat())),
            None => (position.quiet >= QUIET_LIMIT).then_some(Outcome::Drawn),
        }
    }

    fn can_move(&self, position: &Position, (): ()) -> bool {
        !self.actions(position).is_empty()
    }

    fn check(&self, position: &Position, (): (), action: Action) -> Result<(), Illegal> {
        if self.actions(position).contains(&action) { Ok(()) } else { Err(Illegal(self.objection(position, action))) }
    }

    fn after(&self, position: &Position, action: Option<Action>) -> Position {
        let mut next = position.clone();
        let side = position.to_move;
        next.to_move = !side;
        next.quiet += 1;
        let mut income = 0;
        match action {
            Some(Action::Move { from, to }) => {
                let (number, piece) = next.lift(from).expect("a legal move has a piece");
                income = self.takings(&next, piece, to);
                next.put(number, Piece { at: to, ..piece });
            }
            Some(Action::Fight { from, target, lands }) => {
                let (attacker_number, attacker) = next.lift(from).expect("a legal fight has an attacker");
                let (number, victim) = next.lift(target).expect("a legal fight has a target");
                next.quiet = 0;
                match victim.armour.saturating_sub(self.stats(attacker.kind).strength) {
                    0 => {
                        income = self.stats(victim.kind).bounty.into();
                        next.dead_imperials[!side] += u8::from(victim.kind.is_imperial());
                    }
                    armour => next.put(number, Piece { armour, ..victim }),
                }
                income += self.takings(&next, attacker, lands);
                next.put(attacker_number, Piece { at: lands, ..attacker });
            }
            Some(Action::Build { kind, at }) => {
                let number = next.unused_number(side).expect("a legal build has a number");
                next.money[side] -= u16::from(self.stats(kind).price);
                next.put(number, self.new_piece(side, kind, at));
            }
            None => {}
        }
        next.money[side] = MONEY_LIMIT.min(next.money[side] + income);
        next
    }
}

/// The reason why the side to move cannot buy a given type of piece on any square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("the {0} cannot be bought")]
    NotForSale(Kind),
    #[error("you need a {0}")]
    NoMaker(Kind),
    #[error("a side has at most {MAX_PIECES} pieces")]
    NoNumber,
    #[error("it costs {price}, and you have {money}")]
    TooDear { price: u16, money: u16 },
    #[error("there is no room by the {0}")]
    NoRoom(Kind),
}

impl Strateq {
    /// Counts the ways to play `depth` turns. A pass counts as one way, and a finished game counts once.
    pub fn perft(&self, position: &Position, depth: u32) -> u64 {
        if depth == 0 || self.outcome(position).is_some() {
            return 1;
        }
        let count = |action| self.perft(&self.after(position, action), depth - 1);
        match self.actions(position) {
            actions if actions.is_empty() => count(None),
            actions if depth == 1 => actions.len() as u64,
            actions => actions.into_iter().map(Some).map(count).sum(),
        }
    }

    pub fn obstacle(&self, position: &Position, kind: Kind) -> Option<Obstacle> {
        let side = position.to_move;
        let (price, money) = (self.stats(kind).price.into(), position.money[side]);
        let Some(usual_maker) = self.makers(kind).next() else { return Some(Obstacle::NotForSale(kind)) };
        let Some(maker) = self.maker_of(position, kind) else { return Some(Obstacle::NoMaker(usual_maker)) };
        let mut room = false;
        self.sites(position, kind, |_| room = true);
        if position.unused_number(side).is_none() {
            Some(Obstacle::NoNumber)
        } else if money < price {
            Some(Obstacle::TooDear { price, money })
        } else {
            (!room).then_some(Obstacle::NoRoom(maker))
        }
    }

    /// Returns a type that can make `kind` and that the side to move has on the board.
    fn maker_of(&self, position: &Position, kind: Kind) -> Option<Kind> {
        self.makers(kind).find(|&maker| position.pieces(position.to_move).any(|piece| piece.kind == maker))
    }

    /// Explains why `action` is illegal. The caller must already know that it is.
    pub fn objection(&self, position: &Position, action: Action) -> String {
        let placed_at = |square, side| position.piece_at(square).filter(|p| p.at == square && p.side == side);
        match action {
            Action::Build { kind, at } => match self.obstacle(position, kind) {
                Some(obstacle) => obstacle.to_string(),
                None => format!(
                    "{at} is not a free site by the {}",
                    self.maker_of(position, kind).map_or("", Kind::short_name)
                ),
            },
            Action::Move { from, to } => match placed_at(from, position.to_move) {
                None => format!("no piece of yours is placed at {from}"),
                Some(piece) if self.is_held(position, piece) => format!("the {} is held by an enemy", piece.kind),
                Some(piece) => format!("the {} cannot move to {to}", piece.kind.short_name()),
            },
            Action::Fight { from, target, .. } => {
                match (placed_at(from, position.to_move), placed_at(target, !position.to_move)) {
                    (None, _) => format!("no piece of yours is placed at {from}"),
                    (_, None) => format!("no enemy is placed at {target}"),
                    (Some(piece), Some(victim)) => {
                        let (name, mut is_in_reach) = (piece.kind.short_name(), false);
                        self.targets(position, piece, |other| is_in_reach |= other == victim);
                        let landings = self.landings(piece, victim, position.occupied());
                        let landings: Vec<String> = landings.map(|square| square.to_string()).collect();
                        match is_in_reach {
                            true => format!("that attack leaves the {name} on {}", landings.join(" or ")),
                            false => format!("the {name} cannot attack {target}"),
                        }
                    }
                }
            }
        }
    }
}
