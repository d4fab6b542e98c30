//! The move rankers, which pick the moves that deserve an evaluation. Ranking a move is far cheaper than evaluating it.
//!
//! One tiny network ranks the pawn moves of a roll, and another the fields for a lifted stone. Both are trained on the
//! evaluator's results.

use super::layer::{Layer, WEIGHT_ONE};
use super::outlook::Outlook;
use super::scale::{ONE, Signal, few, flag, per, root};
use super::scene::{Rivalry, Scene};
use super::simd::Instructions;
use crate::barricade::rules::{Bitboard, Field, Move};
use crate::game::{Die, Seat};

/// The number of a ranker's input features.
pub const MOVE_FEATURES: usize = 44;
/// The number of a ranker's hidden units.
pub const RANKER_UNITS: usize = 32;

/// A ranker's input features for one move.
pub type MoveFeatures = [Signal; MOVE_FEATURES];

/// A network with one hidden layer that scores moves.
pub struct Ranker {
    notice: Layer<MOVE_FEATURES, RANKER_UNITS>,
    conclude: [i16; RANKER_UNITS],
}

/// The moves to be ranked against each other, with their features.
#[derive(Default)]
pub struct Candidates {
    pub moves: Vec<Move>,
    pub features: Vec<MoveFeatures>,
    /// Each move's log-odds of being the best.
    scores: Vec<f32>,
}

impl Ranker {
    /// Reads a ranker from the front of `numbers`. The output layer's bias is skipped, since it affects no ranking.
    pub fn take(numbers: &mut &[i16]) -> Option<Ranker> {
        Some(Ranker { notice: Layer::take(numbers)?, conclude: *numbers.split_off(..RANKER_UNITS + 1)?.first_chunk()? })
    }

    /// Appends up to `most` of the `candidates` to `into`, best first. Moves that score more than `margin` below the
    /// best are left out.
    #[inline(always)]
    pub fn pick(
        &self,
        candidates: &mut Candidates,
        most: usize,
        margin: f32,
        with: Instructions,
        into: &mut Vec<Move>,
    ) {
        let Candidates { moves, features, scores } = candidates;
        if moves.len() < 2 {
            return into.extend_from_slice(moves);
        }
        scores.clear();
        let mut hidden = [[0; RANKER_UNITS]; 16];
        for features in features.chunks(hidden.len()) {
            self.notice.apply(features, &mut hidden, 0, with);
            for hidden in &hidden[..features.len()] {
                let products = hidden.iter().zip(&self.conclude).map(|(&a, &b)| i32::from(a) * i32::from(b));
                scores.push(products.fold(0, i32::wrapping_add) as f32 * (1.0 / (ONE * WEIGHT_ONE) as f32));
            }
        }
        let mut bar = f32::MIN;
        for _ in 0..most {
            let best = (1..scores.len()).fold(0, |best, nth| if scores[nth] > scores[best] { nth } else { best });
            if scores[best] <= bar {
                break;
            }
            bar = bar.max(scores[best] - margin);
            scores[best] = f32::MIN;
            into.push(moves[best]);
        }
    }
}

impl Candidates {
    /// Replaces the candidates with every pawn move for this roll, without stone placements.
    #[inline(always)]
    pub fn list_steps(&mut self, scene: &Scene<'_>, die: Die) {
        let Scene { rules, position, ref survey, .. } = *scene;
        let seat = position.to_move;
        let (team, landings) = (&survey.teams[seat], rules.landings(position, seat));
        let rivalry = Rivalry::of(scene, seat);
        self.moves.clear();
        self.features.clear();
        for (rank, runner) in team.runners().iter().enumerate() {
            let starts = survey.facts.starts[seat];
            for to in runner.reach[die.index()] & landings {
                // A waiting pawn's move leads to the same position from any start field, so only one is listed.
                let from = match rank < team.on_board || starts.len() == 1 {
                    true => Some(runner.field),
                    false => starts.into_iter().find(|&start| rules.targets(position, start, die).contains(to)),
                };
                self.moves.push(Move::step(from.expect("some start field leads there"), to));
                self.features.push(step_features(scene, &rivalry, rank, to));
            }
        }
    }

