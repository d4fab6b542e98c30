//! Parses a section's lines into 16 rows of 16 fields.
//!
//! A space is a field, but text editors silently strip and add spaces. Several interpretations are therefore tried, the
//! strictest first, and each warns about anything that could have misaligned the rows.

use std::ops::RangeInclusive;
use std::{array, iter};

use super::section::{FIELDS, Line, SIDE, Section};
use crate::barricade::rules::{Layout, Tile};
use crate::files::Problem;
use crate::files::Severity::{Error, Warning};

/// The name of the built-in board that has the paths of the printed Malefiz game.
pub const PRINTED: &str = "Classic";

const TAB_STOP: usize = 8;
/// The most warnings about ignored lines for one board.
const MAX_IGNORED: usize = 20;

/// A parsed layout, with the warnings that parsing produced.
pub struct Reading {
    pub layout: Layout,
    pub warnings: Vec<Problem>,
    /// The numbers of the lines that the layout came from.
    pub lines: RangeInclusive<usize>,
}

impl Reading {
    fn new(tiles: &[Tile], used: &[Line<'_>], mut warnings: Vec<Problem>, ignored: &[Line<'_>]) -> Reading {
        warnings.extend(ignored.iter().filter(|line| !line.text.is_empty()).take(MAX_IGNORED).map(|line| {
            let what = match line {
                _ if line.is_note() => "a note is ignored",
                _ if line.is_blank() => "spaces outside the 16 rows are ignored",
                _ => "fields after the 256th are ignored",
            };
            line.problem(Warning, Some(0), what)
        }));
        warnings.sort_by_key(|warning| warning.line);
        let mut numbers = used.iter().map(|line| line.number);
        let first = numbers.next().unwrap_or(0);
        let lines = first..=numbers.next_back().unwrap_or(first);
        Reading { layout: Layout(array::from_fn(|index| tiles[index])), warnings, lines }
    }
}

/// Returns whether the section is meant as a board, unlike `$VER: ...` or `$END` and any notes below them.
pub fn has_data(section: &Section<'_>) -> bool {
    let drawn = || section.lines.iter().filter(|line| line.looks_drawn());
    let fields: usize = section.lines.iter().filter(|line| !line.is_note()).map(Line::width).sum();
    drawn().any(|line| !line.is_note() || line.width() > FIELDS / 2) || drawn().count() > 1 || fields >= FIELDS
}

pub fn read(section: &Section<'_>) -> Result<Reading, Problem> {
    let lines = &section.lines[..];
    let exact = lines.iter().map(Line::width).sum::<usize>() == FIELDS;
    (if exact { first_256(lines) } else { None })
        .or_else(|| by_rows(lines, |line| line.text.is_empty()))
        // Text editors add spaces to the empty lines between boards as well as to rows.
        .or_else(|| by_rows(lines, |line| line.is_blank() && columns(line).count() < SIDE))
        .or_else(|| first_256(lines))
        .ok_or_else(|| fault(section))
}

/// Guesses the layout of a board that cannot be parsed, as a starting point for repairing it.
pub fn salvage(section: &Section<'_>) -> Reading {
    let mut rows = likely_rows(&section.lines);
    rows.retain(|line| !line.is_note() || line.looks_drawn());
    let mut tiles: Vec<Tile> = if is_run_on(&rows) {
        rows.iter().flat_map(|line| tiles_of(line).take(line.width())).take(FIELDS).collect()
    } else {
        rows.truncate(SIDE);
        rows.iter().flat_map(|line| tiles_of(line).take(SIDE)).collect()
    };
    tiles.resize(FIELDS, Tile::Wall);
    Reading::new(&tiles, &rows, Vec::new(), &[])
}

