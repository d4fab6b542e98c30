//! Precomputed facts about a board that do not depend on its stones or pawns.

use std::array;

use crate::barricade::rules::{Bitboard, Board, Field, Heading, walk_ends};
use crate::game::{Die, PerSeat};

/// The most extra steps that a detour round a stone may take. If it takes more, the field is a chokepoint.
const SHORT_DETOUR: usize = 4;

/// Lookup tables for one board. The arrays are indexed by [`Field::index`].
pub struct BoardFacts {
    pub open: Bitboard,
    pub plain: Bitboard,
    pub exits: Bitboard,
    pub starts: PerSeat<Bitboard>,
    /// The fields that are not part of any open 2×2 block, so that a pawn cannot simply sidestep a stone there.
    pub narrow: Bitboard,
    /// The fields within one roll of an exit.
    pub home_stretch: Bitboard,
    /// Each field's open neighbours, and how many there are.
    neighbours: [([Field; 4], u8); 256],
    /// The fields within one roll of each field.
    pub near: [Bitboard; 256],
    /// The number of steps from each field to the nearest exit.
    pub distance: [u8; 256],
    /// For each field, the fields on any of its shortest paths to an exit.
    pub ways: [Bitboard; 256],
    /// For each field, the fields where a single stone would force a pawn from there to lift it or take a long detour.
    pub chokepoints: [Bitboard; 256],
    /// The expected number of turns for a lone pawn to get home from each field, given that it must move if it can and
    /// must land on an exit exactly.
    pub lone_turns: [f32; 256],
}

impl BoardFacts {
    pub fn new(board: &Board) -> BoardFacts {
        let (open, plain) = (board.open(), board.plain());
        let pairs = open & open.shifted(Heading::Left);
        let corners = pairs & pairs.shifted(Heading::Up);
        let tops = corners | corners.shifted(Heading::Right);
        let narrow = plain & !(tops | tops.shifted(Heading::Down));
        let field = |index: usize| Field::from_index(index as u8);
        let neighbours = array::from_fn(|index| {
            let mut list = ([field(index); 4], 0);
            for neighbour in field(index).neighbours().filter(|&neighbour| open.contains(neighbour)) {
                list.0[usize::from(list.1)] = neighbour;
                list.1 += 1;
            }
            list
        });
        let (mut distance, mut ways) = ([0; 256], [Bitboard::EMPTY; 256]);
        let mut nearer = Bitboard::EMPTY;
        for (steps, ring) in (0..=u8::MAX).zip(board.exits().ripples(open)) {
            for field in ring {
                distance[field.index()] = steps;
                for next in Bitboard::from(field).neighbours() & nearer {
                    ways[field.index()] |= ways[next.index()] | next.into();
                }
            }
            nearer = ring;
        }
        BoardFacts {
            open,
            plain,
            exits: board.exits(),
            starts: PerSeat::from_fn(|seat| board.starts(seat)),
            narrow,
            home_stretch: board.exits().within(6, open),
            neighbours,
            near: array::from_fn(|index| Bitboard::from(field(index)).within(6, open)),
            distance,
            ways,
            chokepoints: chokepoints(board, narrow),
            lone_turns: lone_turns(board),
        }
    }

    /// Returns whether these facts also hold for `board`, which may differ only in its name and its stones.
    pub fn describes(&self, board: &Board) -> bool {
        (self.open, self.plain, self.exits) == (board.open(), board.plain(), board.exits())
            && self.starts == PerSeat::from_fn(|seat| board.starts(seat))
    }

    #[inline]
    pub fn neighbours(&self, field: Field) -> &[Field] {
        let (list, count) = &self.neighbours[field.index()];
        &list[..usize::from(*count)]
    }
}

fn chokepoints(board: &Board, narrow: Bitboard) -> [Bitboard; 256] {
    let rings: Vec<Bitboard> = board.exits().ripples(board.open()).collect();
    let mut chokepoints = [Bitboard::EMPTY; 256];
    for blocked in narrow | board.exits().neighbours() & board.plain() {
        let mut detours = board.exits().ripples(board.open() & !Bitboard::from(blocked));
        let mut reached = detours.by_ref().take(SHORT_DETOUR).fold(blocked.into(), |all: Bitboard, ring| all | ring);
        for &ring in &rings {
            reached |= detours.next().unwrap_or_default();
            (ring & !reached).into_iter().for_each(|field| chokepoints[field.index()].insert(blocked));
        }
    }
    chokepoints
}

/// Computes [`BoardFacts::lone_turns`] by value iteration, outwards from the exits. The initial estimate is close
/// enough that a few sweeps suffice.
fn lone_turns(board: &Board) -> [f32; 256] {
    const SWEEPS: usize = 8;
    const CUT_OFF: f32 = 40.0;
    let landings = board.plain() | board.exits();
    let mut turns = [CUT_OFF; 256];
    board.exits().into_iter().for_each(|exit| turns[exit.index()] = 0.0);
    let mut moves = Vec::new();
    for (distance, ring) in board.exits().ripples(board.open()).enumerate().skip(1) {
        for field in ring {
            turns[field.index()] = 5.0 + distance as f32 / 3.5;
            moves.push((field, walk_ends(field, board.open(), Die::ALL[5]).map(|ends| ends & landings)));
        }
    }
    for _ in 0..SWEEPS {
        for (field, targets) in &moves {
            let best = |targets: Bitboard| targets.into_iter().map(|to| turns[to.index()]).reduce(f32::min);
            let after: f32 = targets.iter().map(|&targets| best(targets).unwrap_or(turns[field.index()])).sum();
            turns[field.index()] = 1.0 + after / 6.0;
        }
    }
    turns
}
