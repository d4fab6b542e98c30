//! Pages of styled text, and the typesetter that wraps text to a console's 80 columns.

use crate::graphics::Pen;

pub const COLUMNS: usize = 80;
/// The limit on the total number of lines in a document.
pub const MOST_LINES: usize = 100_000;
const TAB_STOP: usize = 8;

/// The font style and colours of a piece of text.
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

/// The horizontal alignment of a line.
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

/// The effect of following a link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// Go to a page and a line. The page's name may be preceded by a file's path.
    Page(String, usize),
    Close,
    /// An AmigaDOS or ARexx command. It is never run, and its text is not stored.
    Command,
}

/// A clickable button in the text of a page.
#[derive(Clone, Debug)]
pub struct Link {
    pub label: String,
    pub row: usize,
    pub column: usize,
    pub target: Target,
}

/// One page of a document, laid out in lines.
#[derive(Clone, Debug, Default)]
pub struct Page {
    pub name: String,
    pub title: String,
    pub lines: Vec<Vec<Run>>,
    pub links: Vec<Link>,
    /// The length of the longest line, in columns.
    pub width: usize,
    /// The names of the pages that the navigation buttons lead to, if the author has specified them.
    pub contents: Option<String>,
    pub index: Option<String>,
    pub previous: Option<String>,
    pub next: Option<String>,
}

/// A builder for a [`Page`], which wraps overlong lines at the last space.
pub struct Typesetter {
    pub page: Page,
    pub style: Style,
    pub alignment: Alignment,
    /// The number of blank columns at the start of every line.
    pub indent: usize,
    /// Whether the author's line breaks are kept even on a page that joins its lines.
    pub keeps_lines: bool,
    line: Vec<Letter>,
    /// Whether a space has followed a full line, so that the line can break without carrying a word over.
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

    /// Appends a link. A link is never split across lines.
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

    /// Indents the current line. The indent shrinks if a carried-over word leaves too little room.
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

#[derive(Clone, Copy)]
struct Letter {
    character: char,
    style: Style,
    /// The index of the link that this letter belongs to, in the page's `links`.
    link: Option<usize>,
}