/// Parses as the original Amiga program does: takes the first 256 fields, ignoring line breaks.
fn first_256(lines: &[Line<'_>]) -> Option<Reading> {
    let mut tiles = Vec::with_capacity(FIELDS);
    let mut uneven = None;
    for (index, line) in lines.iter().enumerate() {
        let used = line.text.len().min(FIELDS - tiles.len());
        for symbol in line.text.bytes().take(used) {
            tiles.push(Tile::from_char(symbol.into())?);
        }
        if used % SIDE != 0 && uneven.is_none() {
            let cause = format!("a line of {} fields, not 16: the rows may be skewed", line.width());
            uneven = Some(line.problem(Warning, Some(used.min(SIDE)), cause));
        }
        if tiles.len() == FIELDS {
            let rest = line.after(used);
            let ignored = [&[rest], &lines[index + 1..]].concat();
            return rest.is_blank().then(|| Reading::new(&tiles, &lines[..=index], Vec::from_iter(uneven), &ignored));
        }
    }
    None
}

/// Parses one row from each line. `is_gap` identifies lines that may be mere spacing.
fn by_rows(lines: &[Line<'_>], is_gap: impl Fn(&Line<'_>) -> bool) -> Option<Reading> {
    let (mut rows, mut ignored) = without_outer_notes(lines, |line| !line.is_note());
    let certain = if rows.iter().filter(|line| !is_gap(line)).count() == SIDE { 0 } else { SIDE };
    ignored.extend(rows.extract_if(certain.min(rows.len()).., |line| is_gap(line)));
    let mut warnings = Vec::from_iter(take_back_mail_spaces(&mut rows));
    if rows.len() != SIDE || rows.iter().any(|line| line.is_note() || overflow(line).is_some()) {
        return None;
    }
    let is_long = |line: &&Line<'_>| line.width() > SIDE;
    if let Some(line) = rows.iter().filter(is_long).find(|line| line.text.starts_with(' '))
        && !rows.iter().all(|line| is_long(&line))
    {
        let cause = "only some rows run past column 16: this one may have been pushed to the right";
        warnings.push(line.problem(Warning, Some(SIDE), cause));
    }
    for (row, line) in rows.iter().enumerate() {
        if let Some(tab) = line.text.find('\t') {
            warnings.push(line.problem(Warning, Some(tab), "a tab is read as spaces (tab width 8)"));
        }
        let padding = match columns(line).count() {
            0 if row == 0 || row == SIDE - 1 => "an empty line is read as a row: a row may be missing".into(),
            0 => "an empty line is read as a row of spaces".into(),
            width @ ..SIDE => format!("a row of {width} is padded with spaces to 16 fields"),
            _ => continue,
        };
        warnings.push(line.problem(Warning, Some(line.width()), padding));
    }
    let tiles: Vec<Tile> = rows.iter().flat_map(|line| tiles_of(line).take(SIDE)).collect();
    Some(Reading::new(&tiles, &rows, warnings, &ignored))
}

/// Undoes mail's space-stuffing, which adds a space to each line that begins with one. Acts only if exactly those rows
/// are one space too long, and then returns a warning.
fn take_back_mail_spaces(rows: &mut [Line<'_>]) -> Option<Problem> {
    let is_indented = |line: &Line<'_>| line.text.starts_with(' ');
    let is_explained = |line: &Line<'_>| match is_indented(line) {
        true => line.text.starts_with("  ") && line.width() == SIDE + 1,
        false => line.width() == SIDE,
    };
    // If every row both begins and ends with a space, the extra one could equally be a trailing space from an editor.
    let is_telling = |line: &Line<'_>| !is_indented(line) || !line.text.ends_with(' ');
    if !rows.iter().all(is_explained) || !rows.iter().any(is_telling) {
        return None;
    }
    let cause = "the rows that begin with a space are one too long, as mail makes them: that space is left out";
    let warning = rows.iter().find(|line| is_indented(line))?.problem(Warning, Some(0), cause);
    for line in rows.iter_mut().filter(|line| is_indented(line)) {
        *line = line.after(1);
    }
    Some(warning)
}

/// Splits off the notes above the first row and below the last. Returns the remaining lines, then those notes.
fn without_outer_notes<'a>(lines: &[Line<'a>], is_row: impl Fn(&Line<'_>) -> bool) -> (Vec<Line<'a>>, Vec<Line<'a>>) {
    let mut rows = lines.iter().filter(|line| !line.is_blank() && is_row(line)).map(|line| line.number);
    let first = rows.next().unwrap_or(usize::MAX);
    let inside = first..=rows.next_back().unwrap_or(first);
    lines.iter().partition(|line| inside.contains(&line.number) || !line.is_note())
}

