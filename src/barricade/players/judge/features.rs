//! A position as the network sees it: a row of numbers for each seat, none of which names a field.
//!
//! Each is scaled to be about 1 at most in an ordinary game. Changing any of them calls for new weights.

use std::array;

use super::geography::Geography;
use super::survey::{Outlook, Runner};
use crate::barricade::rules::{Barricade, Bitboard, HouseRules, Position};
use crate::game::{PerSeat, Seat};

const PAWN_FEATURES: usize = 28;
const SEAT_FEATURES: usize = 44;

/// A seat's foremost pawn, its hindmost, the mean of them all, and the seat as a whole.
pub const FEATURES: usize = 3 * PAWN_FEATURES + SEAT_FEATURES;

pub type Features = [f32; FEATURES];

/// A set of rolls, one bit each.
#[derive(Clone, Copy, Default)]
struct Rolls(u8);

impl Rolls {
    #[inline(always)]
    fn reaching(reach: &[Bitboard; 6], fields: Bitboard) -> Rolls {
        let mut rolls = 0;
        for (roll, &targets) in reach.iter().enumerate() {
            rolls |= u8::from(!(targets & fields).is_empty()) << roll;
        }
        Rolls(rolls)
    }

    #[inline(always)]
    fn has(self, roll: usize) -> bool {
        self.0 >> roll & 1 != 0
    }

    #[inline(always)]
    fn chance(self) -> f32 {
        self.0.count_ones() as f32 * (1.0 / 6.0)
    }
}

/// The rolls with which a pawn, or any pawn of a seat, can do each thing.
#[derive(Clone, Copy, Default)]
struct Prospects {
    moves: Rolls,
    advances: Rolls,
    hits: Rolls,
    lifts: Rolls,
    /// Lifts a stone that is in its own way.
    clears: Rolls,
    gets_home: Rolls,
}

/// A seat's pawns taken together.
#[derive(Clone, Copy, Default)]
struct Side {
    reach: [Bitboard; 6],
    routes: Bitboard,
    /// The cost of bringing home as many pawns as it still needs.
    work: f32,
    turns: f32,
    entry_cost: f32,
}

/// A position, with what every seat's features need to know about the others.
pub struct Scene<'a> {
    rules: &'a Barricade,
    geography: &'a Geography,
    position: &'a Position,
    runners: &'a [Runner],
    sides: PerSeat<Side>,
}

#[inline(always)]
fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

