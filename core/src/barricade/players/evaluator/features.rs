//! The network's input: a row of features for each pawn and for each seat. No feature identifies a particular field.
//!
//! Each feature is scaled to be about 1 in an ordinary game. After any change to a feature, the weights must be
//! retrained.

use std::ops::Range;

use super::outlook::{OUTLOOK_FEATURES, Outlook, Rolls};
use super::scale::{ONE, Signal, few, flag, per, real, root};
use super::scene::{Rivalry, Scene, Side};
use crate::barricade::rules::{Bitboard, HouseRules, MAX_PAWNS};
use crate::game::Seat;

/// The number of a pawn's features that depend on the other pawns.
const COMPANY_FEATURES: usize = 46;
pub const PAWN_FEATURES: usize = OUTLOOK_FEATURES + COMPANY_FEATURES;
pub const SEAT_FEATURES: usize = 72;
pub const MOST_ROWS: usize = 4 * MAX_PAWNS as usize;

/// The distance used when there is no pawn to measure to.
const FAR: i32 = 48;
/// The number of stones between two pawns that is used when there is no second pawn.
const NO_ONE_STONES: i32 = 4;

/// One seat's features, and the rows of a [`Description`] that hold its pawns.
#[derive(Clone, Copy)]
pub struct SeatDescription {
    first_row: u8,
    end_row: u8,
    /// The row of the second most important pawn: the last one that must get home to win, or the second pawn if only
    /// one is needed.
    pub runner_up: u8,
    pub features: [Signal; SEAT_FEATURES],
}

impl SeatDescription {
    /// Returns the rows of this seat's pawns, foremost first. All its waiting pawns share one row.
    #[inline(always)]
    pub fn rows(&self) -> Range<usize> {
        self.first_row.into()..self.end_row.into()
    }
}

/// The features of one position, as the network takes them.
pub struct Description {
    pawns: [[Signal; PAWN_FEATURES]; MOST_ROWS],
    shares: [Signal; MOST_ROWS],
    seats: [SeatDescription; 4],
    row_count: usize,
    seat_count: usize,
}

/// What a seat's pawns can do with the next roll, and what they risk, accumulated pawn by pawn.
#[derive(Default)]
struct Prospects {
    moves: Rolls,
    /// The rolls that can move a pawn other than the foremost, which can then stay where it is.
    spare_moves: Rolls,
    advances: Rolls,
    /// The rolls that can advance a pawn to a field out of every rival's reach.
    safe_advances: Rolls,
    gain: [i8; 6],
    /// The steps that rivals would lose, summed over every hit that one of the seat's pawns can make.
    booty: i32,
    /// The steps that the seat can expect to lose by being hit, in units of 1/[`ONE`].
    at_stake: i32,
    chokepoints: Bitboard,
}

impl Description {
    pub const EMPTY: Description = Description {
        pawns: [[0; _]; _],
        shares: [0; _],
        seats: [SeatDescription { first_row: 0, end_row: 0, runner_up: 0, features: [0; _] }; _],
        row_count: 0,
        seat_count: 0,
    };

    #[inline(always)]
    pub fn pawns(&self) -> &[[Signal; PAWN_FEATURES]] {
        &self.pawns[..self.row_count]
    }

    /// Returns the weight of each pawn row in the sum over its seat's pawns.
    #[inline(always)]
    pub fn shares(&self) -> &[Signal] {
        &self.shares[..self.row_count]
    }

    /// Returns the descriptions of the seats that take part, in seat order.
    #[inline(always)]
    pub fn seats(&self) -> &[SeatDescription] {
        &self.seats[..self.seat_count]
    }

