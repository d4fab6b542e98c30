//! A position with each seat's pawns taken together: what can be reached, and how far there is to go.

use super::outlook::{Outlook, Reach, Rolls};
use super::scale::ONE;
use super::survey::Survey;
use crate::barricade::rules::{Barricade, Bitboard, Field, Position};
use crate::game::{PerSeat, Seat};

#[derive(Clone, Copy, Default)]
pub struct Side {
    pub reach: Reach,
    /// The fields that some pawn can reach with some roll.
    pub targets: Bitboard,
    pub range: Bitboard,
    pub routes: Bitboard,
    /// The cost of bringing home as many pawns as it still needs.
    pub work: i32,
    /// The time for that, as [`Outlook::time`] counts it.
    pub time: i32,
    /// The stones on the way of those pawns, each counted for every pawn that it stops.
    pub stones: i32,
    pub needed: u8,
}

pub struct Scene<'a> {
    pub rules: &'a Barricade,
    pub position: &'a Position,
    /// The seats that play.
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

    /// How many of the six rolls let `seat` end on `field`.
    #[inline(always)]
    pub fn shots(&self, seat: Seat, field: Field) -> i32 {
        self.sides[seat].reach.iter().map(|targets| i32::from(targets.contains(field))).sum()
    }

    /// The chance, in parts of [`ONE`], that some rival's next roll can end on one of `fields`.
    #[inline(always)]
    pub fn danger(&self, seat: Seat, fields: Bitboard) -> i32 {
        let mut spared = ONE;
        for rival in self.rivals(seat) {
            spared = spared * (6 - Rolls::reaching(&self.sides[rival].reach, fields).count()) / 6;
        }
        ONE - spared
    }

    /// The steps and tolls that a pawn of `seat` loses if it is hit.
    #[inline(always)]
    pub fn stake(&self, seat: Seat, runner: &Outlook) -> i32 {
        (self.survey.teams[seat].entry.cost - runner.cost).clamp(-64, 192)
    }
}

/// What one seat's pawns need to know of its rivals.
pub struct Rivalry {
    pub pawns: Bitboard,
    /// The fields that some rival can reach with its next roll.
    pub targets: Bitboard,
    pub range: Bitboard,
    /// The fields on a route of every rival.
    pub contested: Bitboard,
    /// The route of the foremost pawn of the rival who has least to do.
    pub leading_route: Bitboard,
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
