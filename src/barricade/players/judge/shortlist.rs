//! Which moves are worth judging. A lifted stone may go to some two hundred fields, and few of them matter.

use super::Judge;
use crate::barricade::rules::{Bitboard, Field, Move, Position};
use crate::game::{Die, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breadth {
    /// Each pawn's few best steps, and the telling fields on each rival's route.
    Narrow,
    /// Every step, and every field on a rival's route or beside a pawn or an exit.
    Wide,
}

impl Judge<'_> {
    /// Replaces `moves` with legal moves, those of one step together. It is left empty only if there is none.
    pub fn shortlist(&mut self, position: &Position, die: Die, breadth: Breadth, moves: &mut Vec<Move>) {
        moves.clear();
        let seat = position.to_move;
        let (origins, landings) = (self.rules.origins(position, seat), self.rules.landings(position, seat));
        let eventful = position.stones | position.all_pawns() | self.rules.board().exits();
        let quiet_steps = if origins.len() > 3 { 2 } else { 4 };
        // Entering leads to the same position whichever start field is used.
        let mut entered = Bitboard::EMPTY;
        for from in origins {
            let mut targets = self.surveyor.reach(from, position.stones)[die.index()] & landings;
            if !position.pawns[seat].contains(from) {
                targets &= !entered;
                entered |= targets;
            }
            if breadth == Breadth::Narrow && targets.len() > quiet_steps {
                targets = targets & eventful | self.nearest_home(position, targets & !eventful, quiet_steps);
            }
            for to in targets {
                let step = Move::step(from, to);
                let free = self.rules.stone_fields(position, step);
                if free.is_empty() {
                    moves.push(step);
                } else {
                    let fields = self.stone_fields(position, step, free, breadth);
                    moves.extend(fields.into_iter().map(|field| step.with_stone(field)));
                }
            }
        }
    }

    /// The fields that the mover's pawns mean to cross once `step` is made.
    pub fn own_routes(&mut self, position: &Position, step: Move) -> Bitboard {
        let lifted = self.rules.after(position, Some(Move { stone: None, ..step }));
        self.surveyor.list_runners(&lifted, &mut self.runners);
        let own = self.runners.iter().filter(|runner| runner.seat == position.to_move);
        own.fold(Bitboard::EMPTY, |all, runner| all | runner.outlook.route)
    }

    fn nearest_home(&mut self, position: &Position, fields: Bitboard, count: usize) -> Bitboard {
        let (_, terrain) = self.surveyor.terrain(position.stones);
        let mut rest = fields;
        for _ in 0..count {
            rest.into_iter().min_by_key(|&field| terrain.cost(field)).inspect(|&field| rest.remove(field));
        }
        fields & !rest
    }

    /// Some of the `free` fields, at least one. None is in the mover's way alone, unless they all are.
    fn stone_fields(&mut self, position: &Position, step: Move, free: Bitboard, breadth: Breadth) -> Bitboard {
        let own_routes = self.own_routes(position, step);
        let stones = position.stones & !Bitboard::from(step.to);
        let own_pawns = position.pawns[position.to_move] & !Bitboard::from(step.from) | step.to.into();
        let (geography, terrain) = self.surveyor.terrain(stones);
        let (mut chosen, mut rival_routes, mut rivals_reach) = (Bitboard::EMPTY, Bitboard::EMPTY, Bitboard::EMPTY);
        let harmless = free & !own_routes;
        let bottlenecks = free & geography.narrow;
        for team in self.runners.chunk_by(|a, b| a.seat == b.seat).filter(|team| team[0].seat != position.to_move) {
            for (rank, runner) in team.iter().enumerate() {
                let route = runner.outlook.route;
                let near = geography.near[runner.outlook.field.index()];
                rival_routes |= route;
                rivals_reach |= near;
                // Of a large team, the two foremost and the hindmost stand for all.
                if rank < 2 || rank == team.len() - 1 {
                    let along = |fields: Bitboard| {
                        let fields = fields & route;
                        terrain.route(runner.outlook.field).filter(move |&field| fields.contains(field))
                    };
                    let telling: [Option<Field>; 6] = [
                        along(free).next(),
                        along(bottlenecks & harmless & !near).next(),
                        along(bottlenecks & stones.neighbours()).next(),
                        along(harmless & own_pawns.neighbours()).next(),
                        along(bottlenecks & harmless).last(),
                        along(free).last(),
                    ];
                    chosen |= telling.into_iter().flatten().collect();
                }
            }
        }
        // Where it hinders nobody: near at hand to be lifted again, or just out of the way.
        let idle = harmless & !rival_routes;
        let spare = (idle & !rivals_reach & geography.near[step.to.index()]).first();
        chosen |= spare.or((idle & !rivals_reach).first()).or(idle.first()).into_iter().collect();
        if breadth == Breadth::Wide {
            chosen |= rival_routes | (position.all_pawns() | own_pawns | geography.exits).neighbours();
        }
        chosen &= harmless | free & rival_routes;
        if chosen.is_empty() { free } else { chosen }
    }
}