    /// Overwrites this description with the features of `scene`. The game must not be over.
    #[inline(always)]
    pub fn write(&mut self, scene: &Scene<'_>) {
        let Scene { rules, position, seats, .. } = *scene;
        let left: u8 = seats.iter().map(|&seat| rules.pawns()[seat] - position.home[seat]).sum();
        // A lead matters less in a longer race, roughly by the square root of the race's length.
        let share = real((seats.len() as f32 / f32::from(left)).sqrt() / 2.0);
        (self.row_count, self.seat_count) = (0, seats.len());
        for (&seat, described) in seats.iter().zip(&mut self.seats) {
            let team = &scene.survey.teams[seat];
            let rivalry = Rivalry::of(scene, seat);
            let mut prospects = Prospects { gain: [i8::MIN; 6], ..Prospects::default() };
            let first_row = self.row_count as u8;
            for (rank, runner) in team.runners().iter().enumerate() {
                let (alone, in_company) = self.pawns[self.row_count].split_at_mut(OUTLOOK_FEATURES);
                alone.copy_from_slice(&runner.features);
                in_company.copy_from_slice(&pawn_features(scene, seat, rank, &rivalry, &mut prospects));
                let pawns = if rank < team.on_board { 1 } else { position.waiting[seat] };
                self.shares[self.row_count] = share * Signal::from(pawns);
                self.row_count += 1;
            }
            let end_row = self.row_count as u8;
            let runner_up = (first_row + scene.sides[seat].needed.max(2)).min(end_row) - 1;
            let features = seat_features(scene, seat, &rivalry, &prospects);
            *described = SeatDescription { first_row, end_row, runner_up, features };
        }
    }
}

/// Returns the features of one pawn that depend on the other pawns, and adds its contribution to `prospects`.
#[inline(always)]
fn pawn_features(
    scene: &Scene<'_>,
    seat: Seat,
    rank: usize,
    rivalry: &Rivalry,
    prospects: &mut Prospects,
) -> [Signal; COMPANY_FEATURES] {
    let Scene { rules, position, ref survey, .. } = *scene;
    let team = &survey.teams[seat];
    let runner @ &Outlook { field, ref reach, range, route, gate, cost, .. } = team.runners()[rank];
    let waits = rank >= team.on_board;

    let (mut chasers, mut chaser_gap, mut prey_gap, mut rivals_at_gate, mut booty) = (0, FAR, FAR, 0, 0);
    let (mut spared, mut gate_spared, mut next_shots) = (ONE, ONE, 0);
    // `shields` counts the stones between this pawn and the nearest rival behind it, and `barriers` those between it
    // and the nearest rival ahead.
    let (mut shields, mut barriers) = (NO_ONE_STONES, NO_ONE_STONES);
    let (mut rival_gate_steps, mut best_prey) = (FAR, 0);
    let within_one_roll = reach.iter().fold(Bitboard::EMPTY, |all, &targets| all | targets);
    for rival in scene.rivals(seat) {
        let rivals = &survey.teams[rival];
        for other in rivals.runners() {
            let chases = other.route.contains(field);
            let is_ahead = route.contains(other.field);
            chasers += usize::from(chases);
            chaser_gap = chaser_gap.min(if chases { other.cost - cost } else { FAR });
            prey_gap = prey_gap.min(if is_ahead { cost - other.cost } else { FAR });
            shields = shields.min(if chases { other.stones - runner.stones } else { NO_ONE_STONES });
            barriers = barriers.min(if is_ahead { runner.stones - other.stones } else { NO_ONE_STONES });
            rivals_at_gate += usize::from(other.gate == gate);
            rival_gate_steps = rival_gate_steps.min(if other.gate == gate { other.gate_steps } else { FAR });
            best_prey = best_prey.max(i32::from(range.contains(other.field)) * scene.stake(rival, other));
            booty += i32::from(within_one_roll.contains(other.field)) * scene.stake(rival, other);
        }
        let shots = scene.shots(rival, field);
        spared = spared * (6 - shots) / 6;
        gate_spared = gate_spared * (6 - scene.shots(rival, gate)) / 6;
        next_shots += i32::from(rival == rivalry.next) * shots;
    }
    let friends_at_gate = team.runners().iter().filter(|other| other.gate == gate).count() - 1;

    let (danger, stake) = (ONE - spared, scene.stake(seat, runner));
    let moves = Rolls::reaching(reach, rules.landings(position, seat));
    let advances = Rolls(moves.0 & runner.advances.0);
    let chokepoints = survey.facts.chokepoints[field.index()] & rules.stone_ground() & !position.stones;
    let bottlenecks = route & survey.facts.narrow & rules.stone_ground() & !position.stones;
    prospects.moves.0 |= moves.0;
    prospects.spare_moves.0 |= if rank > 0 { moves.0 } else { 0 };
    prospects.advances.0 |= advances.0;
    for roll in 0..6 {
        let gain = if moves.0 >> roll & 1 != 0 { runner.gain[roll] } else { i8::MIN };
        prospects.gain[roll] = prospects.gain[roll].max(gain);
    }
    prospects.booty += booty;
    prospects.at_stake += danger * stake;
    prospects.chokepoints |= chokepoints;
    prospects.safe_advances.0 |= advances.0 & Rolls::reaching(reach, runner.progress & !rivalry.targets).0;

    let (leader, their_entry) = (survey.teams[rivalry.leader].runners()[0], survey.teams[rivalry.leader].entry);
    let in_the_way = route & position.stones;
    [
        flag(waits),
        per(if waits { position.waiting[seat].into() } else { 0 }, 4),
        per(rank as i32, 3),
        flag(position.to_move == seat),
        per(cost - team.runners()[0].cost, 48),
        per(cost - survey.teams[rivalry.leader].runners()[0].cost, 48),
        per(stake, 64),
        per((team.entry.stones - runner.stones).clamp(-2, 6), 3),
        (3 * danger) as Signal,
        per(danger * stake / 16, ONE),
        per(next_shots, 2),
        per(scene.shots(seat, field), 2),
        flag(rivalry.range.contains(field)),
        few((range & rivalry.pawns).len()),
        few((range & position.pawns[seat]).len()),
        few((survey.facts.near[field.index()] & rivalry.pawns).len()),
        few(chasers),
        per(FAR - chaser_gap, 32),
        per(FAR - prey_gap, 32),
        per(booty, 64),
        few(rivals_at_gate),
        few(friends_at_gate),
        per(scene.shots(seat, gate), 2),
        (3 * (ONE - gate_spared)) as Signal,
        per(6 - moves.count(), 4),
        per(advances.count(), 4),
        few((bottlenecks & !rivalry.contested).len()) / 2,
        few((chokepoints & !rivalry.leading_route).len()) / 2,
        few((in_the_way & !rivalry.contested).len()),
        few((in_the_way & !rivalry.leading_route).len()),
        per(NO_ONE_STONES - shields, 2),
        per(NO_ONE_STONES - barriers, 2),
        per(16 - rival_gate_steps.min(16), 8),
        per(best_prey, 64),
        few((runner.progress & rivalry.targets).len()),
        few((runner.progress & rivalry.range).len()),
        flag(their_entry.route.contains(field)),
        flag(their_entry.range.contains(field)),
        flag(rivalry.leading_route.contains(field)),
        per((runner.steps - leader.steps).clamp(-12, 12), 8),
        few((route & rivalry.pawns).len()),
        few((route & position.pawns[seat]).len()),
        few((in_the_way & rivalry.targets).len()),
        few((in_the_way & scene.sides[seat].targets).len()),
        few((within_one_roll & position.stones & rivalry.leading_route).len()),
        few((range.neighbours() & position.stones & !rivalry.contested).len()),
    ]
}

