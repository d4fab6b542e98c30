//! Draws the board in the editor, and handles mouse and keyboard input on it.

use super::advice::cut_off;
use super::{Editor, Message};
use crate::barricade::rules::{Field, Heading, Tile};
use crate::barricade::ui::art::{self, FIELD, Mark};
use crate::graphics::{Canvas, Cell, Grid, Pen, Point, Rect};
use crate::intuition::{Input, Key, Qualifiers, Relief, bevel};

pub const GRID: Grid = Grid::new(Point::new(2, 1), FIELD, Field::SIDE as i32);

fn area(field: Field) -> Rect {
    GRID.cell_rect(Cell { column: field.column(), row: field.row() })
}

fn nearest(point: Point) -> Option<Field> {
    let place = |pixels: i32| (pixels / FIELD).clamp(0, GRID.side - 1);
    Field::at(place(point.x - GRID.origin.x), place(point.y - GRID.origin.y))
}

impl Editor {
    /// Returns the field that would be painted next: the keyboard cursor's, or else the one under the pointer.
    pub(super) fn aim(&self) -> Option<Field> {
        self.cursor.or(self.pointed_at)
    }

    pub(super) fn paint_board(&self, canvas: &mut Canvas<'_>) {
        bevel(canvas, GRID.rect().inset(-2, -1), Relief::Recessed);
        let Some(layout) = self.layout() else { return };
        art::ground(canvas, GRID.origin, layout);
        for field in Field::all() {
            let pen = if layout[field] == Tile::Wall { Pen::GREY } else { Pen::BLACK };
            for edge in [Rect { w: 1, ..area(field) }, Rect { h: 1, ..area(field) }] {
                canvas.pattern(edge, pen, |x, y| (x - edge.x + y - edge.y) % 3 == 0);
            }
        }
        for field in layout.fields(Tile::Stone) {
            art::stone(canvas, area(field).origin());
        }
        if let Some(test) = &self.test {
            test.paint(canvas, area);
        }
        for field in cut_off(layout) {
            art::mark(canvas, area(field).origin(), Mark::CutOff);
        }
        for (field, _) in self.aim().into_iter().flat_map(|aim| self.mirror.images(aim, self.brush)) {
            canvas.outline(area(field).inset(-1, -1), Pen::BLACK);
            canvas.outline(area(field), if Some(field) == self.aim() { Pen::WHITE } else { Pen::YELLOW });
        }
    }

    pub(super) fn handle_on_board(&self, input: Input) -> Option<Message> {
        match input {
            Input::Press(at, button, _) if GRID.rect().contains(at) => Some(Message::Press(nearest(at)?, button)),
            Input::Pointer(at) => Some(Message::Point(nearest(at)?, GRID.rect().contains(at))),
            Input::Release => Some(Message::Release),
            Input::Key(key, qualifiers) => self.key_on_board(key, qualifiers.contains(Qualifiers::SHIFT)),
            Input::Press(..) | Input::Sized(_) | Input::Stray => None,
        }
    }

    fn key_on_board(&self, key: Key, shift: bool) -> Option<Message> {
        let step = |cursor: Field, heading| {
            Some(Message::Cursor(cursor.neighbour(heading).or(Some(cursor)), shift.then_some(self.brush)))
        };
        match (key, self.cursor) {
            (Key::Char(symbol), _) => Tile::from_char(symbol).map(Message::Type),
            (Key::Tab | Key::Left | Key::Right, None) => {
                Some(Message::Cursor(self.pointed_at.or(Field::at(0, 0)), None))
            }
            (Key::Tab | Key::Escape, Some(_)) => Some(Message::Cursor(None, None)),
            (Key::Left, Some(cursor)) => step(cursor, Heading::Left),
            (Key::Right, Some(cursor)) => step(cursor, Heading::Right),
            (Key::Up, Some(cursor)) => step(cursor, Heading::Up),
            (Key::Down, Some(cursor)) => step(cursor, Heading::Down),
            (Key::Return, Some(_)) => Some(Message::Cursor(self.cursor, Some(self.brush))),
            (Key::Delete | Key::Backspace, Some(_)) => Some(Message::Cursor(self.cursor, Some(self.rubber()))),
            _ => None,
        }
    }
}
