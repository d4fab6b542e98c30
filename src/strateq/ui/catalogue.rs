//! The Buy panel. It covers the side panel, so that the board stays visible.

use super::art::{self, SQUARE};
use super::choice::Choice;
use super::words::pattern_in_brief;
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::{self, LINE_PITCH};
use crate::intuition::{Gadget, Input, Key, Relief, Window, bevel, ghost};
use crate::strateq::rules::{Kind, Obstacle, Position, Side, Strateq};

const CORNER: Point = Point::new(215, 11);
const WIDTH: i32 = 96;
const ENTRY: Point = Point::new(WIDTH / 2, 28);
/// The number of two-entry rows that fit above the text lines under the board. Only a table that sells Factories needs
/// one more.
const LEAST_ROWS: i32 = 6;

/// Returns the types that the side to move can make with its starting or current pieces. For example, a type that only
/// a Dock makes is not listed for a side that has had no Dock.
fn for_sale(rules: &Strateq, position: &Position) -> Vec<Kind> {
    let side = position.to_move;
    let pieces = || rules.opening.position.pieces(side).chain(position.pieces(side));
    Kind::ALL.into_iter().filter(|&kind| pieces().any(|piece| rules.makes(piece.kind, kind))).collect()
}

/// Builds the Buy panel: two columns of types, with their keys and prices. Below them are the stats of the type that is
/// `pointed_at`, or else of the `chosen` one.
pub fn window<'a>(
    rules: &'a Strateq,
    position: &'a Position,
    chosen: Option<Kind>,
    pointed_at: Option<Kind>,
) -> Window<'a, Choice> {
    let (side, kinds) = (position.to_move, for_sale(rules, position));
    let place = |nth: i32| Rect::new(nth % 2 * ENTRY.x, nth / 2 * ENTRY.y, ENTRY.x, ENTRY.y);
    let entries: Vec<(Rect, Kind)> = (0..).map(place).zip(kinds).collect();
    let remark = Rect::new(0, LEAST_ROWS.max(entries.len().div_ceil(2) as i32) * ENTRY.y + 1, WIDTH, 3 * LINE_PITCH);
    let buy = chosen.map_or(Choice::Shopping { chosen, pointed_at }, Choice::Placing);
    let (buttons, pointable) = (Rect::new(0, remark.bottom(), WIDTH, 13), entries.clone());
    let mut window = Window::new("build", format!("{} Chips", position.money[side]), WIDTH + 1, buttons.bottom() + 1)
        .at(CORNER)
        .on_close(Choice::Nothing)
        .on_key(Key::Escape, Choice::Nothing)
        .on_key(Key::Return, buy)
        .listen(move |input| match input {
            Input::Pointer(at) => {
                let pointed_at = pointable.iter().find(|(rect, _)| rect.contains(at)).map(|&(_, kind)| kind);
                Some(Choice::Shopping { chosen, pointed_at })
            }
            _ => None,
        })
        .gadgets([
            Gadget::button(Rect { w: 38, ..buttons }, "Buy", buy).enabled(chosen.is_some()),
            Gadget::button(Rect { x: 40, w: WIDTH - 40, ..buttons }, "Cancel", Choice::Nothing),
        ])
        .paint(move |canvas| paint_remark(canvas, remark, rules, position, pointed_at.or(chosen)));
    for (rect, kind) in entries {
        let (choose, letter) = (Choice::Shopping { chosen: Some(kind), pointed_at }, rules.stats(kind).letter);
        let face = move |canvas: &mut Canvas<'_>, _| paint_entry(canvas, rules, side, kind);
        window = match rules.obstacle(position, kind) {
            None => window
                .gadgets([Gadget::picture_button(rect, kind.short_name(), chosen == Some(kind), face, choose)])
                .on_key(Key::Char(letter), Choice::Placing(kind))
                .on_key(Key::Char(letter.to_ascii_lowercase()), Choice::Placing(kind)),
            // Only the picture is ghosted, so that the price of an unavailable type stays readable.
            Some(_) => window.paint(move |canvas| {
                bevel(canvas, rect, Relief::Recessed);
                face(&mut canvas.within(rect), rect.size());
                ghost(canvas, Rect { h: SQUARE, ..rect.inset(2, 1) }, Pen::GREY);
            }),
        };
    }
    window
}

fn paint_entry(canvas: &mut Canvas<'_>, rules: &Strateq, side: Side, kind: Kind) {
    let stats = rules.stats(kind);
    let (width, below) = (art::footprint(stats.size).w, SQUARE + 1);
    art::piece_in(canvas, Rect::new((ENTRY.x - width) / 2, 1, width, SQUARE), rules, kind, side.seat(), false);
    canvas.text(Point::new(4, below), &stats.letter.to_string(), Pen::WHITE);
    let price = stats.price.to_string();
    canvas.text(Point::new(ENTRY.x - 4 - text::width(&price), below), &price, Pen::BLACK);
}

fn paint_remark(canvas: &mut Canvas<'_>, area: Rect, rules: &Strateq, position: &Position, kind: Option<Kind>) {
    let Some(kind) = kind else {
        let can_buy = Kind::ALL.into_iter().any(|kind| rules.obstacle(position, kind).is_none());
        let advice = if can_buy { "Choose a piece, and press Buy." } else { "Point at a piece to see its needs." };
        return text::paragraph(canvas, area, advice, Pen::BLACK);
    };
    let stats = rules.stats(kind);
    let last = match rules.obstacle(position, kind) {
        Some(Obstacle::NoMaker(maker)) => (format!("No {}", maker.short_name()), Pen::WHITE),
        Some(Obstacle::NoNumber) => ("Army is full".into(), Pen::WHITE),
        Some(Obstacle::NoRoom(_)) => ("No free site".into(), Pen::WHITE),
        Some(Obstacle::TooDear { price, money }) => (format!("{} short", price - money), Pen::WHITE),
        Some(Obstacle::NotForSale(_)) | None => (pattern_in_brief(&stats.moves), Pen::BLACK),
    };
    let (armour, strength, columns) = (stats.armour, stats.strength, text::columns(area.w));
    let figures = text::fitting(columns, format!("Arm {armour} Str {strength}"), format!("Arm{armour} Str{strength}"));
    for (row, (line, pen)) in (0..).zip([(kind.short_name().into(), Pen::WHITE), (figures, Pen::BLACK), last]) {
        canvas.text(area.origin() + Point::new(0, row * LINE_PITCH), &text::clip(&line, columns), pen);
    }
}
