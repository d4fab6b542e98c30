//! Splits the text of a Boards file into sections, one for each `$` line.

use std::iter;
use std::ops::Range;

use crate::barricade::rules::{Field, Tile};
use crate::files::{Problem, Severity};

pub const SIDE: usize = Field::SIDE;
pub const FIELDS: usize = SIDE * SIDE;
/// The most consecutive empty lines that a section keeps. `MOST_LINES` limits its total number of lines. Lines beyond
/// these limits cannot be rows of a board.
const MOST_EMPTY_LINES: usize = 2 * SIDE;
const MOST_LINES: usize = 4 * FIELDS;
const BLANKS: [char; 2] = [' ', '\t'];

pub fn is_field(symbol: char) -> bool {
    Tile::from_char(symbol).is_some()
}

/// A line of the file, or the part of it that belongs to one board.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub text: &'a str,
    /// The line number, counted from 1.
    pub number: usize,
    whole: &'a str,
    /// The offset of `text` in `whole`. The skipped part is ASCII, so this counts both bytes and columns.
    margin: usize,
}

impl<'a> Line<'a> {
    pub fn width(&self) -> usize {
        self.text.chars().count()
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start_matches(BLANKS).is_empty()
    }

    /// Returns the index and value of the first character that is not valid in a row.
    pub fn stranger(&self) -> Option<(usize, char)> {
        self.text.chars().enumerate().find(|&(_, symbol)| !is_field(symbol) && symbol != '\t')
    }

    pub fn is_note(&self) -> bool {
        self.stranger().is_some()
    }

    /// Returns whether this line looks like a row of a board, possibly with typos.
    pub fn looks_drawn(&self) -> bool {
        let marks = || self.text.chars().filter(|symbol| !BLANKS.contains(symbol));
        let mostly_fields = marks().filter(|&symbol| is_field(symbol)).count() * 2 > marks().count();
        mostly_fields || self.is_note() && self.width() == SIDE && marks().filter(|c| c.is_alphabetic()).count() < 8
    }

    /// Returns the byte offset in `text` at which the whole line begins. The line must be a slice of `text`.
    pub fn offset_in(&self, text: &str) -> usize {
        self.whole.as_ptr().addr() - text.as_ptr().addr()
    }

    /// Returns the line without its first `count` characters, which must be ASCII.
    pub fn after(self, count: usize) -> Line<'a> {
        Line { text: &self.text[count..], margin: self.margin + count, ..self }
    }

    /// Creates a problem report for this line. `index` is the position in `text` of the character to point at.
    pub fn problem(&self, severity: Severity, index: Option<usize>, message: impl Into<String>) -> Problem {
        let column = index.map(|index| self.margin + index + 1);
        Problem { severity, line: self.number, column, message: message.into(), source: self.whole.into() }
    }
}

/// A `$` line and everything up to the next one.
#[derive(Debug)]
pub struct Section<'a> {
    /// The `$` line, starting at the `$`.
    pub heading: Line<'a>,
    /// The lines below the heading, without the indent that they share with it.
    pub lines: Vec<Line<'a>>,
    /// The section's byte range in the file's text.
    pub span: Range<usize>,
    indent: &'a str,
    /// The number of field characters in the lines so far, not counting notes.
    fields: usize,
    /// The number of consecutive empty lines just read.
    gap: usize,
}

