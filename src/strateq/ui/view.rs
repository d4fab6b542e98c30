//! Strateq's side of the table.

use super::choice::Choice;
use super::{art, board, catalogue, panel, words};
use crate::engine::{Click, Played, Scene, TableView};
use crate::game::{Game, Seat};
use crate::graphics::{Canvas, Cell, Grid, Pen, Point};
use crate::intuition::{Gadget, Window};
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

    fn spell(game: &Game<Strateq>, action: Action) -> String {
        words::spell(game.position(), action)
    }

    fn prompt(&self, game: &Game<Strateq>) -> String {
        let (position, name) = (game.position(), words::side_name(game.to_move()));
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

    fn choices(&self, game: &Game<Strateq>) -> Vec<Cell> {
        self.choice.squares(game.rules(), game.position()).into_iter().map(board::cell).collect()
    }

    fn click(&mut self, game: &Game<Strateq>, cell: Cell) -> Click<Action> {
        board::square(cell).map_or(Click::Partial, |square| self.choice.click(game.rules(), game.position(), square))
    }

    fn has_begun(&self) -> bool {
        self.choice != Choice::Nothing
    }

    fn gadgets(&self) -> Vec<Gadget<'_, Choice>> {
        vec![Gadget::button(panel::BUILD_BUTTON, "_Build...", Choice::Shopping)]
    }

    fn requester<'a>(&'a self, game: &'a Game<Strateq>) -> Option<Window<'a, Choice>> {
        (self.choice == Choice::Shopping).then(|| catalogue::window(game.rules(), game.position()))
    }

    fn update(&mut self, _: &Game<Strateq>, choice: Choice) {
        self.choice = choice;
    }
}
