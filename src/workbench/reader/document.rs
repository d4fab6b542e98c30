//! A text or a guide, set in lines of a console's width.

use std::path::{Path, PathBuf};

use super::guide;
use crate::files::volume::{self, Place, host_file};
use crate::files::{FileError, decode, file_name};
use crate::graphics::Pen;

pub const SIZE_LIMIT: u64 = 4 << 20;
pub const COLUMNS: usize = 80;
/// The most lines that a document's pages have together.
pub const MOST_LINES: usize = 100_000;
const TAB_STOP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub ink: Pen,
    pub paper: Pen,
}

impl Style {
    pub const PLAIN: Style =
        Style { is_bold: false, is_italic: false, is_underlined: false, ink: Pen::BLACK, paper: Pen::GREY };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alignment {
    #[default]
    Left,
    Centre,
    Right,
}

/// A piece of a line in one style.
#[derive(Clone, Debug)]
pub struct Run {
    pub column: usize,
    pub text: String,
    pub style: Style,
}

/// What a link does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// A page by its name, which may follow a file's path, and the line to show.
    Page(String, usize),
    Close,
    /// An AmigaDOS or ARexx command. Its words are not even kept.
    Command,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub label: String,
    pub row: usize,
    pub column: usize,
    pub target: Target,
}

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub name: String,
    pub title: String,
    pub lines: Vec<Vec<Run>>,
    pub links: Vec<Link>,
    /// The columns of its longest line.
    pub width: usize,
    /// The names of the pages that its buttons lead to, where the author has chosen them.
    pub contents: Option<String>,
    pub index: Option<String>,
    pub previous: Option<String>,
    pub next: Option<String>,
}

#[derive(Debug)]
pub struct Document {
    pub path: PathBuf,
    /// There is at least one.
    pub pages: Vec<Page>,
    pub is_guide: bool,
}

impl Document {
    /// `None` if these bytes are no text.
    pub fn of(path: &Path, bytes: &[u8]) -> Option<Document> {
        let text = without_console_codes(&decode(bytes));
        let odd = text.chars().filter(|letter| letter.is_control() && !letter.is_whitespace());
        if odd.count() * 32 > text.len() || text.is_empty() && !bytes.is_empty() {
            return None;
        }
        let guide = guide::pages(&text);
        let (is_guide, plain) = (guide.is_some(), || vec![plain_page(file_name(path), &text)]);
        Some(Document { path: path.into(), pages: guide.unwrap_or_else(plain), is_guide })
    }

    pub fn page_named(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.pages.iter().position(|page| page.name.to_lowercase() == name)
    }

    /// Reads the file that a link in the document at `from` names.
    ///
    /// The link's path held on its author's Amiga, so ever shorter ends of it are tried, in the document's drawer and in
    /// those above it, and then its name anywhere on the same disk. It never leads out of that disk, or above a folder of the host's.
    pub fn linked(from: &Path, link: &str) -> Result<Document, FileError> {
        const MOST_STEPS: usize = 8;
        let steps: Vec<&str> = link.split(['/', ':', '\\']).filter(|step| !["", ".", ".."].contains(step)).collect();
        let ends = (steps.len().saturating_sub(MOST_STEPS)..steps.len()).map(|start| steps[start..].join("/"));
        let disk = host_file(from).unwrap_or(from);
        let drawers =
            from.ancestors().skip(1).enumerate().take_while(|(nth, drawer)| *nth == 0 || drawer.starts_with(disk));
        let mut candidates = drawers.flat_map(|(_, drawer)| ends.clone().map(move |end| drawer.join(end)));
        let missing =
            || FileError::new(Path::new(steps.last().unwrap_or(&link)), "the guide links to it, but it is not there");
        let anywhere = || {
            let (top, name) = (Place::of(disk).ok()??, steps.last()?.to_lowercase());
            top.files().find(|file| file.name().to_lowercase() == name).map(|file| file.path())
        };
        let path = candidates.find(|path| host_file(path).is_some() && volume::exists(path));
        let path = path.or_else(anywhere).ok_or_else(missing)?;
        Document::of(&path, &volume::read(&path, SIZE_LIMIT)?)
            .ok_or_else(|| FileError::new(&path, "only texts and guides are shown"))
    }
}

/// Drops the console's codes for bold and colour. Windows-1252 has `›` where the Amiga has their opening byte.
fn without_console_codes(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((start, opening)) = rest.match_indices(['\x1b', '\u{9b}', '›']).next() {
        plain += &rest[..start];
        rest = &rest[start + opening.len()..];
        let mut after =
            rest.trim_start_matches('[').trim_start_matches(|letter| matches!(letter, '0'..='9' | ';')).chars();
        match after.next() {
            Some(last) if last == 'm' || opening != "›" && last.is_ascii_alphabetic() => rest = after.as_str(),
            _ if opening == "›" => plain += opening,
            _ => {}
        }
    }
    plain + rest
}

