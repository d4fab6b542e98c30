//! Barricade's game view: draws a game in progress, describes its turns, and turns clicks into moves.

mod board;
mod hand;
mod legend;
mod panel;
mod story;
mod words;

use super::art::{self, FIELD};
use super::cast;
use crate::audio::Cue;
use crate::barricade::rules::{Barricade, Field, Move, Position};
use crate::game::{Game, Level, Seat};
use crate::graphics::{Canvas, Cell, Grid, Pen, Point, Rect, Sprite};
use crate::intuition::Picture;
use crate::play::{
    Appearance, BOARD_FRAME, Click, Harm, Mood, Names, Narration, Played, Scene, Situation, TableView, Voice,
};
use hand::Hand;

/// The number of animation steps for which a moved stone or a hit pawn is in the air.
const FLIGHT_STEPS: u32 = 4;

/// The number of animation steps for which a skipped turn is shown, so that its message can be read.
const SKIP_STEPS: u32 = 3;

/// Barricade's game view. Its only state is the move that a human is entering.
#[derive(Clone, Default)]
pub struct BarricadeView {
    hand: Hand,
}

fn cell(field: Field) -> Cell {
    Cell { column: field.column(), row: field.row() }
}

fn field_at(point: Point) -> Option<Field> {
    BarricadeView::GRID.cell_at(point).and_then(|cell| Field::at(cell.column, cell.row))
}

/// Returns the seat whose pawn was hit in this turn.
fn victim(played: &Played<Barricade>) -> Option<Seat> {
    played.before.pawn_at(played.action?.to)
}

impl Appearance for BarricadeView {
    type Rules = Barricade;

    fn title(rules: &Barricade) -> String {
        super::texts::listed_name(rules.board().name())
    }

    fn seat_name(seat: Seat) -> &'static str {
        art::seat_name(seat)
    }

    fn seat_pen(seat: Seat) -> Pen {
        art::seat_pen(seat)
    }

    fn paint_badge(canvas: &mut Canvas<'_>, centre: Point, seat: Seat) {
        art::pawn(canvas, centre - Point::new(FIELD / 2, FIELD / 2), seat);
    }

    fn token(seat: Seat) -> Sprite {
        art::token(seat)
    }

    fn portrait(level: Level, mood: Mood) -> Sprite {
        cast::portrait(level, mood)
    }

    fn voice(level: Level) -> &'static Voice {
        cast::voice(level)
    }

    fn paint_miniature(canvas: &mut Canvas<'_>, at: Point, rules: &Barricade, position: &Position) {
        art::miniature_of_game(canvas, at, rules.board().layout(), position);
    }
}

impl Narration for BarricadeView {
    const FIGURES: [&'static str; 2] = ["Hits", "Stones"];

    fn steps(played: &Played<Barricade>) -> u32 {
        let Some(action) = played.action else { return SKIP_STEPS };
        u32::from(played.roll.pips())
            + if action.stone.is_some() || victim(played).is_some() { FLIGHT_STEPS } else { 0 }
    }

    fn impact(played: &Played<Barricade>) -> u32 {
        played.roll.pips().into()
    }

    fn cues(played: &Played<Barricade>) -> Vec<(u32, Cue)> {
        let Some(action) = played.action else { return Vec::new() };
        let arrival = match victim(played) {
            Some(_) => Cue::Hit,
            None if words::gets_home(played) => Cue::Home,
            None => Cue::Step,
        };
        let on_the_way = (1..Self::impact(played)).map(|step| (step, Cue::Step));
        let stone = action.stone.map(|_| (Self::steps(played), Cue::Stone));
        on_the_way.chain([(Self::impact(played), arrival)]).chain(stone).collect()
    }

    fn victim(played: &Played<Barricade>) -> Option<Seat> {
        victim(played)
    }

    fn harm(rules: &Barricade, played: &Played<Barricade>, to: Seat) -> Option<Harm> {
        words::harm(rules, played, to)
    }

    fn count(played: &Played<Barricade>) -> [bool; 2] {
        [victim(played).is_some(), played.action.is_some_and(|action| action.stone.is_some())]
    }

    fn to_go(rules: &Barricade, position: &Position, seat: Seat) -> usize {
        words::to_go(rules, position, seat)
    }

    fn story(game: &Game<Barricade>, winner: Seat, names: &Names) -> String {
        story::of(game, winner, names)
    }

    fn describe(played: &Played<Barricade>, names: &Names) -> String {
        words::describe(played, names)
    }

    fn abridge(played: &Played<Barricade>) -> String {
        words::abridge(played)
    }

    fn spell(_: Situation<'_, Barricade>, Move { from, to, stone }: Move) -> String {
        stone.map_or_else(|| format!("{from} to {to}"), |field| format!("{from} to {to}, stone to {field}"))
    }
}

impl TableView for BarricadeView {
    type Message = std::convert::Infallible;

    const GRID: Grid = Grid::new(BOARD_FRAME.inset(1, 1).origin(), FIELD, Field::SIDE as i32);
    const MOVES_BUTTON: Rect = panel::MOVES_BUTTON;
    const LEGEND: &'static [(Picture, &'static str)] = legend::LEGEND;

    fn list_area(rules: &Barricade) -> Rect {
        panel::list_area(rules)
    }

    fn is_blank(rules: &Barricade, _: &Position, Cell { column, row }: Cell) -> bool {
        Field::at(column, row).is_some_and(|field| !rules.board().open().contains(field))
    }

    fn paint(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_, Barricade>) {
        panel::paint(canvas, scene);
        board::paint(canvas, scene, self.hand);
    }

    fn prompt(&self, now: Situation<'_, Barricade>, name: &str) -> String {
        words::prompt(self.hand, now, name)
    }

    fn waiting_for(&self) -> &'static str {
        match self.hand {
            Hand::Empty | Hand::Pawn(_) => "move",
            Hand::Target(_) => "pawn",
            Hand::Stone { .. } => "stone",
        }
    }

    fn choices(&self, now: Situation<'_, Barricade>) -> Vec<Cell> {
        let offer = self.hand.offer(now.rules, now.position, now.roll);
        offer.fields.into_iter().chain(offer.pawns & !offer.fields).map(cell).collect()
    }

    fn click(&mut self, now: Situation<'_, Barricade>, Cell { column, row }: Cell) -> Click<Move> {
        Field::at(column, row).map_or(Click::Partial, |field| self.hand.click(now, field))
    }

    fn holding(&self, now: Situation<'_, Barricade>, Cell { column, row }: Cell) -> Option<Self> {
        Some(BarricadeView { hand: self.hand.holding(now, Field::at(column, row)?)? })
    }

    fn drop_on(&mut self, now: Situation<'_, Barricade>, Cell { column, row }: Cell) -> Click<Move> {
        Field::at(column, row).map_or(Click::Partial, |field| self.hand.drop_on(now, field))
    }

    fn begun_move(&self) -> Option<Move> {
        if let Hand::Stone { step, .. } = self.hand { Some(step) } else { None }
    }

    fn has_begun(&self) -> bool {
        self.hand != Hand::Empty
    }

    fn animate(&mut self, steps: f32, cues: &mut Vec<Cue>) -> bool {
        self.hand.walk(steps, cues)
    }
}

#[test]
fn every_character_has_its_faces_and_lines() {
    crate::play::assert_cast_is_complete::<BarricadeView>();
}
