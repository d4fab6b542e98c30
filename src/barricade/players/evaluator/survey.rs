//! How the board looks to each pawn. A search asks the same questions over and over, so the answers are kept.

use super::facts::BoardFacts;
use super::memo::{Memo, slot_of};
use super::outlook::{Outlook, Reach};
use super::routes::Routes;
use super::simd::Instructions;
use crate::barricade::rules::{Bitboard, Board, Field, MAX_PAWNS, Position, walk_ends};
use crate::game::{Die, PerSeat, Seat};

const CHARTS: usize = 512;
const OUTLOOKS: usize = 4096;
/// Every pawn of a full table, and each seat's way in.
const OUTLOOKS_A_POSITION: usize = 4 * (MAX_PAWNS as usize + 1);
const UNKNOWN: u16 = u16::MAX;

/// What is known of one way for the stones to lie.
struct Chart {
    stones: Bitboard,
    routes: Routes,
    /// Where in [`Surveyor::outlooks`] each field's is, and then each seat's for a pawn that waits.
    outlooks: [u16; 256 + 4],
}

/// Everything that is remembered about one board. What was asked before can change how long an answer takes, but
/// never the answer.
pub struct Surveyor {
    pub facts: Box<BoardFacts>,
    /// Each set of stones has one slot, which it takes from whoever had it.
    charts: Box<[Option<Chart>]>,
    outlooks: Vec<Outlook>,
    /// By field and the stones near it, which are all that matter to one move.
    reaches: Memo<(Field, Bitboard), Reach>,
}

/// A seat's pawns that are not home.
#[derive(Clone, Copy)]
pub struct Team<'a> {
    /// Those on the board, the nearest to home first, and then one for all that wait.
    runners: [&'a Outlook; MAX_PAWNS as usize],
    count: usize,
    pub on_board: usize,
    /// The outlook of a pawn that starts afresh, whether or not any does.
    pub entry: &'a Outlook,
}

impl<'a> Team<'a> {
    #[inline(always)]
    pub fn runners(&self) -> &[&'a Outlook] {
        &self.runners[..self.count]
    }
}

/// How the board looks to every pawn of a position.
pub struct Survey<'a> {
    pub facts: &'a BoardFacts,
    pub routes: &'a Routes,
    /// A seat that does not play has no runners.
    pub teams: PerSeat<Team<'a>>,
}

impl Surveyor {
    pub fn new(board: &Board) -> Surveyor {
        Surveyor {
            facts: Box::new(BoardFacts::new(board)),
            charts: (0..CHARTS).map(|_| None).collect(),
            outlooks: Vec::with_capacity(OUTLOOKS),
            reaches: Memo::new(2048),
        }
    }

    /// `seats` are those that play.
    #[inline(always)]
    pub fn survey(&mut self, position: &Position, seats: &[Seat], instructions: Instructions) -> Survey<'_> {
        let Surveyor { facts, charts, outlooks, reaches } = self;
        if outlooks.len() + OUTLOOKS_A_POSITION > OUTLOOKS {
            outlooks.clear();
            charts.iter_mut().flatten().for_each(|chart| chart.outlooks.fill(UNKNOWN));
        }
        let chart = chart(charts, facts, position.stones);
        // Sorting by cost and then by field, with the place of the outlook carried along in the lowest bits.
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
                // Counting takes no branch that the processor could guess wrong.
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
