//! The side panel: a card for each seat, and the die.

use super::words::to_go;
use super::{BarricadeView, field_at};
use crate::barricade::rules::Barricade;
use crate::barricade::ui::art::{self, DIE};
use crate::game::Rules;
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text;
use crate::play::{Mood, Names, Narration, PANEL, Scene, paint_card};

const CARD_HEIGHT: i32 = 29;
const DIE_AT: Point = Point::new(PANEL.x + 2, PANEL.bottom() - DIE - 1);
pub const MOVES_BUTTON: Rect = Rect::new(PANEL.right() - 48, PANEL.bottom() - 14, 48, 14);

/// The height of the single line that replaces a seat's card while the move list is shown.
const LINE_HEIGHT: i32 = 10;

/// Returns the area of the move list. Two seats keep their cards above it; more seats shrink to one line each.
pub fn list_area(rules: &Barricade) -> Rect {
    let seats = rules.seats().len() as i32;
    let top = 1 + seats * if seats == 2 { CARD_HEIGHT } else { LINE_HEIGHT };
    Rect { y: PANEL.y + top, h: 4 * CARD_HEIGHT - top, ..PANEL }
}

pub fn paint(canvas: &mut Canvas<'_>, scene: &Scene<'_, Barricade>) {
    // The counts change when the pieces arrive, not before.
    let position = match scene.moving {
        Some((played, done)) if done < BarricadeView::steps(played) as f32 => &played.before,
        Some((played, _)) => &played.after,
        None => scene.position,
    };
    let (rules, seats) = (scene.rules, scene.rules.seats());
    let (names, steps) = (Names::among::<BarricadeView>(rules, scene.entrants), |seat| to_go(rules, position, seat));
    for (nth, &seat) in (0..).zip(&seats) {
        let is_lit = scene.seat.or(position.winner) == Some(seat);
        if scene.has_list && seats.len() > 2 {
            let line = Rect { y: PANEL.y + nth * LINE_HEIGHT, h: LINE_HEIGHT, ..PANEL };
            canvas.fill(line, if is_lit { Pen::BLUE } else { Pen::GREY });
            canvas.sprite(line.origin() + Point::new(3, 1), &art::token(seat));
            let player = text::clip(scene.entrants[seat].name::<Barricade>(), Names::LONGEST);
            canvas.text(line.origin() + Point::new(12, 1), &player, Pen::WHITE);
            continue;
        }
        let card = Rect { y: PANEL.y + nth * CARD_HEIGHT, h: CARD_HEIGHT, ..PANEL };
        let face = (seat, &scene.entrants[seat], Mood::of::<BarricadeView>(scene, seat));
        let lines = [
            text::fitting(8, format!("{} to go", steps(seat)), format!("{} left", steps(seat))),
            format!("{}/{} home", position.home[seat], rules.goal(seat)),
        ];
        paint_card::<BarricadeView>(canvas, card, face, &names[seat], is_lit, &lines);
        if !scene.entrants[seat].is_human() {
            canvas.sprite(Point::new(card.x + 2, card.bottom() - 9), &art::token(seat));
        }
        if seats.iter().all(|&other| other == seat || steps(other) > steps(seat)) {
            art::crown(canvas, card.origin() + Point::new(1, 1));
        }
    }
    match scene.tumbling {
        0 => art::die(canvas, DIE_AT, scene.roll),
        frames_left => art::tumbling_die(canvas, DIE_AT, frames_left + 6 * scene.turn as u32),
    }
    if let Some(field) = scene.pointer.and_then(field_at) {
        canvas.text(Point::new(MOVES_BUTTON.x, DIE_AT.y + 2), &format!("at {field}"), Pen::BLACK);
    }
}
