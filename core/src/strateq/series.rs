//! Implements [`Series`], so that Strateq can be played as a series of games.

use super::rules::{Position, Side, Strateq};
use super::ruleset::Army;
use crate::game::{Rules, Seat, Series};

impl Series for Strateq {
    fn board_name(&self) -> &str {
        Army::of(self).map_or("Own table", Army::name)
    }

    fn is_even(&self) -> bool {
        let start = self.start(0);
        let [cyan, purple] = Side::BOTH.map(|side| {
            let mut kinds: Vec<usize> = start.pieces(side).map(|piece| piece.kind.index()).collect();
            kinds.sort_unstable();
            kinds
        });
        // A built-in army counts as even, although it may give the second player an extra piece to make up for the
        // first move.
        cyan == purple || Army::of(self).is_some()
    }

    fn begun_by(&self, mut start: Position, seat: Seat) -> Position {
        start.to_move = Side::BOTH[seat.index()];
        start
    }
}