    /// Replaces the candidates with the stone placements for `step`, of which there is at least one.
    ///
    /// `scene` is the position after the step, with the stone lifted by `seat`. `free` holds the fields where the stone
    /// may go. If there are more than `most` of them, only those that might matter are listed.
    #[inline(always)]
    pub fn list_fields(&mut self, scene: &Scene<'_>, seat: Seat, step: Move, free: Bitboard, most: usize) {
        let Scene { position, ref survey, .. } = *scene;
        let facts = survey.facts;
        let rivalry = Rivalry::of(scene, seat);
        let (own, leaders) = (survey.teams[seat].runners(), survey.teams[rivalry.leader].runners());
        // Only the pawns needed to win count: a stone in the way of the seat's other pawns does no harm.
        let needed = usize::from(scene.sides[seat].needed).clamp(1, own.len());
        let own_routes = own[..needed].iter().fold(Bitboard::EMPTY, |all, runner| all | runner.route);
        let [mut rival_routes, mut foremost_routes, mut rival_ways, mut entry_routes] = [Bitboard::EMPTY; 4];
        for rival in scene.rivals(seat) {
            let foremost = survey.teams[rival].runners()[0];
            rival_routes |= scene.sides[rival].routes;
            entry_routes |= survey.teams[rival].entry.route;
            foremost_routes |= foremost.route;
            rival_ways |= facts.ways[foremost.field.index()];
        }
        let (leader, second, last) = (leaders[0], leaders[1.min(leaders.len() - 1)], leaders[leaders.len() - 1]);
        let beside_exit = facts.exits.neighbours();

        let harmless = free & !own_routes;
        let mut fields = rival_routes | rival_ways & facts.narrow | position.all_pawns().neighbours() | beside_exit;
        // Add up to two fields that block nobody: one close enough to lift the stone again, and one out of the way.
        let idle = harmless & !rival_routes;
        fields.extend((idle & !rivalry.range & scene.sides[seat].range).first());
        fields.extend((idle & !rivalry.range).first().or(idle.first()));
        fields |= entry_routes & facts.narrow;
        fields &= harmless | free & (rival_routes | rival_ways);
        if fields.is_empty() || free.len() <= most {
            fields = free;
        }

        let own_entry = survey.teams[seat].entry;
        let marks = [
            leader.route,
            leader.range,
            facts.near[leader.field.index()],
            facts.chokepoints[leader.field.index()],
            Bitboard::from(leader.field).neighbours(),
            second.route,
            last.route,
            facts.chokepoints[last.field.index()],
            foremost_routes,
            rival_ways,
            rivalry.contested,
            rivalry.range,
            rivalry.pawns.neighbours(),
            own[0].route,
            own[0].range,
            facts.chokepoints[own[0].field.index()],
            Bitboard::from(own[0].field).neighbours(),
            own_routes,
            scene.sides[seat].range,
            facts.narrow,
            position.stones.neighbours(),
            beside_exit,
            entry_routes,
            survey.teams[rivalry.leader].entry.range,
            facts.chokepoints[survey.teams[rivalry.leader].entry.field.index()],
            rival_routes,
            own_entry.route,
            own_entry.range,
            own[1.min(own.len() - 1)].route,
            facts.near[own[0].field.index()],
            position.pawns[seat].neighbours(),
            facts.near[leader.gate.index()],
            facts.home_stretch,
            rivalry.range.neighbours(),
        ];
        self.moves.clear();
        self.features.clear();
        for field in fields {
            let cost = i32::from(survey.routes.cost(field));
            let stopped = |runners: &[&Outlook]| runners.iter().filter(|runner| runner.route.contains(field)).count();
            let mut features = [0; MOVE_FEATURES];
            let (flags, rest) = features.split_at_mut(marks.len());
            for (feature, mark) in flags.iter_mut().zip(&marks) {
                *feature = flag(mark.contains(field));
            }
            rest.copy_from_slice(&[
                root(facts.distance[field.index()].into(), 4.0),
                per((leader.cost - cost).clamp(-32, 64), 32),
                per((own[0].cost - cost).clamp(-32, 64), 32),
                per((leader.cost - own[0].cost).clamp(-64, 64), 32),
                few(stopped(leaders)),
                few(stopped(own)),
                per(scene.shots(seat, field), 2),
                per(scene.shots(rivalry.leader, field), 2),
                few((facts.near[field.index()] & position.stones).len()),
                few(needed),
            ]);
            self.moves.push(step.with_stone(field));
            self.features.push(features);
        }
    }
}

