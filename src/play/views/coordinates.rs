//! The letters and numbers of a board's fields. There is no room beside the board, so they stand on its edge.

use crate::game::{Rules, Session};
use crate::graphics::{Canvas, Cell, Grid, Point, Sheet};
use crate::play::look::TableView;
use crate::play::profile::Preferences;

/// Row 0 has the columns' letters, and row 1 the rows' numbers.
static LABELS: Sheet = Sheet::new(include_bytes!("../../../gfx/coordinates.png"));

const SIDE: i32 = 9;

pub fn paint(canvas: &mut Canvas<'_>, grid: Grid) {
    let top_row = if grid.is_upside_down { grid.side - 1 } else { 0 };
    for nth in 0..grid.side {
        let (top, left) =
            (grid.cell_rect(Cell { column: nth, row: top_row }), grid.cell_rect(Cell { column: 0, row: nth }));
        canvas.sprite(Point::new(top.centre().x - SIDE / 2, top.y - 2), &LABELS.square(SIDE, nth, 0));
        canvas.sprite(Point::new(left.x - 2, left.centre().y - SIDE / 2 + 1), &LABELS.square(SIDE, nth, 1));
    }
}

/// The board as whoever is at this mouse likes to see it. Between two people here it stays as it is.
pub fn grid<V: TableView>(preferences: Preferences, session: &Session<V::Rules>) -> Grid {
    let is_alone_at =
        |top| session.game().rules().seats().into_iter().all(|seat| session.is_here(seat) == (seat == top));
    let top = V::TOP_SEAT.map(|top_seat| top_seat(session.game().rules()));
    Grid { is_upside_down: preferences.own_side_below && top.is_some_and(is_alone_at), ..V::GRID }
}
