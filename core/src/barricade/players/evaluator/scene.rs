//! Combines the outlooks of each seat's pawns: which fields the seat can reach, and how far it has to go.

use super::outlook::{Outlook, Reach, Rolls};
use super::scale::ONE;
use super::survey::Survey;
use crate::barricade::rules::{Barricade, Bitboard, Field, Position};
use crate::game::{PerSeat, Seat};

/// The combined outlooks of one seat's pawns.
#[derive(Clone, Copy, Default)]
pub struct Side {
    pub reach: Reach,
    /// The fields that some pawn can reach with some roll.
    pub targets: Bitboard,
    pub range: Bitboard,
    pub routes: Bitboard,
    /// The total route cost of the pawns that the seat must still bring home.
    pub work: i32,
    /// The total [`Outlook::time`] of the pawns that the seat must still bring home.
    pub time: i32,
    /// The number of stones on the routes of the pawns still needed. A stone counts once for each pawn that it blocks.
    pub stones: i32,
    /// The number of pawns that the seat must still bring home to win.
    pub needed: u8,
}

/// A position with its survey and per-seat totals, from which the features are computed.
pub struct Scene<'a> {
    pub rules: &'a Barricade,
    pub position: &'a Position,
    /// The seats that take part in the game.
    pub seats: &'a [Seat],
    pub survey: Survey<'a>,
    pub sides: PerSeat<Side>,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(rules: &'a Barricade, position: &'a Position, seats: &'a [Seat], survey: Survey<'a>) -> Self {
        let mut sides = PerSeat::<Side>::default();
        for &seat in seats {
            let (side, team) = (&mut sides[seat], &survey.teams[seat]);
            side.needed = rules.goal(seat).saturating_sub(position.home[seat]);
            let mut needed = side.needed;
            for (rank, runner) in team.runners().iter().enumerate() {
                let counted = needed.min(if rank < team.on_board { 1 } else { position.waiting[seat] });
                needed -= counted;
                side.work += i32::from(counted) * runner.cost;
                side.time += i32::from(counted) * runner.time;
                side.stones += i32::from(counted) * runner.stones;
                side.routes |= runner.route;
                side.range |= runner.range;
                for roll in 0..6 {
                    side.reach[roll] |= runner.reach[roll];
                }
            }
            side.targets = side.reach.iter().fold(Bitboard::EMPTY, |all, &targets| all | targets);
        }
        Scene { rules, position, seats, survey, sides }
    }

    #[inline(always)]
    pub fn rivals(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        self.seats.iter().copied().filter(move |&other| other != seat)
    }

    /// Returns how many of the six rolls let a pawn of `seat` land on `field`.
    #[inline(always)]
    pub fn shots(&self, seat: Seat, field: Field) -> i32 {
        self.sides[seat].reach.iter().map(|targets| i32::from(targets.contains(field))).sum()
    }

    /// Returns the chance, in units of 1/[`ONE`], that some rival of `seat` can land on one of `fields` with its next
    /// roll.
    #[inline(always)]
    pub fn danger(&self, seat: Seat, fields: Bitboard) -> i32 {
        let mut spared = ONE;
        for rival in self.rivals(seat) {
            spared = spared * (6 - Rolls::reaching(&self.sides[rival].reach, fields).count()) / 6;
        }
        ONE - spared
    }

    /// Returns the steps and tolls that `runner`, a pawn of `seat`, loses if it is hit.
    #[inline(always)]
    pub fn stake(&self, seat: Seat, runner: &Outlook) -> i32 {
        (self.survey.teams[seat].entry.cost - runner.cost).clamp(-64, 192)
    }
}

/// A summary of one seat's rivals.
pub struct Rivalry {
    pub pawns: Bitboard,
    /// The fields that some rival can reach with its next roll.
    pub targets: Bitboard,
    pub range: Bitboard,
    /// The fields that every rival has on one of its routes.
    pub contested: Bitboard,
    /// The route of the foremost pawn of `leader`.
    pub leading_route: Bitboard,
    /// The rival with the least work left.
    pub leader: Seat,
    /// The rival who moves soonest.
    pub next: Seat,
}

impl Rivalry {
    #[inline(always)]
    pub fn of(scene: &Scene<'_>, seat: Seat) -> Rivalry {
        let to_move = scene.position.to_move;
        let next = if to_move == seat { scene.rules.successor(seat) } else { to_move };
        let (mut leader, mut range, mut contested) = (next, Bitboard::EMPTY, !Bitboard::EMPTY);
        let mut targets = Bitboard::EMPTY;
        for rival in scene.rivals(seat) {
            targets |= scene.sides[rival].targets;
            range |= scene.sides[rival].range;
            contested &= scene.sides[rival].routes;
            if scene.sides[rival].work < scene.sides[leader].work {
                leader = rival;
            }
        }
        let pawns = scene.position.all_pawns() & !scene.position.pawns[seat];
        Rivalry {
            pawns,
            targets,
            range,
            contested,
            leading_route: scene.survey.teams[leader].runners()[0].route,
            leader,
            next,
        }
    }
}
