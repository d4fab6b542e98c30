//! One pawn's moves and route home. They depend on the stones but not on other pawns, so a search can cache them.

use super::facts::BoardFacts;
use super::routes::Routes;
use super::scale::{Signal, few, flag, per, real, root};
use crate::barricade::rules::{Bitboard, Field};

pub const OUTLOOK_FEATURES: usize = 40;

/// The fields that a pawn can move to, for each of the six rolls.
pub type Reach = [Bitboard; 6];

/// A set of rolls, one bit each.
#[derive(Clone, Copy, Default)]
pub struct Rolls(pub u8);

impl Rolls {
    #[inline(always)]
    pub fn reaching(reach: &Reach, fields: Bitboard) -> Rolls {
        let mut rolls = 0;
        for (roll, &targets) in reach.iter().enumerate() {
            rolls |= u8::from(!(targets & fields).is_empty()) << roll;
        }
        Rolls(rolls)
    }

    #[inline(always)]
    pub fn count(self) -> i32 {
        self.0.count_ones() as i32
    }
}

/// One pawn's moves and cheapest route home, and the network features derived from them.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// The pawn's field, or its best start field if it is waiting.
    pub field: Field,
    /// The fields that each roll can take the pawn to, ignoring other pawns.
    pub reach: Reach,
    /// The fields within two rolls that no stone cuts off.
    pub range: Bitboard,
    /// The fields on the pawn's cheapest route home.
    pub route: Bitboard,
    /// The first field of the route that the pawn must land on exactly: a stone or the exit.
    pub gate: Field,
    /// The number of steps to `gate`.
    pub gate_steps: i32,
    /// The best destination of each roll that can lower the cost.
    pub progress: Bitboard,
    /// The length of the route, in steps.
    pub steps: i32,
    /// The length of the route plus its tolls.
    pub cost: i32,
    /// The number of stones on the route.
    pub stones: i32,
    /// The estimated time for the route, in sevenths of a turn, if the pawn can afford to wait for the right rolls.
    pub time: i32,
    /// The most that each roll can lower the cost. The value is negative if the roll only leads away from home.
    pub gain: [i8; 6],
    /// The rolls whose `gain` is positive.
    pub advances: Rolls,
    pub features: [Signal; OUTLOOK_FEATURES],
}

impl Outlook {
    /// Computes a pawn's outlook. `origins` holds the pawn's field, or all of its start fields if it is waiting.
    #[inline(always)]
    pub fn new(origins: Bitboard, reach: Reach, facts: &BoardFacts, routes: &Routes, stones: Bitboard) -> Outlook {
        let field = origins.into_iter().min_by_key(|&origin| routes.cost(origin)).expect("a pawn is somewhere");
        let cost = i32::from(routes.cost(field));
        let (mut gain, mut advances, mut progress) = ([0; 6], Rolls(0), Bitboard::EMPTY);
        for (roll, targets) in reach.into_iter().enumerate() {
            if let Some(best) = targets.into_iter().min_by_key(|&to| routes.cost(to)) {
                gain[roll] = (cost - i32::from(routes.cost(best))).clamp(-12, 24) as i8;
                if gain[roll] > 0 {
                    advances.0 |= 1 << roll;
                    progress.insert(best);
                }
            }
        }
        let Legs { route, gate, steps, first, second, last, time, count, short, long } =
            Legs::of(field, routes, stones);
        let range = origins.within(12, facts.open & !stones);
        let (index, in_the_way) = (field.index(), route & stones);
        let features = [
            per(cost, 64),
            root(cost, 8.0),
            per(steps, 32),
            per(steps - i32::from(facts.distance[index]), 8),
            per(count - 1, 3),
            flag(count == 1),
            flag(count == 2),
            per(time, 256),
            real(facts.lone_turns[index] / 8.0 - 1.0),
            per(first.min(20), 12),
            per(second.min(12), 8),
            per(last.min(24), 16),
            per(gain.iter().map(|&gain| i32::from(gain)).sum(), 24),
            per(Rolls::reaching(&reach, stones).count(), 2),
            per(Rolls::reaching(&reach, in_the_way).count(), 1),
            per(Rolls::reaching(&reach, facts.exits).count(), 1),
            few((route & facts.narrow & !stones).len()) / 2,
            few((facts.chokepoints[index] & !stones).len()) / 2,
            few((facts.chokepoints[index] & stones).len()),
            few((facts.ways[index] & stones & !route).len()),
            few((in_the_way & in_the_way.neighbours()).len()),
            few((in_the_way & facts.home_stretch).len()),
            few((in_the_way & facts.near[index]).len()),
            few((range.neighbours() & stones & !route).len()),
            few((facts.near[index] & stones).len()),
            root(range.len() as i32, 6.0),
            flag(first == 1),
            flag(first <= 6),
            per(first.min(7), 4),
            flag(second == 1),
            flag((1..=6).contains(&second)),
            flag(last <= 6),
            per(steps.min(14), 8),
            few(short),
            few(long),
            per(6 - Rolls::reaching(&reach, facts.open).count(), 3),
            per(gain.iter().map(|&gain| i32::from(gain.min(0))).sum(), 12),
            per(gain.into_iter().fold(0, i8::max).into(), 12),
            few((progress & stones).len()),
            few((progress & facts.near[gate.index()]).len()),
        ];
        let stones = count - 1;
        Outlook {
            field,
            reach,
            range,
            route,
            gate,
            gate_steps: first,
            progress,
            steps,
            cost,
            stones,
            time,
            gain,
            advances,
            features,
        }
    }
}

/// A route, cut into legs that each end on a stone or the exit.
struct Legs {
    route: Bitboard,
    gate: Field,
    count: i32,
    steps: i32,
    first: i32,
    /// The length of the second leg, or 0 if there is only one leg.
    second: i32,
    last: i32,
    time: i32,
    /// The number of legs of at most two steps.
    short: usize,
    /// The number of legs that are too long for one roll.
    long: usize,
}

impl Legs {
    #[inline(always)]
    fn of(from: Field, routes: &Routes, stones: Bitboard) -> Legs {
        let mut legs = Legs {
            route: Bitboard::EMPTY,
            gate: from,
            count: 0,
            steps: 0,
            first: 0,
            second: 0,
            last: 0,
            time: 0,
            short: 0,
            long: 0,
        };
        let (mut end, mut length) = (from, 0);
        for next in routes.home_from(from) {
            legs.route.insert(next);
            (end, length) = (next, length + 1);
            if stones.contains(next) {
                legs.add(end, length);
                length = 0;
            }
        }
        legs.add(end, length);
        legs
    }

    #[inline(always)]
    fn add(&mut self, end: Field, length: i32) {
        match self.count {
            0 => (self.gate, self.first) = (end, length),
            1 => self.second = length,
            _ => {}
        }
        self.count += 1;
        self.steps += length;
        self.last = length;
        self.short += usize::from(length <= 2);
        self.long += usize::from(length > 6);
        // Landing exactly takes six turns on average from within one roll. Until then, a pawn covers 3.5 steps a turn.
        self.time += 42 + 2 * (length - 5).max(0);
    }
}
