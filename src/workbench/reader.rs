//! A window that shows a text.

use std::path::PathBuf;

use crate::files::{decode, file_name};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::text::{self, CELL, LINE_PITCH};
use crate::intuition::{Key, Page, Window};

pub const SIZE_LIMIT: u64 = 4 << 20;
/// As many as the widest window has.
const COLUMNS: usize = 77;
const MOST_LINES: usize = 100_000;

pub struct Reader {
    pub number: u32,
    pub path: PathBuf,
    pub summons: u32,
    lines: Vec<String>,
    width: i32,
}

/// Without the console's codes for bold and colour, and with spaces for tabs.
fn plain(line: &str) -> String {
    let (mut letters, mut plain, mut column) = (line.chars(), String::new(), 0);
    while let Some(letter) = letters.next() {
        match letter {
            '\x1b' | '\u{9b}' => drop(letters.find(char::is_ascii_alphabetic)),
            '\t' => {
                plain.push_str(&" ".repeat(8 - column % 8));
                column = 0;
            }
            _ if letter.is_control() => {}
            _ => {
                plain.push(letter);
                column += 1;
            }
        }
    }
    plain
}

/// `None` if these bytes are no text.
pub fn lines(bytes: &[u8]) -> Option<Vec<String>> {
    let whole = decode(bytes);
    let odd = whole
        .chars()
        .filter(|letter| letter.is_control() && !letter.is_whitespace() && !"\x1b\u{9b}".contains(*letter));
    if odd.count() * 32 > whole.len() || whole.is_empty() && !bytes.is_empty() {
        return None;
    }
    Some(text::wrap(&whole.lines().map(plain).collect::<Vec<_>>().join("\n"), COLUMNS, MOST_LINES))
}

impl Reader {
    pub fn new(number: u32, path: PathBuf, lines: Vec<String>) -> Reader {
        let width = lines.iter().map(|line| text::width(line)).max().unwrap_or(0);
        Reader { number, path, summons: 0, lines, width }
    }

    pub fn window<'a, M: Clone + 'a>(&'a self, on_close: M) -> Window<'a, M> {
        let extent = Rect::new(0, 0, self.width + 2, self.lines.len() as i32 * LINE_PITCH + 2);
        let size = Point::new(extent.w.max(30 * CELL), extent.h.clamp(4 * LINE_PITCH, 22 * LINE_PITCH + 2));
        Window::new("text", file_name(&self.path), size.x, size.y)
            .numbered(self.number)
            .summoned(self.summons)
            .scrolling(Page { extent, ..Page::default() })
            .on_close(on_close.clone())
            .on_key(Key::Escape, on_close)
            .paint(|canvas| self.paint(canvas))
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let visible = canvas.visible();
        for row in (visible.y - 2).max(0) / LINE_PITCH..=visible.bottom() / LINE_PITCH {
            if let Some(line) = self.lines.get(row as usize) {
                canvas.text(Point::new(1, 2 + row * LINE_PITCH), line, Pen::BLACK);
            }
        }
    }
}
