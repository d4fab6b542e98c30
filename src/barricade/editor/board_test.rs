//! The editor's Test button: plays test games in the background, and draws a map of the hits and stone placements.

use crate::barricade::rules::{Board, Field, Layout};
use crate::barricade::trial::Trial;
use crate::barricade::ui::art;
use crate::engine::{Job, Workers};
use crate::graphics::{Canvas, Pen, Point, Rect};

/// The side of the square drawn on the field with the highest count, in pixels.
const LARGEST: f32 = 5.0;

/// A running or finished trial of one layout.
pub struct BoardTest {
    pub layout: Layout,
    coming: Option<Job<Option<Trial>>>,
    pub trial: Option<Trial>,
}

impl BoardTest {
    pub fn start(board: Board, workers: &Workers) -> BoardTest {
        let layout = board.layout().clone();
        BoardTest { layout, coming: Some(workers.think(move |withdrawn| Trial::of(&board, withdrawn))), trial: None }
    }

    /// Returns the report once, when the games have finished.
    pub fn poll(&mut self) -> Option<String> {
        let trial = self.trial.insert(Job::collect(&mut self.coming)?.ok()??);
        let words = trial.in_words(art::seat_name).join("\n");
        Some(format!("{} games of the first two seats, with two pawns each:\n\n{words}", trial.games()))
    }

    /// Marks each field with a red square for hits and a blue one for stones. A square's area shows the count.
    pub fn paint(&self, canvas: &mut Canvas<'_>, area_of: impl Fn(Field) -> Rect) {
        let Some(trial) = &self.trial else { return };
        for (counts, pen, offset) in
            [(&trial.hits, Pen::RED, Point::new(4, 4)), (&trial.stones, Pen::NAVY, Point::new(9, 9))]
        {
            let most = counts.iter().copied().fold(1, u32::max) as f32;
            for field in Field::all() {
                let side = (LARGEST * (counts[field.index()] as f32 / most).sqrt()).round() as i32;
                if side > 0 {
                    let square = Rect::new(-side / 2, -side / 2, side, side).offset(area_of(field).origin() + offset);
                    canvas.fill(square.inset(-1, -1), Pen::WHITE);
                    canvas.fill(square, pen);
                }
            }
        }
    }
}
