//! The Help pages that describe the piece types, one page for each.

use super::{gallery, words};
use crate::graphics::{Pen, Point, Rect};
use crate::intuition::{Gadget, Key, Window, WindowFlags, text};
use crate::strateq::rules::{Kind, Strateq};

const TOP: i32 = 3;
const NOTES: Rect = Rect { y: TOP + gallery::AREA.h + 4, h: 7 * text::LINE_PITCH, ..gallery::AREA };

/// Builds the Help page for the type whose index is `page`, wrapping around after the last type.
pub fn window(rules: &Strateq, page: usize) -> Window<'_, Option<usize>> {
    let kind = Kind::ALL[page % Kind::COUNT];
    Window::full("pieces", "Help: Pieces")
        .flags(WindowFlags::MODAL)
        .on_close(None)
        .on_key(Key::Escape, None)
        .on_key(Key::Return, None)
        .on_key(Key::Right, Some(kind.index() + 1))
        .on_key(Key::Left, Some(kind.index() + Kind::COUNT - 1))
        .gadgets(gallery::buttons(rules, TOP, Some(kind), |kind| Some(kind.index())))
        .gadgets([Gadget::button(Rect::new(124, 216, 64, 14), "_OK", None)])
        .paint(move |canvas| {
            let raised = Rect::new(0, 0, 320, 256).offset(Point::new(0, TOP - gallery::AREA.y));
            gallery::paint_card(&mut canvas.within(raised), rules, kind);
            text::paragraph(canvas, NOTES, &words::notes(rules, kind), Pen::BLACK);
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::strateq::ruleset::Army;

    #[test]
    fn the_notes_on_every_type_of_every_army_fit_the_page() {
        for (army, kind) in Army::ALL.into_iter().flat_map(|army| Kind::ALL.map(|kind| (army, kind))) {
            let lines = text::wrap(&words::notes(army.rules(), kind), text::columns(NOTES.w), 99);
            assert!(lines.len() as i32 * text::LINE_PITCH <= NOTES.h, "{army:?} {kind}: {lines:?}");
        }
    }
}
