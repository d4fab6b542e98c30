//! The letters and numbers of a board's fields. There is no room beside the board, so they stand on its blank cells.

use std::collections::HashSet;

use crate::game::{Rules, Session};
use crate::graphics::{Canvas, Cell, Grid, Point, Sheet};
use crate::play::look::TableView;
use crate::play::profile::Preferences;

/// Row 0 has the columns' letters, and row 1 the rows' numbers.
static LABELS: Sheet = Sheet::new(include_bytes!("../../../gfx/coordinates.png"));

const SIDE: i32 = 9;

/// Puts each label on the blank cell of its column or row that is nearest to an edge. A line without one has no label.
pub fn paint<V: TableView>(
    canvas: &mut Canvas<'_>,
    grid: Grid,
    rules: &V::Rules,
    position: &<V::Rules as Rules>::Position,
) {
    let last = grid.side - 1;
    let top_row = |depth| if grid.is_upside_down { last - depth } else { depth };
    let mut taken = Vec::new();
    let mut labelled = HashSet::new();
    // The labels nearest to the top and the left come first, then those at the other edges, and so on inwards.
    for depth in (0..grid.side).map(|nth| if nth % 2 == 0 { nth / 2 } else { last - nth / 2 }) {
        for nth in 0..grid.side {
            for (sheet_row, cell) in
                [(0, Cell { column: nth, row: top_row(depth) }), (1, Cell { column: depth, row: nth })]
            {
                if V::is_blank(rules, position, cell) && !taken.contains(&cell) && labelled.insert((sheet_row, nth)) {
                    taken.push(cell);
                    let corner = grid.cell_rect(cell).centre() - Point::new(SIDE / 2, SIDE / 2);
                    canvas.sprite(corner, &LABELS.square(SIDE, nth, sheet_row));
                }
            }
        }
    }
}

/// The board as whoever is at this mouse likes to see it. Between two people here it stays as it is.
pub fn grid<V: TableView>(preferences: Preferences, session: &Session<V::Rules>) -> Grid {
    let is_alone_at =
        |top| session.game().rules().seats().into_iter().all(|seat| session.is_here(seat) == (seat == top));
    let top = V::TOP_SEAT.map(|top_seat| top_seat(session.game().rules()));
    Grid { is_upside_down: preferences.own_side_below && top.is_some_and(is_alone_at), ..V::GRID }
}
