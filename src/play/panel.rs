//! The layout that the table and the replay viewer share: the board, a side panel and two lines of text.

use super::view::TableView;
use crate::game::{Ending, Game, Outcome, Seat};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::{self, LINE_PITCH};

/// The room for a game's board and its frame.
pub const BOARD_FRAME: Rect = Rect::new(1, 1, 210, 210);

/// The room for a game's own account of the seats. The engine's gadgets lie below.
pub const PANEL: Rect = Rect::new(213, 1, 98, 146);

/// A row of gadgets under the panel, from 0 to 3.
pub fn row(nth: i32) -> Rect {
    Rect { y: PANEL.bottom() + 2 + 16 * nth, h: 14, ..PANEL }
}

/// One of `count` equal gadgets side by side in `row`.
pub fn share(row: Rect, nth: i32, count: i32) -> Rect {
    let pitch = (row.w + 2) / count;
    Rect { x: row.x + nth * pitch, w: pitch - 2, ..row }
}

/// The first line says how things stand. The second is white if it answers something that the user just did.
pub fn paint_lines(canvas: &mut Canvas<'_>, first: &str, second: &str, emphasised: bool) {
    const COLUMNS: usize = 38;
    let at = Point::new(4, BOARD_FRAME.bottom() + 2);
    canvas.text(at, &text::clip(first, COLUMNS), Pen::BLACK);
    let pen = if emphasised { Pen::WHITE } else { Pen::BLACK };
    canvas.text(at + Point::new(0, LINE_PITCH + 1), &text::clip(second, COLUMNS), pen);
}

/// How a game ended, in a sentence.
pub fn verdict<V: TableView>(game: &Game<V::Rules>, outcome: Outcome) -> String {
    let turns = game.turns().len();
    let name = |seat: Seat| game.entrants[seat].name::<V::Rules>();
    match game.ending() {
        Some(&Ending::Resigned(seat)) => return format!("{} ({}) resigns.", V::seat_name(seat), name(seat)),
        Some(&Ending::Forfeited(seat, _)) => return format!("{} ({}) forfeits.", V::seat_name(seat), name(seat)),
        Some(Ending::Adjudicated(_)) | None => {}
    }
    match outcome {
        Outcome::Won(seat) => {
            format!("{} ({}) wins on turn {turns}.", V::seat_name(seat), name(seat))
        }
        Outcome::Drawn | Outcome::Abandoned => format!("The game is drawn after {turns} turns."),
    }
}
