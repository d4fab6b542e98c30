//! Barricade at the table.

mod board;
mod hand;
mod panel;

use super::art::{self, FIELD};
use crate::barricade::rules::{Barricade, Field, HouseRules, Move};
use crate::game::Seat;
use crate::graphics::{Canvas, Cell, Grid, Pen, Point};
use crate::play::{BOARD_FRAME, Click, Played, Scene, Situation, TableView};
use hand::Hand;

/// Steps for which a stone, or a pawn that has been hit, is in the air.
const FLIGHT_STEPS: u32 = 4;

/// Steps for which a skip is shown, so that it can be read.
const SKIP_STEPS: u32 = 3;

#[derive(Default)]
pub struct BarricadeView {
    hand: Hand,
}

fn cell(field: Field) -> Cell {
    Cell { column: field.column(), row: field.row() }
}

fn field_at(point: Point) -> Option<Field> {
    BarricadeView::GRID.cell_at(point).and_then(|cell| Field::at(cell.column, cell.row))
}

/// The seat whose pawn a turn sends back.
fn victim(played: &Played<Barricade>) -> Option<Seat> {
    played.before.pawn_at(played.action?.to)
}

impl TableView for BarricadeView {
    type Rules = Barricade;
    type Message = std::convert::Infallible;

    const GRID: Grid = Grid { origin: BOARD_FRAME.inset(1, 1).origin(), pitch: FIELD, side: Field::SIDE as i32 };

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

    fn paint(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_, Barricade>) {
        panel::paint(canvas, scene);
        board::paint(canvas, scene, self.hand);
    }

    fn steps(played: &Played<Barricade>) -> u32 {
        let Some(action) = played.action else { return SKIP_STEPS };
        u32::from(played.roll.pips())
            + if action.stone.is_some() || victim(played).is_some() { FLIGHT_STEPS } else { 0 }
    }

    fn describe(played: &Played<Barricade>) -> String {
        let (name, die) = (art::seat_name(played.seat), played.roll);
        let Some(Move { from, to, stone }) = played.action else {
            return format!("{name} rolls {die} and cannot move.");
        };
        match (stone, victim(played)) {
            (Some(field), _) => format!("{name} moves the stone on {to} to {field}."),
            (None, Some(victim)) => format!("{name} hits {} on {to}.", art::seat_name(victim)),
            _ if played.after.home != played.before.home => format!("{name} rolls {die} and gets a pawn home."),
            _ => format!("{name} rolls {die} and goes {from} to {to}."),
        }
    }

    fn spell(_: Situation<'_, Barricade>, Move { from, to, stone }: Move) -> String {
        stone.map_or_else(|| format!("{from} to {to}"), |field| format!("{from} to {to}, stone to {field}"))
    }

    fn prompt(&self, now: Situation<'_, Barricade>) -> String {
        let (name, die) = (art::seat_name(now.to_move()), now.roll);
        match self.hand {
            Hand::Empty => format!("{name} rolls {die}: click a ringed field."),
            Hand::Pawn(_) => format!("{name} rolls {die}: where does it go?"),
            Hand::Target(field) => format!("{name}: which pawn goes to {field}?"),
            Hand::Stone { .. } if now.rules.house().contains(HouseRules::SAFE_START) => {
                "Put the stone down, not near a start.".into()
            }
            Hand::Stone { .. } => "Put the stone on any empty field.".into(),
        }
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

    fn has_begun(&self) -> bool {
        self.hand != Hand::Empty
    }

    fn animate(&mut self, steps: f32) -> bool {
        self.hand.walk(steps)
    }
}