#[inline(always)]
fn seat_features(scene: &Scene<'_>, seat: Seat, rivalry: &Rivalry, can: &Prospects) -> [Signal; SEAT_FEATURES] {
    let Scene { rules, position, ref survey, .. } = *scene;
    let &Side { ref reach, targets, range, routes, work, time, needed, stones: in_the_way } = &scene.sides[seat];
    let (team, rival) = (&survey.teams[seat], &scene.sides[rivalry.leader]);
    let (foremost, their_foremost) = (team.runners()[0], survey.teams[rivalry.leader].runners()[0]);
    let (stones, exits) = (position.stones, survey.facts.exits);

    let mut turns_to_wait = 0;
    let mut mover = position.to_move;
    while mover != seat {
        (mover, turns_to_wait) = (rules.successor(mover), turns_to_wait + 1);
    }
    let moves_now = i32::from(turns_to_wait == 0);
    let left = i32::from(rules.pawns()[seat] - position.home[seat]);
    let lead = |own: i32, theirs: i32, unit: f32| real((theirs - own) as f32 / ((theirs + own) as f32).sqrt() / unit);
    let rivals_work = scene.rivals(seat).map(|rival| scene.sides[rival].work).sum::<i32>();
    let rival_count = scene.seats.len() as i32 - 1;
    let gain = can.gain.iter().map(|&gain| if gain == i8::MIN { 0 } else { i32::from(gain) }).sum();
    let lifts = Rolls::reaching(reach, stones).count();
    let gets_home = Rolls::reaching(reach, exits).count();
    let rival_lifts = scene.danger(seat, stones);
    let at_hand = range.neighbours() & stones;
    let their_team = survey.teams[rivalry.leader].runners();
    let their_second = their_team[1.min(their_team.len() - 1)];
    let useful = rivalry.pawns | stones & routes | exits;
    let idle_stones = stones & !routes & !rival.routes;
    let setbacks = can.gain.iter().map(|&gain| if gain == i8::MIN { 0 } else { i32::from(gain.min(0)) }).sum();
    let open_to_blocks = few((can.chokepoints & !rivalry.contested).len());
    [
        flag(needed == 1),
        flag(needed == 2),
        per(needed.into(), 4),
        flag(left == 1),
        per(left, 4),
        per(position.waiting[seat].into(), 3),
        per(work, 256),
        root(work, 12.0),
        root(time, 24.0),
        root(in_the_way, 3.0),
        lead(work, rival.work, 4.0),
        lead(time, rival.time, 8.0),
        lead(work, rivals_work / rival_count, 4.0),
        per(i32::from(rival.needed) - i32::from(needed), 2),
        flag(rival.needed == 1),
        root(rival.work, 12.0),
        root(their_foremost.cost, 8.0),
        per(their_foremost.stones, 3),
        root(foremost.cost, 8.0),
        per(foremost.stones, 3),
        per(team.entry.cost, 96),
        per(team.entry.stones, 4),
        per(moves_now, 1),
        per(turns_to_wait, 3),
        per(rival_count - 1, 2),
        flag(rules.house().contains(HouseRules::OWN_HITS)),
        flag(rules.house().contains(HouseRules::SAFE_START)),
        per(survey.facts.narrow.len() as i32, 96),
        per((survey.facts.plain & !survey.facts.narrow).len() as i32, 128),
        per(6 - can.moves.count(), 4),
        per(6 - can.spare_moves.count(), 4),
        per(can.moves.count() - can.advances.count(), 3),
        per(gain, 32),
        per(Rolls::reaching(reach, rivalry.pawns).count(), 2),
        per(can.booty, 96),
        per(moves_now * can.booty, 96),
        per(can.at_stake / 24, ONE),
        per(lifts, 2),
        per(moves_now * lifts, 2),
        per(Rolls::reaching(reach, stones & routes).count(), 2),
        per(Rolls::reaching(reach, stones & foremost.route).count(), 2),
        per(Rolls::reaching(reach, stones & !rivalry.leading_route).count(), 2),
        per(gets_home, 2),
        per(i32::from(needed == 1) * moves_now * gets_home, 1),
        few(stones.len()) / 2,
        few((stones & routes).len()),
        few((stones & routes & !rivalry.contested).len()),
        few((stones & rivalry.contested & !routes).len()),
        few(at_hand.len()),
        few((at_hand & !rivalry.leading_route).len()),
        few((at_hand & !rivalry.range.neighbours()).len()),
        few((stones & survey.facts.home_stretch).len()),
        (2 * rival_lifts) as Signal,
        per(rival_lifts * i32::from(open_to_blocks) / ONE, ONE),
        (2 * scene.danger(seat, stones & routes)) as Signal,
        (3 * scene.danger(seat, exits)) as Signal,
        per((rival.work - work).clamp(-24, 24), 12),
        per((rival.time - time).clamp(-128, 128), 64),
        per((rival.stones - in_the_way).clamp(-4, 4), 2),
        per(can.safe_advances.count(), 4),
        per(setbacks, 12),
        per(Rolls::reaching(reach, useful).count(), 3),
        per(Rolls::reaching(reach, their_foremost.field.into()).count(), 1),
        per(Rolls::reaching(reach, their_second.field.into()).count(), 1),
        per(Rolls::reaching(reach, idle_stones).count(), 2),
        few(idle_stones.len()),
        few((idle_stones & at_hand).len()),
        few((stones & targets & rivalry.targets).len()),
        few((stones & team.entry.route & !survey.teams[rivalry.leader].entry.route).len()),
        few((team.entry.route & survey.teams[rivalry.leader].entry.route).len() / 4),
        few(stones.len().min(4)),
        root(survey.facts.plain.len() as i32, 8.0),
    ]
}
