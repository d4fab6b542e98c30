//! The layout that the table and the replay viewer share: the board, a side panel and two lines of text.

use super::appearance::Appearance;
use super::cast::{Mood, PORTRAIT};
use super::names::Names;
use crate::game::{Ending, Entrant, Game, Outcome, Role, Seat};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::{self, LINE_PITCH};
use crate::intuition::{Relief, bevel, thin_bevel};

/// The area for the board and its frame.
pub const BOARD_FRAME: Rect = Rect::new(1, 1, 210, 210);

/// The area in which a game draws its information about the seats. The shared gadgets are below it.
pub const PANEL: Rect = Rect::new(213, 1, 98, 146);

/// Returns the area of gadget row `nth` under the panel, for `nth` from 0 to 3.
pub fn row(nth: i32) -> Rect {
    Rect { y: PANEL.bottom() + 2 + 16 * nth, h: 14, ..PANEL }
}

/// Divides `row` into `count` equal gadgets side by side, and returns the area of the `nth`.
pub fn share(row: Rect, nth: i32, count: i32) -> Rect {
    let pitch = (row.w + 2) / count;
    Rect { x: row.x + nth * pitch, w: pitch - 2, ..row }
}

/// The number of characters in a line under the board.
pub const COLUMNS: usize = 38;

/// Draws the two status lines under the board. `emphasised` is the index of a line to highlight.
pub fn paint_lines(canvas: &mut Canvas<'_>, lines: &[String; 2], emphasised: Option<usize>) {
    for (index, line) in lines.iter().enumerate() {
        let at = Point::new(4, BOARD_FRAME.bottom() + 2 + index as i32 * (LINE_PITCH + 1));
        canvas.text(at, &text::clip(line, COLUMNS), if emphasised == Some(index) { Pen::WHITE } else { Pen::BLACK });
    }
}

/// The number of characters in a line of a notice.
pub const NOTICE_COLUMNS: usize = 25;

/// Draws a notice: a text box over the bottom of the board. It has `least_lines` lines, or more if the text needs them.
pub fn paint_notice(canvas: &mut Canvas<'_>, heading: &str, words: &str, least_lines: usize) {
    let lines = text::wrap(words, NOTICE_COLUMNS, 18);
    let height = (lines.len().max(least_lines) as i32 + 1) * LINE_PITCH + 10;
    let area = Rect { y: BOARD_FRAME.bottom() - height, h: height, ..BOARD_FRAME };
    canvas.fill(area, Pen::GREY);
    bevel(canvas, area, Relief::Raised);
    canvas.text(area.origin() + Point::new(5, 4), &text::clip(heading, NOTICE_COLUMNS), Pen::WHITE);
    for (row, line) in (1..).zip(lines) {
        canvas.text(area.origin() + Point::new(5, 7 + row * LINE_PITCH), &line, Pen::BLACK);
    }
}

/// Returns the heading and text of a notice that says who forfeited the game and why, if anyone did.
pub fn forfeit<V: Appearance>(game: &Game<V::Rules>) -> Option<(String, String)> {
    let Some(Ending::Forfeited(seat, cause)) = game.ending() else { return None };
    Some((format!("{} forfeits", &Names::of::<V>(game)[*seat]), format!("It {cause}.")))
}

/// Returns the window's title. It includes the turn number, which is thus shown well away from the die.
pub fn title<V: Appearance>(rules: &V::Rules, prefix: &str, turn: usize) -> String {
    let turn = format!(", turn {turn}");
    text::clip(&format!("{prefix}{}", V::title(rules)), 35 - turn.len()) + &turn
}

/// Returns a sentence that says how the game ended.
pub fn result_line<V: Appearance>(game: &Game<V::Rules>, outcome: Outcome) -> String {
    match (game.ending(), outcome) {
        (None, Outcome::Won(seat)) => format!("{} wins on turn {}.", &Names::of::<V>(game)[seat], game.turns().len()),
        _ => short_result_line::<V>(game, outcome),
    }
}

/// Returns a sentence that says how the game ended, without the turn on which it was won.
pub fn short_result_line<V: Appearance>(game: &Game<V::Rules>, outcome: Outcome) -> String {
    let turns = game.turns().len();
    let names = Names::of::<V>(game);
    let who = |seat: Seat| &names[seat];
    match (game.ending(), outcome) {
        (Some(&Ending::Resigned(seat)), _) => format!("{} resigns.", who(seat)),
        (Some(&Ending::Forfeited(seat, _)), _) => format!("{} forfeits.", who(seat)),
        (Some(Ending::Adjudicated(_)), Outcome::Won(seat)) => format!("{} is awarded the game.", who(seat)),
        (_, Outcome::Won(seat)) => format!("{} wins.", who(seat)),
        (_, Outcome::Drawn | Outcome::Abandoned) => format!("The game is drawn after {turns} turns."),
    }
}

/// How far a seat's piece is drawn below the centre of its frame, in pixels. This leaves room above it for a long name.
const BADGE_DROP: i32 = 4;

/// Draws an opponent's portrait on the seat's colour, or the seat's piece for any other player. `at` is the top left.
fn paint_face<V: Appearance>(canvas: &mut Canvas<'_>, at: Point, seat: Seat, entrant: &Entrant, mood: Mood) {
    let frame = Rect::new(at.x, at.y, PORTRAIT, PORTRAIT);
    match entrant.role {
        Role::Level(level) => {
            canvas.fill(frame, V::seat_pen(seat));
            canvas.sprite(at, &V::portrait(level, mood));
        }
        _ => V::paint_badge(canvas, frame.centre() + Point::new(0, BADGE_DROP), seat),
    }
}

/// Draws a seat's card: a portrait or piece, the player's name, and below the name `lines` of up to 8 characters.
pub fn paint_card<V: Appearance>(
    canvas: &mut Canvas<'_>,
    card: Rect,
    (seat, entrant, mood): (Seat, &Entrant, Mood),
    name: &str,
    is_lit: bool,
    lines: &[String],
) {
    canvas.fill(card, if is_lit { Pen::BLUE } else { Pen::GREY });
    thin_bevel(canvas, card, Relief::Recessed);
    paint_face::<V>(canvas, Point::new(card.x + 2, card.centre().y - PORTRAIT / 2), seat, entrant, mood);
    let beside_face = card.x + PORTRAIT + 4;
    // Without a portrait, a long name can begin above the seat's piece.
    let has_portrait = matches!(entrant.role, Role::Level(_));
    let room = if has_portrait { text::columns(card.right() - beside_face) } else { Names::LONGEST };
    let name = text::clip(name, room);
    let pitch = (card.h - 2) / (lines.len() as i32 + 1);
    let top = card.y + 1 + (pitch - 6) / 2;
    canvas.text(Point::new(beside_face.min(card.right() - 1 - text::width(&name)), top), &name, Pen::WHITE);
    for (row, line) in (1..).zip(lines) {
        canvas.text(Point::new(beside_face, top + row * pitch), line, Pen::BLACK);
    }
}