#[inline(always)]
fn step_features(scene: &Scene<'_>, rivalry: &Rivalry, rank: usize, to: Field) -> MoveFeatures {
    let Scene { position, ref survey, .. } = *scene;
    let seat = position.to_move;
    let team = &survey.teams[seat];
    let (runner, foremost) = (team.runners()[rank], team.runners()[0]);
    let (cost, near) = (i32::from(survey.routes.cost(to)), survey.facts.near[to.index()]);
    let shots = |field| scene.rivals(seat).map(|rival| scene.shots(rival, field)).sum::<i32>();
    let (shots_before, shots_after) = (shots(runner.field), shots(to));
    let lifts = position.stones.contains(to);
    let victim = position.pawn_at(to);
    let harm = victim.map_or(0, |victim| survey.teams[victim].entry.cost - cost);
    let near_before = survey.facts.near[runner.field.index()];
    let other_stones = position.stones & !Bitboard::from(to);
    [
        flag(rank == 0),
        flag(rank == 1),
        flag(rank + 1 == team.runners().len()),
        flag(rank >= team.on_board),
        per((runner.cost - foremost.cost).min(96), 48),
        per((survey.teams[rivalry.leader].runners()[0].cost - foremost.cost).clamp(-64, 64), 32),
        root(cost, 8.0),
        few(scene.sides[seat].needed.into()),
        per((runner.cost - cost).clamp(-16, 24), 6),
        per((foremost.cost - cost).clamp(0, 24), 6),
        flag(runner.route.contains(to)),
        flag(survey.facts.exits.contains(to)),
        flag(lifts),
        flag(lifts && foremost.route.contains(to)),
        flag(rivalry.leading_route.contains(to)),
        flag(victim == Some(seat)),
        flag(victim.is_some_and(|victim| survey.teams[victim].runners()[0].field == to)),
        per(harm, 48),
        per(shots_before, 2),
        per(shots_after, 2),
        per(shots_before * scene.stake(seat, runner), 64),
        per(shots_after * (team.entry.cost - cost), 64),
        per(scene.shots(seat, to), 2),
        flag(near_before.contains(runner.gate)),
        flag(near.contains(runner.gate)),
        flag(near.contains(foremost.gate)),
        few((near_before & position.stones).len()),
        few((near & other_stones).len()),
        few((near_before & rivalry.pawns).len()),
        few((near & rivalry.pawns).len()),
        flag(survey.facts.home_stretch.contains(to)),
        flag(rivalry.range.contains(to)),
        flag(rivalry.range.contains(runner.field)),
        flag(runner.progress.contains(to)),
        flag(lifts && team.entry.route.contains(to)),
        flag(lifts && rivalry.targets.contains(to)),
        flag(!(Bitboard::from(to).neighbours() & other_stones).is_empty()),
        flag(survey.teams[rivalry.leader].entry.route.contains(to)),
        flag(runner.gate == foremost.gate),
        flag(victim.is_some()),
        few((runner.route & near & rivalry.pawns).len()),
        few((runner.route & near & other_stones).len()),
        few((near & position.pawns[seat]).len()),
        per(runner.stones.min(8), 4),
    ]
}