impl<'a> Section<'a> {
    pub fn name(&self) -> &'a str {
        self.heading.text[1..].trim()
    }

    /// Starts a new section if `line` is a `$` line. `start` is the line's byte offset in the file's text.
    fn open(line: Line<'a>, start: usize) -> Option<Section<'a>> {
        let (indent, name) = line.text.split_once('$')?;
        // `$` is Shift+4, so inside a row it is a typo and not the start of the next board.
        let is_row = !indent.is_empty() && line.width() == SIDE && name.chars().all(is_field);
        (indent.trim_start_matches(BLANKS).is_empty() && !is_row).then(|| Section {
            heading: line.after(indent.len()),
            lines: Vec::new(),
            span: start..start,
            indent,
            fields: 0,
            gap: 0,
        })
    }

    /// Returns the offset of the next board's `$`, if it follows this board's last field within `line`.
    fn runs_into_next(&self, line: Line<'_>) -> Option<usize> {
        let (before, name) = line.text.split_once('$')?;
        let row = before.strip_prefix(self.indent).unwrap_or(before);
        // A board with a field too few or too many is an error, but the next board must still be recognised.
        let plainly_next = !row.trim().is_empty()
            && name.starts_with(char::is_alphabetic)
            && (row.len() >= SIDE || self.lines.len() >= SIDE - 1);
        let ends_here = !row.is_empty() && self.fields + row.len() == FIELDS || plainly_next;
        (ends_here && row.chars().all(is_field)).then_some(before.len())
    }

    fn push(&mut self, line: Line<'a>) {
        if !line.is_note() {
            self.fields += line.text.strip_prefix(self.indent).unwrap_or(line.text).len();
        }
        self.gap = if line.text.is_empty() { self.gap + 1 } else { 0 };
        if self.gap <= MOST_EMPTY_LINES && self.lines.len() < MOST_LINES {
            self.lines.push(line);
        }
    }

    /// Returns the leading lines of `rest` that this section would discard, so that they can be skipped in bulk. Speed
    /// matters because the editor parses the text again after every stroke.
    fn passes_over<'t>(&self, rest: &'t str) -> &'t str {
        if self.lines.len() >= MOST_LINES {
            let before_dollar = &rest[..rest.find('$').unwrap_or(rest.len())];
            &rest[..before_dollar.rfind('\n').map_or(0, |end| end + 1)]
        } else if self.gap >= MOST_EMPTY_LINES {
            &rest[..rest.bytes().take_while(|&byte| byte == b'\n').count()]
        } else {
            ""
        }
    }

    fn close(mut self, end: usize) -> Section<'a> {
        let indent = self.indent;
        let shared = self.lines.iter().all(|line| line.text.starts_with(indent) || line.is_blank() || line.is_note());
        // A stray space before the `$` must not strip the first column from rows that are already 16 fields wide.
        let whole_already = self.lines.iter().all(|line| line.is_note() || matches!(line.text.len(), 0 | SIDE));
        if shared && !whole_already {
            for line in &mut self.lines {
                *line = line.after(iter::zip(line.text.bytes(), indent.bytes()).take_while(|(a, b)| a == b).count());
            }
        }
        self.span.end = end;
        self
    }
}

/// Looks for a board without a heading above the first `$` line. Returns its first row if enough lines look like rows.
pub fn stray_rows(text: &str) -> Option<Line<'_>> {
    let title = &text[..sections(text).next().map_or(text.len(), |first| first.span.start)];
    let lines = text.lines().zip(1..).take(title.lines().count());
    let lines = lines.map(|(whole, number)| Line { text: whole, number, whole, margin: 0 });
    let drawn = || lines.clone().filter(|line| !line.is_note() && !line.is_blank());
    let is_board = drawn().count() >= SIDE / 4 && drawn().any(|line| line.text.contains(['*', '1', '2', '3', '4']))
        || drawn().any(|line| line.width() >= FIELDS);
    if is_board { drawn().next() } else { None }
}

/// Splits a decoded file into sections. Text above the first `$` line is a title and belongs to no section.
pub fn sections(text: &str) -> impl Iterator<Item = Section<'_>> {
    let mut current: Option<Section<'_>> = None;
    let (mut next_start, mut number) = (0, 0);
    iter::from_fn(move || {
        loop {
            let passed = current.as_ref().map_or("", |section| section.passes_over(&text[next_start..]));
            next_start += passed.len();
            number += passed.bytes().filter(|&byte| byte == b'\n').count() + 1;
            let Some(ended) = text[next_start..].split_inclusive('\n').next() else { break };
            let whole = ended.trim_end_matches('\n');
            let (mut line, mut start) = (Line { text: whole, number, whole, margin: 0 }, next_start);
            next_start += ended.len();
            if let Some(section) = &mut current
                && let Some(dollar) = section.runs_into_next(line)
            {
                section.push(Line { text: &whole[..dollar], ..line });
                (line, start) = (line.after(dollar), start + dollar);
            }
            if let Some(next) = Section::open(line, start) {
                if let Some(finished) = current.replace(next) {
                    return Some(finished.close(start));
                }
            } else if let Some(section) = &mut current {
                section.push(line);
            }
        }
        Some(current.take()?.close(text.len()))
    })
}
