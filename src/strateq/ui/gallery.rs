//! The gallery in the setup requester and in Help: a button for each of the fifteen types, and a card that describes
//! one.

use super::art::{self, SQUARE};
use super::words;
use crate::graphics::{Canvas, Grid, Pen, Point, Rect};
use crate::intuition::{Gadget, Relief, bevel, text};
use crate::strateq::rules::{Kind, Position, Side, Square, Squares, Strateq};
use crate::strateq::ruleset::Army;

/// The area that the buttons and the card occupy together.
pub const AREA: Rect = Rect::new(6, 73, 300, 141);
const CARD: Rect = Rect { y: AREA.y + 63, h: AREA.h - 63, ..AREA };
/// The small diagram of the whole board on the card.
const DIAGRAM: Grid = Grid::new(Point::new(CARD.right() - 76, CARD.y + 3), 6, Square::SIDE as i32);

const COLUMN: Rect = Rect::new(CARD.x + 4, CARD.y + 4, DIAGRAM.origin.x - CARD.x - 6, 8);

/// Returns a picture button for each type: the ten small pieces in one row, and the ships and buildings below.
pub fn buttons<'a, M: Clone + 'a>(
    rules: &'a Strateq,
    top: i32,
    shown: Option<Kind>,
    on_choice: fn(Kind) -> M,
) -> impl Iterator<Item = Gadget<'a, M>> {
    (0..).zip(Kind::ALL).map(move |(nth, kind)| {
        let rect = match nth {
            ..10 => Rect::new(AREA.x + 30 * nth, top, 30, 23),
            _ => Rect::new(AREA.x + 60 * (nth - 10), top + 23, 60, 38),
        };
        let size = if nth < 10 { Rect::new(0, 0, SQUARE, SQUARE) } else { art::footprint(rules.stats(kind).size) };
        let face = move |canvas: &mut Canvas<'_>, body: Rect| {
            art::piece_in(canvas, size.offset(body.centre() - size.centre()), rules, kind, Side::Cyan.seat(), false);
        };
        Gadget::picture_button(rect, kind.short_name(), Some(kind) == shown, face, on_choice(kind))
    })
}

/// Draws a type's card: its stats, how it moves and attacks, and a diagram of its reach from the middle of an empty
/// board.
pub fn paint_card(canvas: &mut Canvas<'_>, rules: &Strateq, kind: Kind) {
    let stats = rules.stats(kind);
    bevel(canvas, CARD, Relief::Recessed);
    canvas.text(COLUMN.origin(), &words::full_name(kind), Pen::WHITE);
    let price = if stats.price > 0 { stats.price.to_string() } else { "-".into() };
    let figures = format!(
        "Armour   {:>2}   Price  {price:>2}\nStrength {:>2}   Bounty {:>2}",
        stats.armour, stats.strength, stats.bounty
    );
    text::paragraph(canvas, Rect { y: COLUMN.y + 11, h: 18, ..COLUMN }, &figures, Pen::BLACK);
    text::paragraph(canvas, Rect { y: COLUMN.y + 33, h: 36, ..COLUMN }, &words::purpose(rules, kind), Pen::BLACK);

    let Some(middle) = Square::new(5, 5) else { return };
    let (piece, mut position) = (rules.new_piece(Side::Cyan, kind, middle), Position::empty());
    position.put(0, piece);
    let (mut moves, mut attacks) = (Squares::NONE, Squares::NONE);
    rules.destinations(&position, piece, |to| moves |= Squares::under(piece.size, to));
    rules.fire(piece, piece.body(), piece.body(), |squares| attacks |= squares);
    for (squares, pen) in
        [(Squares::ALL, Pen::BLUE), (attacks, Pen::RED), (moves, Pen::WHITE), (piece.body(), Pen::BLACK)]
    {
        squares.for_each(|square| paint_dot(canvas, square, pen));
    }
}

fn paint_dot(canvas: &mut Canvas<'_>, square: Square, pen: Pen) {
    let cell = DIAGRAM.cell_rect(super::board::cell(square));
    canvas.fill(Rect { w: cell.w - 1, h: cell.h - 1, ..cell }, pen);
}

/// Draws a description of the army and a diagram of its starting position, in place of the card.
pub fn paint_army(canvas: &mut Canvas<'_>, rules: &Strateq) {
    let name = Army::of(rules).map_or("Your own table", Army::name);
    let words = match Army::of(rules) {
        Some(Army::Original) => "JIPsoft's game of 1995, with 31 pieces a side. Kill the enemy's Emperor and Empress.",
        Some(Army::Raid) => "A short game by the same rules, with a small army of ours.",
        Some(Army::Classic) => {
            "Other rules, of our own: attackers stay put, and neighbours hold each other. A long campaign."
        }
        Some(Army::Skirmish) => "Classic's rules in a short game: few pieces, and Imperials that fall to one blow.",
        Some(Army::Melee) => "Classic's rules, with two lines face to face and little to spend.",
        None => "It is read again whenever you save it.",
    };
    bevel(canvas, CARD, Relief::Recessed);
    canvas.text(COLUMN.origin(), name, Pen::WHITE);
    text::paragraph(canvas, Rect { y: COLUMN.y + 11, h: 36, ..COLUMN }, words, Pen::BLACK);
    text::paragraph(
        canvas,
        Rect { y: COLUMN.y + 52, h: 18, ..COLUMN },
        "New to Strateq? The Lesson takes five minutes.",
        Pen::BLACK,
    );
    for square in Square::all() {
        let pen = match rules.opening.position.piece_at(square) {
            Some(piece) if piece.kind.is_imperial() => Pen::YELLOW,
            Some(piece) => art::side_pen(piece.side.seat()),
            None => Pen::WHITE,
        };
        paint_dot(canvas, square, pen);
    }
}

/// Draws a warning or an error message in place of the card.
pub fn paint_notice(canvas: &mut Canvas<'_>, heading: &str, notice: &str) {
    bevel(canvas, CARD, Relief::Recessed);
    let inside = CARD.inset(6, 4);
    canvas.text(inside.origin(), heading, Pen::WHITE);
    text::paragraph(canvas, Rect { y: inside.y + 11, h: inside.h - 11, ..inside }, notice, Pen::BLACK);
}
