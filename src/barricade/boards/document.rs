//! The text of a Boards file while it is being edited, with undo and redo.
//!
//! Every change replaces one range of the text, so the rest is preserved: other boards, broken boards, notes, and
//! anything else that the parser ignores.

use std::collections::HashSet;
use std::ops::Range;

use super::collection::MAX_BOARDS;
use super::rows;
use super::section::{Section, sections};
use crate::barricade::rules::Layout;
use crate::files::Problem;

/// The most boards that can be selected for editing. Any further boards stay in the text unchanged, like notes.
const MAX_PAGES: usize = 4 * MAX_BOARDS;
const MAX_UNDO: usize = 1000;

/// One board of the text, playable or not.
#[derive(Clone, Debug)]
pub struct Page {
    pub name: String,
    /// The board's layout, which is only a guess if there is a `fault`.
    pub layout: Layout,
    /// The reason why the board's rows cannot be parsed.
    pub fault: Option<Problem>,
    span: Range<usize>,
    /// The byte range of the board's rows in the text, from the start of the first to the end of the last.
    rows: Range<usize>,
    /// Notes that stand between two rows and so break the board. Redrawing moves them below the rows.
    strayed: String,
}

impl Page {
    fn read(section: &Section<'_>, text: &str) -> Page {
        let (reading, fault) = match rows::read(section) {
            Ok(reading) => (reading, None),
            Err(fault) => (rows::salvage(section), Some(fault)),
        };
        let used = || section.lines.iter().filter(|line| reading.lines.contains(&line.number));
        let line_end =
            |start: usize| text[start..section.span.end].find('\n').map_or(section.span.end, |end| start + end + 1);
        let body = line_end(section.span.start);
        let rows = match (used().next(), used().next_back()) {
            (Some(first), Some(last)) => first.offset_in(text)..line_end(last.offset_in(text)),
            _ => body..body,
        };
        let strayed = used().filter(|line| line.is_note() && !line.looks_drawn());
        Page {
            name: section.name().into(),
            strayed: strayed.flat_map(|line| [line.text, "\n"]).collect(),
            layout: reading.layout,
            fault,
            span: section.span.clone(),
            rows,
        }
    }

    /// Returns this page's part of `text` with its rows replaced by `layout`.
    fn redrawn(&self, text: &str, layout: &Layout) -> String {
        let above = notes(text[self.span.start..self.rows.start].split_once('\n').map_or("", |(_, above)| above));
        let below = self.strayed.clone() + &notes(&text[self.rows.end..self.span.end]);
        let text = write(&self.name, &above, layout, &below);
        if pages(&text).next().is_some_and(|read| read.fault.is_none() && read.layout == *layout) {
            return text;
        }
        // The parser ignores surplus rows only if there is no note above the board, so move all notes below it.
        write(&self.name, "", layout, &(above + &below))
    }
}

/// Copies `lines`, but empties the blank ones, because the original Amiga program would read their spaces as fields.
fn notes(lines: &str) -> String {
    lines
        .lines()
        .flat_map(|line| [if line.trim_start_matches([' ', '\t']).is_empty() { "" } else { line }, "\n"])
        .collect()
}

fn pages(text: &str) -> impl Iterator<Item = Page> {
    sections(text).filter(rows::has_data).map(|section| Page::read(&section, text))
}

/// Formats a board as the original Amiga program expects it, with notes `above` and `below` its rows.
fn write(name: &str, above: &str, layout: &Layout, below: &str) -> String {
    format!("${name}\n{above}{}\n{below}", layout.rows().join("\n"))
}

/// An edit that replaces `span` with `text` and then selects `page`.
#[derive(Clone, Debug)]
struct Splice {
    span: Range<usize>,
    text: String,
    page: usize,
}

impl Splice {
    /// Drops the suffix that this edit has in common with `old`, so that the undo history does not store the notes
    /// below a board with every stroke.
    fn trimmed(mut self, old: &str) -> Splice {
        let same =
            old[self.span.clone()].bytes().rev().zip(self.text.bytes().rev()).take_while(|(a, b)| a == b).count();
        let kept = self.text.ceil_char_boundary(self.text.len() - same);
        self.span.end -= self.text.len() - kept;
        self.text.truncate(kept);
        self.text.shrink_to_fit();
        self
    }
}

/// The error that a change would exceed the limit of 64 boards in a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a Boards file holds at most 64 boards")]
pub struct Full;

/// The editable text of a Boards file, with its parsed boards, the selection and the undo history.
#[derive(Clone, Debug)]
pub struct Document {
    text: String,
    pages: Vec<Page>,
    selected: usize,
    undo: Vec<Splice>,
    redo: Vec<Splice>,
    revision: u64,
}

impl Document {
    pub fn new(text: String) -> Document {
        let pages = pages(&text).take(MAX_PAGES).collect();
        Document { text, pages, selected: 0, undo: Vec::new(), redo: Vec::new(), revision: 0 }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns a counter that changes whenever the text does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index.min(self.pages.len().saturating_sub(1));
    }