fn plain_page(title: String, text: &str) -> Page {
    let mut setter = Typesetter::new(Page { title, ..Page::default() }, MOST_LINES);
    for line in text.lines() {
        setter.write(line);
        setter.end_line();
    }
    setter.finish()
}

#[derive(Clone, Copy)]
struct Letter {
    character: char,
    style: Style,
    /// By its place among the page's links.
    link: Option<usize>,
}

/// Fills a page, and breaks a line that is too long at its last space.
pub struct Typesetter {
    pub page: Page,
    pub style: Style,
    pub alignment: Alignment,
    /// The columns before every line.
    pub indent: usize,
    /// Whether the author's line ends count even on a page that joins its lines.
    pub keeps_lines: bool,
    line: Vec<Letter>,
    /// Whether the line is full, and a space has followed it.
    is_after_gap: bool,
    most_lines: usize,
}

impl Typesetter {
    pub fn new(page: Page, most_lines: usize) -> Typesetter {
        Typesetter {
            page,
            style: Style::PLAIN,
            alignment: Alignment::Left,
            indent: 0,
            keeps_lines: false,
            line: Vec::new(),
            is_after_gap: false,
            most_lines,
        }
    }

    fn is_full(&self) -> bool {
        self.page.lines.len() >= self.most_lines
    }

    pub fn is_within_line(&self) -> bool {
        !self.line.is_empty()
    }

    pub fn write(&mut self, text: &str) {
        for character in text.chars() {
            match character {
                '\t' => (self.line.len() % TAB_STOP..TAB_STOP).for_each(|_| self.put(' ', None)),
                _ if character.is_control() => {}
                _ => self.put(character, None),
            }
        }
    }

    /// A link is never broken.
    pub fn link(&mut self, label: &str, target: Target) {
        let label: String = label.chars().filter(|letter| !letter.is_control()).take(COLUMNS - self.indent).collect();
        if self.line.len() + label.chars().count() > COLUMNS {
            self.end_line();
        }
        if !label.is_empty() && !self.is_full() {
            let nth = self.page.links.len();
            self.page.links.push(Link { label: label.clone(), row: 0, column: 0, target });
            label.chars().for_each(|character| self.put(character, Some(nth)));
        }
    }

    /// A word that has been carried over leaves what room there is.
    fn indent_line(&mut self) {
        let space = Letter { character: ' ', style: Style::PLAIN, link: None };
        self.line.splice(..0, vec![space; self.indent.min(COLUMNS - 1 - self.line.len())]);
    }

    fn put(&mut self, character: char, link: Option<usize>) {
        if self.line.len() == COLUMNS {
            if character == ' ' {
                self.is_after_gap = true;
                return;
            }
            let is_gap = |letter: &Letter| letter.character == ' ' || letter.link.is_some();
            let last_gap = self.line.iter().rposition(is_gap).filter(|_| !self.is_after_gap);
            let carried = self.line.split_off(last_gap.map_or(COLUMNS, |gap| gap + 1));
            self.end_line();
            self.line = carried;
            self.indent_line();
        } else if self.line.is_empty() {
            self.indent_line();
        }
        self.line.push(Letter { character, style: self.style, link });
    }

    pub fn end_line(&mut self) {
        let mut line = std::mem::take(&mut self.line);
        self.is_after_gap = false;
        if self.is_full() {
            return;
        }
        while line.pop_if(|last| last.character == ' ' && last.link.is_none() && last.style == Style::PLAIN).is_some() {
        }
        let (row, mut runs) = (self.page.lines.len(), Vec::new());
        let mut column = match self.alignment {
            Alignment::Left => 0,
            Alignment::Centre => (COLUMNS - line.len()) / 2,
            Alignment::Right => COLUMNS - line.len(),
        };
        for letters in line.chunk_by(|a, b| (a.style, a.link) == (b.style, b.link)) {
            let Letter { style, link, .. } = letters[0];
            match link {
                Some(nth) => (self.page.links[nth].row, self.page.links[nth].column) = (row, column),
                None => runs.push(Run { column, text: letters.iter().map(|letter| letter.character).collect(), style }),
            }
            column += letters.len();
        }
        self.page.width = self.page.width.max(column);
        self.page.lines.push(runs);
    }

    pub fn finish(mut self) -> Page {
        if self.is_within_line() {
            self.end_line();
        }
        if self.is_full() {
            let text = format!("(Only the first {MOST_LINES} lines of a file are shown.)");
            self.page.width = self.page.width.max(text.len());
            self.page.lines.push(vec![Run { column: 0, text, style: Style::PLAIN }]);
        }
        self.page
    }
}
