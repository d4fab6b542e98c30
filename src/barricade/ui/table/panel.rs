//! The side panel: a card for each seat, and the die.

use super::{BarricadeView, field_at};
use crate::barricade::rules::Barricade;
use crate::barricade::ui::art::{self, DIE};
use crate::game::Rules;
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::play::Mood;
use crate::play::{Narration, PANEL, Scene, paint_card};

const CARD_HEIGHT: i32 = 29;
const DIE_AT: Point = Point::new(PANEL.x + 2, PANEL.bottom() - DIE - 1);
pub const MOVES_BUTTON: Rect = Rect::new(PANEL.right() - 48, PANEL.bottom() - 14, 48, 14);

/// Two cards leave room for it. More are covered.
pub fn list_area(rules: &Barricade) -> Rect {
    let top = if rules.seats().len() == 2 { 2 * CARD_HEIGHT + 1 } else { 0 };
    Rect { y: PANEL.y + top, h: 4 * CARD_HEIGHT - top, ..PANEL }
}

pub fn paint(canvas: &mut Canvas<'_>, scene: &Scene<'_, Barricade>) {
    // The counts change when the pieces arrive, not before.
    let position = match scene.moving {
        Some((played, done)) if done < BarricadeView::steps(played) as f32 => &played.before,
        Some((played, _)) => &played.after,
        None => scene.position,
    };
    for (nth, seat) in (0..).zip(scene.rules.seats()) {
        let card = Rect { y: PANEL.y + nth * CARD_HEIGHT, h: CARD_HEIGHT, ..PANEL };
        let face = (seat, &scene.entrants[seat], Mood::of::<BarricadeView>(scene, seat));
        let lines = [
            format!("Wait {}", position.waiting[seat]),
            format!("Home {}/{}", position.home[seat], scene.rules.goal(seat)),
        ];
        paint_card::<BarricadeView>(canvas, card, face, scene.seat.or(position.winner) == Some(seat), &lines);
        canvas.sprite(Point::new(card.right() - 14, card.y + 11), &art::token(seat));
    }
    match scene.tumbling {
        0 => art::die(canvas, DIE_AT, scene.roll),
        frames_left => art::tumbling_die(canvas, DIE_AT, frames_left + 6 * scene.turn as u32),
    }
    if let Some(field) = scene.pointer.and_then(field_at) {
        canvas.text(Point::new(MOVES_BUTTON.x + 12, DIE_AT.y + 2), &field.to_string(), Pen::BLACK);
    }
}
