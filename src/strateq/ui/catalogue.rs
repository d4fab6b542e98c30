//! The build requester.

use super::art::{self, SQUARE};
use super::choice::Choice;
use super::panel::paint_money;
use super::words::pattern_in_brief;
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::{self, CELL, LINE_PITCH};
use crate::intuition::{Gadget, Key, Relief, Window, WindowFlags, bevel, ghost};
use crate::strateq::rules::{Kind, Obstacle, Position, Side, Strateq};

const ENTRY: Point = Point::new(153, 37);

/// Two columns of types with their prices. The last place holds the purse and `Cancel`.
pub fn window<'a>(rules: &'a Strateq, position: &'a Position) -> Window<'a, Choice> {
    let side = position.to_move;
    let place = |nth: i32| Rect::new(2 + nth % 2 * (ENTRY.x + 2), 2 + nth / 2 * (ENTRY.y + 1), ENTRY.x, ENTRY.y);
    let for_sale: Vec<Kind> = Kind::ALL.into_iter().filter(|&kind| rules.builder(kind).is_some()).collect();
    let last = place(for_sale.len() as i32 | 1);

    let mut window = Window::full("build", "What do you want to build?")
        .flags(WindowFlags::MODAL)
        .on_close(Choice::Nothing)
        .on_key(Key::Escape, Choice::Nothing)
        .gadgets([Gadget::button(Rect { y: last.bottom() - 14, h: 14, ..last }, "Cancel", Choice::Nothing)])
        .paint(move |canvas| {
            canvas.text(last.origin() + Point::new(4, 7), "You have", Pen::BLACK);
            paint_money(canvas, Point::new(last.right() - 4, last.y + 7), position.money[side], Pen::WHITE);
        });
    for (nth, kind) in (0..).zip(for_sale) {
        let (obstacle, buy) = (rules.obstacle(position, kind), Choice::Placing(kind));
        let face = move |canvas: &mut Canvas<'_>, body| paint_entry(canvas, body, rules, side, kind, obstacle);
        let letter = rules.stats(kind).letter;
        window = match obstacle {
            None => window
                .gadgets([Gadget::picture_button(place(nth), kind.name(), false, face, buy)])
                .on_key(Key::Char(letter), buy)
                .on_key(Key::Char(letter.to_ascii_lowercase()), buy),
            // Only the picture is ghosted, so that one can read what to save for.
            Some(_) => window.paint(move |canvas| {
                bevel(canvas, place(nth), Relief::Recessed);
                face(&mut canvas.within(place(nth)), place(nth).size());
                ghost(canvas, Rect { w: 2 * SQUARE + 2, h: SQUARE + 3, ..place(nth).inset(2, 1) }, Pen::BLACK);
            }),
        };
    }
    window
}

fn paint_entry(
    canvas: &mut Canvas<'_>,
    body: Rect,
    rules: &Strateq,
    side: Side,
    kind: Kind,
    obstacle: Option<Obstacle>,
) {
    let stats = rules.stats(kind);
    let width = i32::from(stats.size.width()) * SQUARE;
    art::piece_in(canvas, Rect::new(3 + SQUARE - width / 2, 3, width, SQUARE), kind, side.seat(), false);
    paint_money(canvas, Point::new(33, 23), stats.price.into(), Pen::BLACK);

    let at = Point::new(2 * SQUARE + 6, 3);
    canvas.text(at, kind.name(), if obstacle.is_none() { Pen::WHITE } else { Pen::BLACK });
    if let Some(shortcut) = kind.name().to_ascii_uppercase().find(stats.letter).filter(|_| obstacle.is_none()) {
        canvas.fill(Rect::new(at.x + shortcut as i32 * CELL, at.y + CELL + 1, CELL, 1), Pen::WHITE);
    }
    let remark = match obstacle {
        Some(Obstacle::NoBuilder(builder)) => format!("No {}", builder.short_name()),
        Some(Obstacle::NoNumber) => "Army is full".into(),
        Some(Obstacle::NoRoom(_)) => "No room".into(),
        // The price speaks for itself.
        _ => pattern_in_brief(&stats.pattern),
    };
    for (row, line) in (1..).zip([format!("Arm {} Str {}", stats.armour, stats.strength), remark]) {
        let line = text::clip(&line, text::columns(body.w - at.x));
        canvas.text(at + Point::new(0, row * LINE_PITCH + 3), &line, Pen::BLACK);
    }
}
