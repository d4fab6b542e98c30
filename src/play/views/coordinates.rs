//! The board's column letters and row numbers. There is no room beside the board, so they are drawn on its blank cells.

use std::collections::HashSet;

use crate::game::{Rules, Session};
use crate::graphics::{Canvas, Cell, Grid, Point, Sheet};
use crate::play::look::TableView;
use crate::play::profile::Preferences;

/// The label sprites: column letters in row 0, and row numbers in row 1.
static LABELS: Sheet = Sheet::new(include_bytes!("../../../gfx/coordinates.png"));

const SIDE: i32 = 9;

/// Draws each label on the blank cell nearest to an edge in its column or row. If there is none, the label is omitted.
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
    // Try the top and left edges first, then the bottom and right edges, and continue inwards.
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

/// Returns the board's grid. It is flipped if the user wants their side below and only the top seat is played here.
pub fn grid<V: TableView>(preferences: Preferences, session: &Session<V::Rules>) -> Grid {
    let is_alone_at =
        |top| session.game().rules().seats().into_iter().all(|seat| session.is_here(seat) == (seat == top));
    let top = V::TOP_SEAT.map(|top_seat| top_seat(session.game().rules()));
    Grid { is_upside_down: preferences.own_side_below && top.is_some_and(is_alone_at), ..V::GRID }
}