/// Grows with `count` at first, but never reaches 2.
#[inline(always)]
fn few(count: usize) -> f32 {
    2.0 * count as f32 / (count as f32 + 4.0)
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(
        rules: &'a Barricade,
        geography: &'a Geography,
        position: &'a Position,
        runners: &'a [Runner],
        entry_costs: PerSeat<f32>,
    ) -> Self {
        let mut sides = PerSeat::from_fn(|seat| Side { entry_cost: entry_costs[seat], ..Side::default() });
        let mut needed = PerSeat::from_fn(|seat| rules.goal(seat).saturating_sub(position.home[seat]));
        for &Runner { seat, count, ref outlook, .. } in runners {
            let (side, counted) = (&mut sides[seat], count.min(needed[seat]));
            needed[seat] -= counted;
            side.work += f32::from(counted) * outlook.cost;
            side.turns += f32::from(counted) * outlook.turns;
            side.routes |= outlook.route;
            for roll in 0..6 {
                side.reach[roll] |= outlook.reach[roll];
            }
        }
        Scene { rules, geography, position, runners, sides }
    }

    #[inline(always)]
    pub fn work(&self, seat: Seat) -> f32 {
        self.sides[seat].work
    }

    #[inline(always)]
    fn rivals(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        Seat::ALL.into_iter().filter(move |&other| other != seat && self.rules.pawns()[other] > 0)
    }

    /// The chance that some rival's next roll can end on one of `fields`.
    #[inline(always)]
    pub fn danger(&self, seat: Seat, fields: Bitboard) -> f32 {
        let mut spared = 1.0;
        for rival in self.rivals(seat) {
            spared *= 1.0 - Rolls::reaching(&self.sides[rival].reach, fields).chance();
        }
        1.0 - spared
    }

    /// What a pawn loses if it is hit.
    #[inline(always)]
    fn stake(&self, runner: &Runner) -> f32 {
        (self.sides[runner.seat].entry_cost - runner.outlook.cost).clamp(-64.0, 192.0) / 64.0
    }

    #[inline(always)]
    fn prospects(&self, &Runner { seat, ref outlook, .. }: &Runner) -> Prospects {
        let Outlook { reach, route, gain, .. } = outlook;
        let moves = Rolls::reaching(reach, self.rules.landings(self.position, seat));
        let mut gains = 0;
        for (roll, &gain) in gain.iter().enumerate() {
            gains |= u8::from(gain > 0.0) << roll;
        }
        Prospects {
            moves,
            advances: Rolls(moves.0 & gains),
            hits: Rolls::reaching(reach, self.position.all_pawns() & !self.position.pawns[seat]),
            lifts: Rolls::reaching(reach, self.position.stones),
            clears: Rolls::reaching(reach, self.position.stones & *route),
            gets_home: Rolls::reaching(reach, self.geography.exits),
        }
    }

    /// `contested` is what every rival has on a route too.
    #[inline(always)]
    fn pawn(&self, runner: &Runner, can: Prospects, contested: Bitboard) -> [f32; PAWN_FEATURES] {
        let Outlook { field, route, cost, .. } = runner.outlook;
        let (mut chasers, mut pressure, mut prey, mut neighbours) = (0, 0.0, 0.0, 0);
        for rival in self.runners {
            if rival.seat != runner.seat {
                let closeness = 8.0 / (8.0 + (rival.outlook.cost - cost).abs());
                let chases = !runner.waits & rival.outlook.route.contains(field);
                chasers += usize::from(chases) * usize::from(rival.count);
                pressure += flag(chases) * closeness;
                prey += flag(!rival.waits & route.contains(rival.outlook.field)) * closeness;
                neighbours += usize::from(self.geography.around[field.index()].contains(rival.outlook.field));
            }
        }
        let danger = if runner.waits { 0.0 } else { self.danger(runner.seat, field.into()) };
        let stake = self.stake(runner);
        let bottlenecks = route & self.geography.narrow & !self.position.stones;
        let chokepoints = self.geography.chokepoints[field.index()] & !self.position.stones;
        [
            danger * stake * 3.0,
            danger * 2.0,
            stake,
            flag(runner.waits),
            cost.min(256.0) / 64.0,
            cost.sqrt() / 8.0,
            runner.outlook.steps / 32.0,
            runner.outlook.stones.min(12.0) / 3.0,
            runner.outlook.turns.min(128.0) / 32.0,
            self.geography.lone_turns[field.index()] / 8.0 - 1.0,
            runner.outlook.clear_run.min(16.0) / 12.0,
            runner.outlook.gain.iter().sum::<f32>().clamp(-48.0, 96.0) / 24.0,
            1.0 - can.moves.chance(),
            can.advances.chance(),
            can.lifts.chance() * 2.0,
            can.clears.chance() * 3.0,
            can.gets_home.chance() * 3.0,
            few(chasers),
            pressure,
            prey,
            few(neighbours),
            few(bottlenecks.len()) / 2.0,
            few((bottlenecks & !contested).len()) / 2.0,
            few((route & self.position.stones & !contested).len()),
            few(chokepoints.len()) / 2.0,
            few((chokepoints & !contested).len()) / 2.0,
            few((self.geography.near[field.index()] & self.position.stones).len()),
            few((route & self.position.stones & self.position.stones.neighbours()).len()),
        ]
    }

    /// Writes the features of `seat`, which has a pawn that is not home.
    #[inline(always)]
    pub fn describe(&self, seat: Seat, features: &mut Features) {
        let (mut contested, mut rival_work, mut rival_turns, mut rivals) = (!Bitboard::EMPTY, f32::MAX, f32::MAX, 0.0);
        for rival in self.rivals(seat) {
            contested &= self.sides[rival].routes;
            rival_work = rival_work.min(self.sides[rival].work);
            rival_turns = rival_turns.min(self.sides[rival].turns);
            rivals += 1.0;
        }

        let (pawns, whole) = features.split_at_mut(3 * PAWN_FEATURES);
        let [foremost, hindmost, mean] = pawns.as_chunks_mut().0 else { unreachable!("three pawns were split off") };
        *mean = [0.0; PAWN_FEATURES];
        let (mut can, mut gain, mut around) = (Prospects::default(), [f32::MIN; 6], Bitboard::EMPTY);
        let (mut count, mut at_stake, mut chokepoints) = (0.0, 0.0, Bitboard::EMPTY);
        let left = f32::from(self.rules.pawns()[seat] - self.position.home[seat]);
        for runner in self.runners.iter().filter(|runner| runner.seat == seat) {
            let prospects = self.prospects(runner);
            *hindmost = self.pawn(runner, prospects, contested);
            if count == 0.0 {
                *foremost = *hindmost;
            }
            count += 1.0;
            at_stake += hindmost[0];
            let share = f32::from(runner.count) / left;
            *mean = array::from_fn(|i| mean[i] + share * hindmost[i]);
            can.include(prospects);
            chokepoints |= self.geography.chokepoints[runner.outlook.field.index()];
            around |= self.geography.around[runner.outlook.field.index()];
            for (roll, gain) in gain.iter_mut().enumerate() {
                *gain = gain.max(if prospects.moves.has(roll) { runner.outlook.gain[roll] } else { f32::MIN });
            }
        }

        let Side { reach, routes, work, turns, entry_cost } = &self.sides[seat];
        let mut booty = 0.0;
        for rival in self.runners.iter().filter(|runner| runner.seat != seat && !runner.waits) {
            booty += Rolls::reaching(reach, rival.outlook.field.into()).chance() * self.stake(rival);
        }
        let mut turns_to_wait = 0;
        let mut mover = self.position.to_move;
        while mover != seat {
            (mover, turns_to_wait) = (self.rules.successor(mover), turns_to_wait + 1);
        }
        let moves_now = flag(turns_to_wait == 0);
        let needed = self.rules.goal(seat) - self.position.home[seat];
        let gain: f32 = gain.iter().map(|&gain| if gain == f32::MIN { 0.0 } else { gain.clamp(-8.0, 20.0) }).sum();
        let stones = self.position.stones;
        let rival_lifts = self.danger(seat, stones);
        let rival_ends = self.danger(seat, self.geography.exits);
        let seat_features: [f32; SEAT_FEATURES] = [
            flag(needed == 1),
            flag(needed == 2),
            f32::from(needed) / 4.0,
            flag(left == 1.0),
            left / 4.0,
            f32::from(self.position.waiting[seat]) / 3.0,
            work.min(768.0) / 192.0,
            work.sqrt() / 12.0,
            turns.sqrt() / 8.0,
            ((rival_work - work) / (rival_work + work).sqrt() / 4.0).clamp(-4.0, 4.0),
            ((rival_turns - turns) / (rival_turns + turns).sqrt() / 3.0).clamp(-4.0, 4.0),
            few((*routes & stones).len()),
            few((*routes & stones & !contested).len()),
            moves_now,
            turns_to_wait as f32 / 3.0,
            (rivals - 1.0) / 2.0,
            flag(self.rules.house().contains(HouseRules::FIRST_WINS)),
            flag(self.rules.house().contains(HouseRules::OWN_HITS)),
            1.0 - can.moves.chance(),
            (can.moves.chance() - can.advances.chance()) * 2.0,
            can.hits.chance() * 2.0,
            can.lifts.chance() * 2.0,
            can.clears.chance() * 2.0,
            can.gets_home.chance() * 3.0,
            flag(needed == 1) * moves_now * can.gets_home.chance() * 3.0,
            moves_now * can.lifts.chance() * 2.0,
            gain / 24.0,
            booty * 3.0,
            moves_now * booty * 3.0,
            at_stake,
            self.danger(seat, self.position.pawns[seat]) * 2.0,
            entry_cost.min(256.0) / 64.0,
            few(stones.len()) / 2.0,
            few((stones & around).len()),
            few((stones & self.geography.exits.neighbours()).len()),
            self.geography.openness,
            few((stones & contested & !*routes).len()),
            few((stones & around & !contested).len()),
            rival_lifts * 2.0,
            rival_lifts * (1.0 - moves_now) * 2.0,
            rival_lifts * few((chokepoints & !stones & !contested).len()),
            self.danger(seat, stones & *routes) * 2.0,
            rival_ends * 3.0,
            rival_work.sqrt() / 12.0,
        ];
        whole.copy_from_slice(&seat_features);
    }
}

impl Prospects {
    #[inline(always)]
    fn include(&mut self, other: Prospects) {
        self.moves.0 |= other.moves.0;
        self.advances.0 |= other.advances.0;
        self.hits.0 |= other.hits.0;
        self.lifts.0 |= other.lifts.0;
        self.clears.0 |= other.clears.0;
        self.gets_home.0 |= other.gets_home.0;
    }
}
