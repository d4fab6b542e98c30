//! Looks up the [`Outlook`] of every pawn in a position. A search needs the same ones repeatedly, so they are cached.

use super::facts::BoardFacts;
use super::memo::{Memo, slot_of};
use super::outlook::{Outlook, Reach};
use super::routes::Routes;
use super::simd::Instructions;
use crate::barricade::rules::{Bitboard, Board, Field, MAX_PAWNS, Position, walk_ends};
use crate::game::{Die, PerSeat, Seat};

const CHARTS: usize = 512;
const OUTLOOKS: usize = 4096;
/// The most outlooks that one position needs: one for each pawn, and one for each seat's start fields.
const OUTLOOKS_A_POSITION: usize = 4 * (MAX_PAWNS as usize + 1);
const UNKNOWN: u16 = u16::MAX;

/// The cached routes and outlooks for one placement of the stones.
struct Chart {
    stones: Bitboard,
    routes: Routes,
    /// Indices into [`BoardCache::outlooks`], or [`UNKNOWN`]: one per field, then one per seat's waiting pawns.
    outlooks: [u16; 256 + 4],
}

/// The evaluator's caches for one board. Earlier lookups affect only speed, never results.
pub struct BoardCache {
    pub facts: Box<BoardFacts>,
    /// A direct-mapped cache, keyed by the placement of the stones.
    charts: Box<[Option<Chart>]>,
    outlooks: Vec<Outlook>,
    /// Cached moves, keyed by a field and the stones within one roll of it. No other stone affects a single move.
    reaches: Memo<(Field, Bitboard), Reach>,
}

/// A seat's pawns that are not home.
#[derive(Clone, Copy)]
pub struct Team<'a> {
    /// The outlooks of the pawns on the board, nearest to home first, and then one shared by all waiting pawns.
    runners: [&'a Outlook; MAX_PAWNS as usize],
    count: usize,
    pub on_board: usize,
    /// The outlook from the seat's start fields, even if no pawn is waiting.
    pub entry: &'a Outlook,
}

impl<'a> Team<'a> {
    #[inline(always)]
    pub fn runners(&self) -> &[&'a Outlook] {
        &self.runners[..self.count]
    }
}

/// The outlooks of all the pawns in one position.
pub struct Survey<'a> {
    pub facts: &'a BoardFacts,
    pub routes: &'a Routes,
    /// Each seat's pawns. A seat that does not take part has none.
    pub teams: PerSeat<Team<'a>>,
}

impl BoardCache {
    pub fn new(board: &Board) -> BoardCache {
        BoardCache {
            facts: Box::new(BoardFacts::new(board)),
            charts: (0..CHARTS).map(|_| None).collect(),
            outlooks: Vec::with_capacity(OUTLOOKS),
            reaches: Memo::new(2048),
        }
    }

    /// Returns the outlooks of the pawns in `position`, computing any that are not cached. `seats` are the seats that
    /// take part.
    #[inline(always)]
    pub fn survey(&mut self, position: &Position, seats: &[Seat], instructions: Instructions) -> Survey<'_> {
        let BoardCache { facts, charts, outlooks, reaches } = self;
        if outlooks.len() + OUTLOOKS_A_POSITION > OUTLOOKS {
            outlooks.clear();
            charts.iter_mut().flatten().for_each(|chart| chart.outlooks.fill(UNKNOWN));
        }
        let chart = chart(charts, facts, position.stones);
        // Each key sorts by cost and then by field, and carries the outlook's index in its lowest 16 bits.
        let mut keys = PerSeat([[u64::MAX; MAX_PAWNS as usize]; 4]);
        for &seat in seats {
            for (key, field) in keys[seat].iter_mut().zip(position.pawns[seat]) {
                if chart.outlooks[field.index()] == UNKNOWN {
                    chart.outlooks[field.index()] = outlooks.len() as u16;
                    add_outlook(outlooks, field.into(), chart, facts, reaches, instructions);
                }
                let (cost, place) = (chart.routes.cost(field), chart.outlooks[field.index()]);
                *key = u64::from(cost) << 24 | (field.index() as u64) << 16 | u64::from(place);
            }
            if chart.outlooks[256 + seat.index()] == UNKNOWN {
                chart.outlooks[256 + seat.index()] = outlooks.len() as u16;
                add_outlook(outlooks, facts.starts[seat], chart, facts, reaches, instructions);
            }
        }
        let nobody = Team { runners: [&outlooks[0]; MAX_PAWNS as usize], count: 0, on_board: 0, entry: &outlooks[0] };
        let mut teams = PerSeat([nobody; 4]);
        for &seat in seats {
            let (team, on_board) = (&mut teams[seat], position.pawns[seat].len());
            let entry = &outlooks[usize::from(chart.outlooks[256 + seat.index()])];
            let count = on_board + usize::from(position.waiting[seat] > 0);
            *team = Team { runners: [entry; MAX_PAWNS as usize], count, on_board, entry };
            for &key in &keys[seat][..on_board] {
                // Counting the smaller keys sorts the pawns without a branch that could be mispredicted.
                let rank = keys[seat].iter().filter(|&&other| other < key).count();
                team.runners[rank] = &outlooks[usize::from(key as u16)];
            }
        }
        Survey { facts, routes: &chart.routes, teams }
    }
}

#[inline(always)]
fn chart<'a>(charts: &'a mut [Option<Chart>], facts: &BoardFacts, stones: Bitboard) -> &'a mut Chart {
    let slot = &mut charts[slot_of(&stones, charts.len())];
    if slot.as_ref().is_some_and(|chart| chart.stones != stones) {
        *slot = None;
    }
    slot.get_or_insert_with(|| Chart { stones, routes: Routes::new(facts, stones), outlooks: [UNKNOWN; 256 + 4] })
}

#[inline(never)]
fn add_outlook(
    outlooks: &mut Vec<Outlook>,
    origins: Bitboard,
    chart: &Chart,
    facts: &BoardFacts,
    reaches: &mut Memo<(Field, Bitboard), Reach>,
    instructions: Instructions,
) {
    instructions.run(
        #[inline(always)]
        || {
            let mut all = [Bitboard::EMPTY; 6];
            for origin in origins {
                for (all, &one) in all.iter_mut().zip(reach(reaches, facts, origin, chart.stones)) {
                    *all |= one;
                }
            }
            outlooks.push(Outlook::new(origins, all, facts, &chart.routes, chart.stones));
        },
    );
}

#[inline(always)]
fn reach<'a>(
    reaches: &'a mut Memo<(Field, Bitboard), Reach>,
    facts: &BoardFacts,
    from: Field,
    stones: Bitboard,
) -> &'a Reach {
    reaches.get((from, stones & facts.near[from.index()]), || {
        walk_ends(from, facts.open & !stones, Die::ALL[5]).map(|ends| ends & (facts.plain | facts.exits))
    })
}
