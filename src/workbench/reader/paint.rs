//! Drawing a page of a text or a guide.

use super::page::{Link, Page, Run, Style};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::CELL;
use crate::intuition::{Relief, thin_bevel};

/// The inner width of the widest window.
pub const WIDEST: i32 = 618;
const MARGIN: Point = Point::new(1, 2);

/// The mapping from a page's rows and columns to pixels.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub page: &'a Page,
    /// The distance from one line to the next, in pixels.
    pub pitch: i32,
}

impl Layout<'_> {
    /// Returns the top left corner of a character cell. Only 77 cells fit between the window's borders, so the letters
    /// of a wider page are moved closer together.
    fn corner(self, row: usize, column: usize) -> Point {
        let (columns, room) = (self.page.width.max(1) as i32, WIDEST - 2 * MARGIN.x);
        MARGIN + Point::new(column as i32 * room.min(columns * CELL) / columns, row as i32 * self.pitch)
    }

    pub fn extent(self) -> Rect {
        let corner = self.corner(self.page.lines.len(), self.page.width);
        Rect::new(0, 0, corner.x + MARGIN.x, corner.y)
    }

    fn cells(self, row: usize, column: usize, text: &str) -> Rect {
        let (start, end) = (self.corner(row, column), self.corner(row, column + text.chars().count()));
        Rect::new(start.x, start.y - 1, end.x - start.x, self.pitch)
    }

    pub fn button(self, link: &Link) -> Rect {
        self.cells(link.row, link.column, &link.label).inset(-1, 0)
    }

    pub fn paint(self, canvas: &mut Canvas<'_>, chosen: Option<usize>) {
        let visible = canvas.visible();
        let rows = (visible.y / self.pitch - 1).max(0) as usize..(visible.bottom() / self.pitch + 1) as usize;
        for (row, line) in self.page.lines.iter().enumerate().take(rows.end).skip(rows.start) {
            for Run { column, text, style } in line {
                if style.paper != Style::PLAIN.paper {
                    canvas.fill(self.cells(row, *column, text), style.paper);
                }
                self.write(canvas, row, *column, text, *style);
            }
        }
        for (nth, link) in self.page.links.iter().enumerate().filter(|(_, link)| rows.contains(&link.row)) {
            let is_chosen = chosen == Some(nth);
            canvas.fill(self.button(link), if is_chosen { Pen::BLUE } else { Pen::GREY });
            thin_bevel(canvas, self.button(link), if is_chosen { Relief::Recessed } else { Relief::Raised });
            self.write(canvas, link.row, link.column, &link.label, Style::PLAIN);
        }
    }

    /// Draws styled text. As on the Amiga, bold letters are drawn twice, and italic ones have their upper half shifted
    /// to the right.
    fn write(self, canvas: &mut Canvas<'_>, row: usize, column: usize, text: &str, style: Style) {
        const UPPER_HALF: Rect = Rect::new(0, -1, CELL + 2, CELL / 2 + 1);
        const LOWER_HALF: Rect = Rect::new(0, CELL / 2, CELL + 2, CELL / 2);
        for (column, letter) in (column..).zip(text.chars()).filter(|&(_, letter)| letter != ' ') {
            for (half, slant) in [(UPPER_HALF, style.is_italic.into()), (LOWER_HALF, 0)] {
                let mut part = canvas.within(half.offset(self.corner(row, column)));
                for smear in 0..=i32::from(style.is_bold) {
                    part.text(Point::new(slant + smear, -half.y), letter.encode_utf8(&mut [0; 4]), style.ink);
                }
            }
        }
        if style.is_underlined {
            let cells = self.cells(row, column, text);
            canvas.fill(Rect { y: cells.bottom() - 1, h: 1, ..cells }, style.ink);
        }
    }
}
