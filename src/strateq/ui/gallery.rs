//! The part of the setup requester that introduces the fifteen types.

use super::art::{self, SQUARE};
use super::words;
use crate::graphics::{Canvas, Grid, Pen, Point, Rect};
use crate::intuition::{Gadget, Relief, bevel, text};
use crate::strateq::rules::{Kind, Position, Side, Square, Strateq};
use crate::strateq::ruleset::Army;

const TOP: i32 = 73;
const CARD: Rect = Rect::new(6, TOP + 63, 300, 78);
/// The whole board, small.
const DIAGRAM: Grid = Grid::new(Point::new(CARD.right() - 76, CARD.y + 3), 6, Square::SIDE as i32);

const COLUMN: Rect = Rect::new(CARD.x + 4, CARD.y + 4, DIAGRAM.origin.x - CARD.x - 6, 8);

/// A picture of each type: the ten that are small in one row, the ships and the buildings below.
pub fn buttons<'a, M: Clone + 'a>(
    shown: Option<Kind>,
    on_choice: fn(Kind) -> M,
) -> impl Iterator<Item = Gadget<'a, M>> {
    (0..).zip(Kind::ALL).map(move |(nth, kind)| {
        let (rect, figure) = match nth {
            ..10 => (Rect::new(6 + 30 * nth, TOP, 30, 23), Point::new(SQUARE, SQUARE)),
            _ => {
                let height = if kind.is_building() { 2 * SQUARE } else { SQUARE };
                (Rect::new(6 + 60 * (nth - 10), TOP + 23, 60, 38), Point::new(2 * SQUARE, height))
            }
        };
        let face = move |canvas: &mut Canvas<'_>, body: Rect| {
            art::piece(canvas, body.centre() - Point::new(figure.x / 2, figure.y / 2), kind, Side::Red.seat(), false);
        };
        Gadget::picture_button(rect, kind.short_name(), Some(kind) == shown, face, on_choice(kind))
    })
}

/// A type's figures, what it does, and where it reaches from the middle of an empty board.
pub fn paint_card(canvas: &mut Canvas<'_>, rules: &Strateq, kind: Kind) {
    let stats = rules.stats(kind);
    bevel(canvas, CARD, Relief::Recessed);
    canvas.text(COLUMN.origin(), kind.name(), Pen::WHITE);
    let price = rules.builder(kind).map_or("-".into(), |_| stats.price.to_string());
    let figures = format!(
        "Armour {:>2}   Price  {price:>2}\nStrength {}  Bounty {:>2}",
        stats.armour, stats.strength, stats.bounty
    );
    text::paragraph(canvas, Rect { y: COLUMN.y + 11, h: 18, ..COLUMN }, &figures, Pen::BLACK);
    text::paragraph(canvas, Rect { y: COLUMN.y + 33, h: 36, ..COLUMN }, &words::purpose(rules, kind), Pen::BLACK);

    let Some(middle) = Square::new(5, 5) else { return };
    let (piece, mut position) = (rules.new_piece(Side::Red, kind, middle), Position::empty());
    position.put(0, piece);
    let mut dot = |square, pen| paint_dot(canvas, square, pen);
    Square::all().for_each(|square| dot(square, Pen::BLUE));
    rules.destinations(&position, piece, |to| piece.size.squares(to).for_each(|square| dot(square, Pen::WHITE)));
    piece.squares().for_each(|square| dot(square, Pen::BLACK));
}

fn paint_dot(canvas: &mut Canvas<'_>, square: Square, pen: Pen) {
    let cell = DIAGRAM.cell_rect(super::board::cell(square));
    canvas.fill(Rect { w: cell.w - 1, h: cell.h - 1, ..cell }, pen);
}

/// Takes the card's place, with how the game starts.
pub fn paint_army(canvas: &mut Canvas<'_>, rules: &Strateq) {
    let (name, words) = match Army::of(rules) {
        Some(army @ Army::Classic) => {
            (army.name(), "A long campaign: race for the chips, build, and wear the enemy down.")
        }
        Some(army @ Army::Skirmish) => {
            (army.name(), "A short, sharp game: few pieces, and Imperials that fall to one blow.")
        }
        Some(army @ Army::Melee) => {
            (army.name(), "Two lines face to face, and little to spend: most pieces get to fight.")
        }
        None => ("Your own table", "It is read again whenever you save it."),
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

/// Takes the card's place.
pub fn paint_notice(canvas: &mut Canvas<'_>, heading: &str, notice: &str) {
    bevel(canvas, CARD, Relief::Recessed);
    let inside = CARD.inset(6, 4);
    canvas.text(inside.origin(), heading, Pen::WHITE);
    text::paragraph(canvas, Rect { y: inside.y + 11, h: inside.h - 11, ..inside }, notice, Pen::BLACK);
}