/// Returns the line's columns with tabs expanded to spaces, each with the index of the character it came from.
fn columns(line: &Line<'_>) -> impl Iterator<Item = (usize, char)> {
    let mut column = 0;
    line.text.chars().enumerate().flat_map(move |(index, symbol)| {
        let (symbol, width) = if symbol == '\t' { (' ', TAB_STOP - column % TAB_STOP) } else { (symbol, 1) };
        column += width;
        iter::repeat_n((index, symbol), width)
    })
}

/// Returns the line's columns as an endless sequence of tiles. Missing and unknown characters become empty fields.
fn tiles_of(line: &Line<'_>) -> impl Iterator<Item = Tile> {
    columns(line).map(|(_, symbol)| Tile::from_char(symbol).unwrap_or(Tile::Empty)).chain(iter::repeat(Tile::Empty))
}

/// Returns the index of the first non-space character beyond column 16.
fn overflow(line: &Line<'_>) -> Option<usize> {
    columns(line).skip(SIDE).find(|&(_, symbol)| symbol != ' ').map(|(index, _)| index)
}

/// Returns the lines that the author of a broken board most likely meant as rows.
fn likely_rows<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let (mut rows, _) = without_outer_notes(lines, |line| !line.is_note() || line.looks_drawn());
    // Empty lines are rows only in a file whose trailing spaces were stripped.
    if rows.iter().all(|line| line.text.is_empty() || line.is_note() || line.width() >= SIDE) {
        rows.retain(|line| !line.text.is_empty());
    }
    while rows.len() > SIDE && rows.last().is_some_and(Line::is_blank) {
        rows.pop();
    }
    rows
}

/// Diagnoses a section that could not be parsed in any way.
fn fault(section: &Section<'_>) -> Problem {
    let rows = likely_rows(&section.lines);
    if let Some((line, (index, symbol))) = rows.iter().find_map(|line| Some((line, line.stranger()?))) {
        let cause = match symbol {
            '!'..='~' => format!("unknown character `{symbol}`"),
            _ => format!("unknown character `{symbol}` (U+{:04X})", u32::from(symbol)),
        };
        return line.problem(Error, Some(index), cause);
    }
    if is_run_on(&rows) {
        let count: usize = rows.iter().map(Line::width).sum();
        return section.heading.problem(Error, None, format!("{count} fields, not 256"));
    }
    if let Some((line, index)) = rows.iter().find_map(|line| Some((line, overflow(line)?))) {
        let width = columns(line).count();
        // The printed Malefiz board is 17 fields wide, so point a user who typed it in to the built-in version.
        let is_printed_width = 2 * rows.iter().filter(|row| columns(row).count() == SIDE + 1).count() > rows.len();
        let advice = if is_printed_width {
            format!("; the built-in board {PRINTED} is Malefiz in 16 columns")
        } else {
            String::new()
        };
        return line.problem(Error, Some(index), format!("a row of {width} fields, not 16{advice}"));
    }
    let cause = match rows.len() {
        1 => "1 row, not 16".into(),
        SIDE => "the rows do not make 16 x 16 fields".into(),
        count => format!("{count} rows, not 16"),
    };
    rows.get(SIDE).unwrap_or(&section.heading).problem(Error, None, cause)
}

/// Returns whether the board was typed with several rows on each line.
fn is_run_on(rows: &[Line<'_>]) -> bool {
    rows.len() <= SIDE / 2 && rows.first().is_some_and(|line| line.width() >= 2 * SIDE)
}
