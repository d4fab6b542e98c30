//! Measures, clips, wraps and draws text in the fixed-width font of 8 x 8 pixels.

use crate::graphics::{Canvas, Pen, Point, Rect};

/// The width and height of a character, in pixels.
pub const CELL: i32 = 8;

/// The distance from one line of a paragraph to the next, in pixels.
pub const LINE_PITCH: i32 = 9;

pub fn width(text: &str) -> i32 {
    text.chars().count() as i32 * CELL
}

/// Returns how many characters fit into `pixels`.
pub fn columns(pixels: i32) -> usize {
    (pixels / CELL).max(0) as usize
}

/// Truncates `text` to `columns` characters. If anything is cut off, the last one is `…`.
pub fn clip(text: &str, columns: usize) -> String {
    match text.chars().nth(columns) {
        None => text.into(),
        Some(_) => text.chars().take(columns.saturating_sub(1)).chain(['…']).collect(),
    }
}

/// Returns `full` if it fits into `columns` characters, and otherwise `brief`.
pub fn fitting(columns: usize, full: String, brief: String) -> String {
    if full.chars().count() <= columns { full } else { brief }
}

/// Truncates `text` to `columns` characters by replacing its start with `…`. This suits paths, whose end matters most.
pub fn clip_start(text: &str, columns: usize) -> String {
    clip(&text.chars().rev().collect::<String>(), columns).chars().rev().collect()
}

/// Wraps `text` into at most `lines` lines, breaking at newlines, at spaces, and if necessary inside a word. If text is
/// left over, the last line ends in `…`.
pub fn wrap(text: &str, columns: usize, lines: usize) -> Vec<String> {
    let mut wrapped = Vec::new();
    for mut rest in text.lines() {
        while wrapped.len() <= lines
            && let Some((limit, next)) = rest.char_indices().nth(columns)
        {
            let end = rest[..limit + next.len_utf8()].rfind(' ').filter(|&space| space > 0).unwrap_or(limit);
            wrapped.push(rest[..end].to_owned());
            rest = rest[end..].trim_start();
        }
        wrapped.push(rest.to_owned());
    }
    if wrapped.len() > lines {
        wrapped.truncate(lines);
        if let Some(last) = wrapped.last_mut() {
            *last = clip(&format!("{last}…"), columns);
        }
    }
    wrapped
}

/// Draws `text` wrapped to `area`, leaving out what does not fit.
pub fn paragraph(canvas: &mut Canvas<'_>, area: Rect, text: &str, pen: Pen) {
    let lines = ((area.h + 1) / LINE_PITCH) as usize;
    for (row, line) in (0..).zip(wrap(text, columns(area.w), lines)) {
        canvas.text(Point::new(area.x, area.y + row * LINE_PITCH), &line, pen);
    }
}

/// Returns the position at which to draw `text` so that it is centred in `area`.
pub fn centred(area: Rect, text: &str) -> Point {
    Point::new(area.x + (area.w - width(text)) / 2, area.y + (area.h - CELL + 1) / 2)
}

/// Turns `words` into a sentence by capitalising the first letter and adding a full stop.
pub fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_prefers_spaces_keeps_empty_lines_and_marks_what_it_drops() {
        assert_eq!(wrap("ab cd ef\n\nghijklß", 5, 9), ["ab cd", "ef", "", "ghijk", "lß"]);
        assert_eq!(wrap("ab cd ef gh ij", 5, 2), ["ab cd", "ef g…"]);
    }

    #[test]
    fn clipping_keeps_what_fits() {
        assert_eq!([clip("Größe", 5), clip("Größe", 4), clip_start("Größe", 4)], ["Größe", "Grö…", "…öße"]);
    }
}
