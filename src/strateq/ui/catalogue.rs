//! The build requester. It lies over the panel, so that the board stays in view.

use super::art::{self, SQUARE};
use super::choice::Choice;
use super::panel::paint_money;
use super::words::pattern_in_brief;
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::{self, CELL, LINE_PITCH};
use crate::intuition::{Gadget, Input, Key, Relief, Window, WindowFlags, bevel, ghost};
use crate::strateq::rules::{Kind, Obstacle, Position, Side, Strateq};

const CORNER: Point = Point::new(215, 11);
const ENTRY: Point = Point::new(48, 28);
/// Eleven types can have a price, and the last place is Cancel's.
const PLACES: i32 = 12;
const REMARK: Rect = Rect::new(0, PLACES / 2 * ENTRY.y + 2, 2 * ENTRY.x, 4 * LINE_PITCH);

fn place(nth: i32) -> Rect {
    Rect::new(nth % 2 * ENTRY.x, nth / 2 * ENTRY.y, ENTRY.x, ENTRY.y)
}

/// Two columns of types with their keys and prices. Below them stand the figures of the one that is `pointed_at`.
pub fn window<'a>(rules: &'a Strateq, position: &'a Position, pointed_at: Option<Kind>) -> Window<'a, Choice> {
    let side = position.to_move;
    // An army that never had a Dock is not tempted with ships.
    let is_offered = move |&kind: &Kind| {
        let mut pieces = rules.opening.position.pieces(side).chain(position.pieces(side));
        pieces.any(|piece| Some(piece.kind) == rules.builder(kind))
    };
    let for_sale = move || (0..).map(place).zip(Kind::ALL.into_iter().filter(is_offered));
    let cancel = |canvas: &mut Canvas<'_>, face| canvas.text(text::centred(face, "None"), "None", Pen::BLACK);
    let mut window = Window::new("build", "Build", REMARK.right() + 1, REMARK.bottom() + 3)
        .at(CORNER)
        .flags(WindowFlags::MODAL)
        .on_close(Choice::Nothing)
        .on_key(Key::Escape, Choice::Nothing)
        .listen(move |input| match input {
            Input::Pointer(at) => {
                Some(Choice::Shopping(for_sale().find(|(rect, _)| rect.contains(at)).map(|(_, kind)| kind)))
            }
            _ => None,
        })
        .gadgets([Gadget::picture_button(place(PLACES - 1), "Cancel", false, cancel, Choice::Nothing)])
        .paint(move |canvas| paint_remark(canvas, rules, position, pointed_at));
    for (rect, kind) in for_sale() {
        let (buy, letter) = (Choice::Placing(kind), rules.stats(kind).letter);
        let face = move |canvas: &mut Canvas<'_>, _| paint_entry(canvas, rules, side, kind);
        window = match rules.obstacle(position, kind) {
            None => window
                .gadgets([Gadget::picture_button(rect, kind.name(), false, face, buy)])
                .on_key(Key::Char(letter), buy)
                .on_key(Key::Char(letter.to_ascii_lowercase()), buy),
            // Only the picture is ghosted, so that one can read what to save for.
            Some(_) => window.paint(move |canvas| {
                bevel(canvas, rect, Relief::Recessed);
                face(&mut canvas.within(rect), rect.size());
                ghost(canvas, Rect { h: SQUARE, ..rect.inset(2, 1) }, Pen::BLACK);
            }),
        };
    }
    window
}

fn paint_entry(canvas: &mut Canvas<'_>, rules: &Strateq, side: Side, kind: Kind) {
    let stats = rules.stats(kind);
    let (width, below) = (i32::from(stats.size.width()) * SQUARE, SQUARE + 2);
    art::piece_in(canvas, Rect::new((ENTRY.x - width) / 2, 1, width, SQUARE), kind, side.seat(), false);
    canvas.text(Point::new(4, below), &stats.letter.to_string(), Pen::WHITE);
    paint_money(canvas, Point::new(ENTRY.x - 3, below), stats.price.into(), Pen::BLACK);
}

fn paint_remark(canvas: &mut Canvas<'_>, rules: &Strateq, position: &Position, pointed_at: Option<Kind>) {
    let at = |row: i32| REMARK.origin() + Point::new(0, row * LINE_PITCH);
    let Some(kind) = pointed_at else {
        canvas.text(at(0), "You have", Pen::WHITE);
        paint_money(canvas, at(1) + Point::new(8 * CELL, 0), position.money[position.to_move], Pen::BLACK);
        return text::paragraph(canvas, Rect { y: at(2).y, ..REMARK }, "Point at a type.", Pen::BLACK);
    };
    let stats = rules.stats(kind);
    let obstacle = match rules.obstacle(position, kind) {
        Some(Obstacle::NoBuilder(builder)) => format!("No {}", builder.short_name()),
        Some(Obstacle::NoNumber) => "Army is full".into(),
        Some(Obstacle::NoRoom(_)) => "No room".into(),
        Some(Obstacle::TooDear { price, money }) => format!("{} short", price - money),
        Some(Obstacle::NotForSale(_)) | None => String::new(),
    };
    let figures = format!("Arm {} Str {}", stats.armour, stats.strength);
    let lines = [
        (kind.name().into(), Pen::WHITE),
        (figures, Pen::BLACK),
        (pattern_in_brief(&stats.pattern), Pen::BLACK),
        (obstacle, Pen::WHITE),
    ];
    for (row, (line, pen)) in (0..).zip(lines) {
        canvas.text(at(row), &text::clip(&line, text::columns(REMARK.w)), pen);
    }
}