    /// Returns the selected board, or `None` if the text has no boards.
    pub fn page(&self) -> Option<&Page> {
        self.pages.get(self.selected)
    }

    /// Returns the selected board's part of the text.
    pub fn text_of_page(&self) -> &str {
        self.page().map_or("", |page| &self.text[page.span.clone()])
    }

    /// Replaces the selected board's layout. This also repairs a broken board.
    pub fn draw(&mut self, layout: &Layout) {
        let Some(page) = self.page().filter(|page| page.fault.is_some() || page.layout != *layout) else { return };
        self.change(page.span.clone(), page.redrawn(&self.text, layout), self.selected);
    }

    /// Rewrites every readable board as 16 rows of 16 characters, as the original Amiga program requires.
    pub fn straighten(&mut self) {
        let mut text = self.text.clone();
        for page in self.pages.iter().rev().filter(|page| page.fault.is_none()) {
            let shares_a_line = page.span.start > 0 && !text[..page.span.start].ends_with('\n');
            text.replace_range(page.span.clone(), &page.redrawn(&self.text, &page.layout));
            if shares_a_line {
                text.insert(page.span.start, '\n');
            }
        }
        if text != self.text {
            self.replace_all(text);
        }
    }

    pub fn rename(&mut self, name: &str) {
        let name = name.replace(char::is_control, " ");
        let Some(page) = self.page().filter(|page| page.name != name.trim()) else { return };
        let heading = self.text[page.span.clone()].lines().next().unwrap_or_default();
        let indent = heading.split('$').next().unwrap_or_default();
        let span = page.span.start..page.span.start + heading.len();
        self.change(span, format!("{indent}${}", name.trim()), self.selected);
    }

    /// Adds a board after the selected one, and selects it. If `name` is taken, a number is appended.
    pub fn add(&mut self, name: &str, layout: &Layout) -> Result<(), Full> {
        if self.pages.len() >= MAX_BOARDS {
            return Err(Full);
        }
        let mut unique = name.to_owned();
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
        for number in 2.. {
            if !self.pages.iter().any(|page| page.name.eq_ignore_ascii_case(&unique)) {
                break;
            }
            unique = format!("{stem} {number}");
        }
        let (end, index) = self.page().map_or((self.text.len(), 0), |page| (page.span.end, self.selected + 1));
        self.change(end..end, write(&unique, "", layout, ""), index);
        Ok(())
    }

    /// Removes the selected board, with the notes below its `$` line.
    pub fn delete(&mut self) {
        if let Some(page) = self.page() {
            self.change(page.span.clone(), String::new(), self.selected);
        }
    }

    /// Replaces the text with `theirs`, followed by the boards that were added or changed here compared with `base`.
    pub fn merge_into(&mut self, theirs: &str, base: &str) -> Result<(), Full> {
        let known: HashSet<&str> = [theirs, base]
            .into_iter()
            .flat_map(|text| sections(text).map(|section| text[section.span].trim_end()))
            .collect();
        let mine = self.pages.iter().map(|page| &self.text[page.span.clone()]);
        let mine: Vec<&str> = mine.filter(|board| !known.contains(board.trim_end())).collect();
        let count = pages(theirs).take(MAX_PAGES).count() + mine.len();
        if count > MAX_BOARDS {
            return Err(Full);
        }
        let ended =
            |text: &str| if text.is_empty() || text.ends_with('\n') { text.into() } else { format!("{text}\n") };
        self.replace_all([theirs].into_iter().chain(mine).map(ended).collect());
        self.select(count);
        Ok(())
    }

    pub fn replace_all(&mut self, text: String) {
        self.change(0..self.text.len(), text, self.selected);
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        let inverse = self.undo.pop().map(|splice| self.apply(splice));
        self.redo.extend(inverse);
    }

    pub fn redo(&mut self) {
        let inverse = self.redo.pop().map(|splice| self.apply(splice));
        self.undo.extend(inverse);
    }

    fn change(&mut self, span: Range<usize>, mut text: String, page: usize) {
        // The previous board may lack a newline after its last field.
        if span.start > 0 && !self.text[..span.start].ends_with('\n') {
            text.insert(0, '\n');
        }
        let inverse = self.apply(Splice { span, text, page }.trimmed(&self.text));
        if self.undo.len() == MAX_UNDO {
            self.undo.remove(0);
        }
        self.undo.push(inverse);
        self.redo.clear();
    }

    /// Applies a splice and returns its inverse.
    fn apply(&mut self, Splice { span, text, page }: Splice) -> Splice {
        let inverse = Splice { span: span.start..span.start + text.len(), text: self.text[span.clone()].into(), page };
        self.text.replace_range(span, &text);
        self.pages = pages(&self.text).take(MAX_PAGES).collect();
        self.select(page);
        self.revision += 1;
        inverse
    }
}
