//! How the board looks to each pawn. A search asks the same questions over and over, so the answers are kept.

use super::geography::Geography;
use super::memo::Memo;
use super::terrain::Terrain;
use crate::barricade::rules::{Bitboard, Board, Field, Position, walk_ends};
use crate::game::{Die, Seat};

/// Where a pawn is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    On(Field),
    Waiting(Seat),
}

/// What lies before a pawn. It depends on the stones, but not on other pawns.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// Where it stands, or the best start field if it waits.
    pub field: Field,
    /// Where each roll can take it.
    pub reach: [Bitboard; 6],
    /// Its cheapest way home.
    pub route: Bitboard,
    /// The steps and tolls of that route.
    pub cost: f32,
    /// By how much each roll can lower the cost. It is negative for a roll that only leads away.
    pub gain: [f32; 6],
    pub steps: f32,
    pub stones: f32,
    /// The steps to the route's first stone, or to its end.
    pub clear_run: f32,
    /// About how many turns the route takes a pawn that can afford to wait for the right roll.
    pub turns: f32,
}

/// A pawn on the board, or all those of a seat that wait.
#[derive(Clone, Copy)]
pub struct Runner {
    pub seat: Seat,
    pub waits: bool,
    pub count: u8,
    pub outlook: Outlook,
}

/// Everything that is remembered about one board.
pub struct Surveyor {
    pub geography: Box<Geography>,
    terrains: Memo<Bitboard, Terrain>,
    /// By field and the stones near it, which are all that matter to one move.
    reaches: Memo<(Field, Bitboard), [Bitboard; 6]>,
    outlooks: Memo<(Place, Bitboard), Outlook>,
}

impl Surveyor {
    pub fn new(board: &Board) -> Surveyor {
        Surveyor {
            geography: Box::new(Geography::new(board)),
            terrains: Memo::new(256),
            reaches: Memo::new(1024),
            outlooks: Memo::new(2048),
        }
    }

    pub fn terrain(&mut self, stones: Bitboard) -> (&Geography, &Terrain) {
        (&self.geography, self.terrains.get(stones, || Terrain::new(&self.geography, stones)))
    }

    /// Where each roll takes a pawn on `from`, if no pawn were in the way.
    pub fn reach(&mut self, from: Field, stones: Bitboard) -> &[Bitboard; 6] {
        reach(&mut self.reaches, &self.geography, from, stones)
    }

    /// The cost for a pawn of `seat` that starts afresh.
    #[inline(always)]
    pub fn entry_cost(&mut self, seat: Seat, stones: Bitboard) -> f32 {
        let (geography, terrain) = self.terrain(stones);
        geography.starts[seat].into_iter().map(|start| terrain.cost(start)).min().unwrap_or(0).into()
    }

    /// Lists every pawn that is not home: seat by seat, and within a seat the nearest to home first.
    #[inline(always)]
    pub fn list_runners(&mut self, position: &Position, runners: &mut Vec<Runner>) {
        runners.clear();
        for seat in Seat::ALL {
            let first = runners.len();
            for field in position.pawns[seat] {
                let outlook = *self.outlook(Place::On(field), position.stones);
                runners.push(Runner { seat, waits: false, count: 1, outlook });
            }
            if position.waiting[seat] > 0 {
                let outlook = *self.outlook(Place::Waiting(seat), position.stones);
                runners.push(Runner { seat, waits: true, count: position.waiting[seat], outlook });
            }
            runners[first..].sort_unstable_by_key(|runner| (runner.outlook.cost as u16, runner.outlook.field));
        }
    }

    #[inline(always)]
    fn outlook(&mut self, place: Place, stones: Bitboard) -> &Outlook {
        let Surveyor { geography, terrains, reaches, outlooks } = self;
        outlooks.get((place, stones), || {
            let terrain = terrains.get(stones, || Terrain::new(geography, stones));
            let origins = match place {
                Place::On(field) => field.into(),
                Place::Waiting(seat) => geography.starts[seat],
            };
            let mut all = [Bitboard::EMPTY; 6];
            for origin in origins {
                all.iter_mut().zip(reach(reaches, geography, origin, stones)).for_each(|(all, &one)| *all |= one);
            }
            let field = origins.into_iter().min_by_key(|&origin| terrain.cost(origin));
            Outlook::new(field.expect("a seat that plays has a start field"), all, terrain, stones)
        })
    }
}

fn reach<'a>(
    reaches: &'a mut Memo<(Field, Bitboard), [Bitboard; 6]>,
    geography: &Geography,
    from: Field,
    stones: Bitboard,
) -> &'a [Bitboard; 6] {
    reaches.get((from, stones & geography.near[from.index()]), || {
        walk_ends(from, geography.open & !stones, Die::ALL[5]).map(|ends| ends & (geography.plain | geography.exits))
    })
}

impl Outlook {
    fn new(field: Field, reach: [Bitboard; 6], terrain: &Terrain, stones: Bitboard) -> Outlook {
        let cost = f32::from(terrain.cost(field));
        let cheapest = |targets: Bitboard| targets.into_iter().map(|to| terrain.cost(to)).min();
        let gain = reach.map(|targets| cheapest(targets).map_or(0.0, |after| cost - f32::from(after)));
        // An exact landing takes six turns from anywhere within one roll, and getting that near 3.5 steps a turn.
        let turns_for = |run: u16| 6.0 + f32::from(run.saturating_sub(5)) / 3.5;
        let (mut route, mut steps, mut met, mut run, mut clear_run, mut turns) = (Bitboard::EMPTY, 0, 0, 0, None, 0.0);
        for next in terrain.route(field) {
            route.insert(next);
            steps += 1u16;
            run += 1;
            if stones.contains(next) {
                met += 1u16;
                clear_run.get_or_insert(run);
                turns += turns_for(std::mem::take(&mut run));
            }
        }
        let clear_run = clear_run.unwrap_or(run).into();
        turns += turns_for(run);
        Outlook { field, reach, route, cost, gain, steps: steps.into(), stones: met.into(), clear_run, turns }
    }
}
