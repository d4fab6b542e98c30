//! Strateq's side of the table.

use super::choice::Choice;
use super::{art, board, catalogue, panel, words};
use crate::game::Seat;
use crate::graphics::{Canvas, Cell, Grid, Pen, Point};
use crate::intuition::{Gadget, Window};
use crate::play::{Click, Played, Scene, Situation, TableView};
use crate::strateq::rules::{Action, Strateq};

#[derive(Default)]
pub struct StrateqView {
    choice: Choice,
}

impl TableView for StrateqView {
    type Rules = Strateq;
    type Message = Choice;

    const GRID: Grid = board::GRID;

    fn title(_: &Strateq) -> String {
        "Strateq".into()
    }

    fn seat_name(seat: Seat) -> &'static str {
        words::side_name(seat)
    }

    fn seat_pen(seat: Seat) -> Pen {
        art::side_pen(seat)
    }

    fn paint_badge(canvas: &mut Canvas<'_>, centre: Point, seat: Seat) {
        panel::paint_badge(canvas, centre, seat);
    }

    fn paint(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_, Strateq>) {
        let choice = if scene.choosing { self.choice } else { Choice::Nothing };
        board::paint(canvas, scene, choice);
        panel::paint(canvas, scene, choice);
    }

    fn steps(played: &Played<Strateq>) -> u32 {
        board::steps(played)
    }

    fn describe(played: &Played<Strateq>) -> String {
        words::describe(played)
    }

    fn spell(now: Situation<'_, Strateq>, action: Action) -> String {
        words::spell(now.position, action)
    }

    fn prompt(&self, now: Situation<'_, Strateq>) -> String {
        let (position, name) = (now.position, words::side_name(now.to_move()));
        match self.choice {
            Choice::Nothing => format!("{name}: choose a piece, or build."),
            Choice::Piece(piece) if piece.side != position.to_move => {
                format!("The enemy {}'s reach.", piece.kind.short_name())
            }
            Choice::Piece(piece) if position.is_held(piece) => format!("{name}: held, so it can only fight."),
            Choice::Piece(_) => format!("{name}: choose a square or a target."),
            Choice::Shopping => format!("{name}: choose what to build."),
            Choice::Placing(kind) => format!("{name}: place the {kind}."),
        }
    }

    fn waiting_for(&self) -> &'static str {
        match self.choice {
            Choice::Nothing | Choice::Piece(_) => "move",
            Choice::Shopping => "type",
            Choice::Placing(_) => "site",
        }
    }

    fn choices(&self, now: Situation<'_, Strateq>) -> Vec<Cell> {
        self.choice.squares(now.rules, now.position).into_iter().map(board::cell).collect()
    }

    fn click(&mut self, now: Situation<'_, Strateq>, cell: Cell) -> Click<Action> {
        board::square(cell).map_or(Click::Partial, |square| self.choice.click(now.rules, now.position, square))
    }

    fn has_begun(&self) -> bool {
        self.choice != Choice::Nothing
    }

    fn gadgets(&self) -> Vec<Gadget<'_, Choice>> {
        vec![Gadget::button(panel::BUILD_BUTTON, "_Build...", Choice::Shopping)]
    }

    fn requester<'a>(&'a self, now: Situation<'a, Strateq>) -> Option<Window<'a, Choice>> {
        (self.choice == Choice::Shopping).then(|| catalogue::window(now.rules, now.position))
    }

    fn update(&mut self, choice: Choice) {
        self.choice = choice;
    }
}
