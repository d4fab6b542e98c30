//! The side panel: a card for each seat, and the die.

use super::{BarricadeView, field_at};
use crate::barricade::rules::Barricade;
use crate::barricade::ui::art::{self, DIE};
use crate::game::Rules;
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{Relief, text, thin_bevel};
use crate::play::{PANEL, Scene, TableView};

const CARD_HEIGHT: i32 = 29;

pub fn paint(canvas: &mut Canvas<'_>, scene: &Scene<'_, Barricade>) {
    // The counts change when the pieces arrive, not before.
    let position = match scene.moving {
        Some((played, done)) if done < BarricadeView::steps(played) as f32 => &played.before,
        Some((played, _)) => &played.after,
        None => scene.position,
    };
    for (nth, seat) in (0..).zip(scene.rules.seats()) {
        let card = Rect { y: PANEL.y + nth * CARD_HEIGHT, h: CARD_HEIGHT, ..PANEL };
        if scene.seat.or(position.winner) == Some(seat) {
            canvas.fill(card, Pen::BLUE);
        }
        thin_bevel(canvas, card, Relief::Recessed);
        art::pawn(canvas, card.origin() + Point::new(2, 8), seat);
        let lines = [
            (scene.entrants[seat].name::<Barricade>().into(), Pen::WHITE),
            (format!("Waiting {}", position.waiting[seat]), Pen::BLACK),
            (format!("Home  {}/{}", position.home[seat], scene.rules.goal(seat)), Pen::BLACK),
        ];
        for (row, (line, pen)) in (0..).zip(lines) {
            canvas.text(card.origin() + Point::new(17, 2 + row * text::LINE_PITCH), &line, pen);
        }
    }
    let at = Point::new(PANEL.x + 2, PANEL.bottom() - DIE - 1);
    match scene.tumbling {
        0 => art::die(canvas, at, scene.roll),
        frames_left => art::tumbling_die(canvas, at, frames_left + 6 * scene.turn as u32),
    }
    canvas.text(at + Point::new(DIE + 7, 0), "Turn", Pen::BLACK);
    canvas.text(at + Point::new(DIE + 7, 9), &scene.turn.to_string(), Pen::BLACK);
    // The messages name fields, and the board has no room for letters and numbers.
    if let Some(field) = scene.pointer.and_then(field_at) {
        canvas.text(at + Point::new(DIE + 7, 18), &field.to_string(), Pen::WHITE);
    }
}
