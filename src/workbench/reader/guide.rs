//! A parser for AmigaGuide, the hypertext format of the Amiga's manuals. A line that begins with `@` is a command, and
//! `@{…}` is inline markup.

use std::collections::HashMap;

use super::page::{Alignment, COLUMNS, MOST_LINES, Page, Style, Target, Typesetter};
use crate::game::one_line;
use crate::graphics::Pen;

/// The name of the page on which a guide opens.
pub const MAIN: &str = "main";
const MOST_PAGES: usize = 10_000;
/// The length limit for inline markup, macros and names, which stops a short file from expanding into a huge text.
const LONGEST_MARK: usize = 400;

/// The commands that are recognised but ignored. `onopen` and `onclose` name scripts, which are never run.
const IGNORED: [&str; 22] = [
    "$ver",
    "(c)",
    "amigaguide",
    "author",
    "copyright",
    "database",
    "dnode",
    "embed",
    "font",
    "height",
    "help",
    "keywords",
    "master",
    "onclose",
    "onopen",
    "proportional",
    "rem",
    "remark",
    "tab",
    "width",
    "wordwrap",
    "xref",
];

/// Splits a command's arguments into words. A quoted word may contain spaces.
fn words(mut rest: &str) -> Vec<&str> {
    let mut words = Vec::new();
    loop {
        rest = rest.trim_start();
        let (word, after) = match rest.strip_prefix('"') {
            _ if rest.is_empty() => return words,
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        words.push(word);
        rest = after;
    }
}

/// Splits a command line into its lowercase name and its arguments. Returns `None` for any other line.
fn command(line: &str) -> Option<(String, &str)> {
    let line = line.strip_prefix('@').filter(|line| !line.starts_with('{'))?;
    let (name, rest) = line.split_once([' ', '\t', ':']).unwrap_or((line, ""));
    Some((name.to_lowercase(), &rest[..rest.floor_char_boundary(LONGEST_MARK)]))
}

/// Splits off the `@{…}` at the start of `text`, and returns its contents and the remaining text. A quoted brace does
/// not close the markup.
fn mark(text: &str) -> Option<(&str, &str)> {
    let (text, mut is_quoted) = (text.strip_prefix("@{")?, false);
    let near = &text[..text.floor_char_boundary(LONGEST_MARK)];
    let end = near.find(|letter| {
        is_quoted ^= letter == '"';
        letter == '}' && !is_quoted
    });
    end.or_else(|| near.find('}')).map(|end| (&text[..end], &text[end + 1..]))
}

fn pen(name: &str) -> Pen {
    match &*name.to_lowercase() {
        "shine" | "highlight" | "2" => Pen::WHITE,
        "fill" | "3" => Pen::BLUE,
        "back" | "background" | "0" => Pen::GREY,
        _ => Pen::BLACK,
    }
}

/// The settings that commands make for one page, or for all pages if the commands are outside any page.
#[derive(Clone, Default)]
struct Commands {
    /// Whether a single line break counts as a space, so that only an empty line ends a paragraph (`@smartwrap`).
    joins_lines: bool,
    contents: Option<String>,
    index: Option<String>,
}

#[derive(Default)]
struct Parser<'a> {
    pages: Vec<Page>,
    lines: usize,
    macros: HashMap<String, &'a str>,
    general: Commands,
    open: Option<(Typesetter, Commands)>,
}

impl<'a> Parser<'a> {
    /// Applies a command. Returns `false` if it is not recognised, since a line of prose may also begin with `@`.
    fn handle_command(&mut self, name: &str, rest: &'a str) -> bool {
        let arguments = words(rest);
        let first = arguments.first().map(|word| one_line(word));
        let (page, settings) = match &mut self.open {
            Some((setter, settings)) => (Some(&mut setter.page), settings),
            None => (None, &mut self.general),
        };
        match (name, page) {
            ("node", _) => {
                let name = first.unwrap_or_default();
                let title = arguments.get(1).map_or(name.clone(), |title| one_line(title));
                self.begin_page(Page { name, title, ..Page::default() });
            }
            ("endnode", _) => self.end_page(),
            ("title", Some(page)) => page.title = one_line(&arguments.join(" ")),
            ("prev", Some(page)) => page.previous = first,
            ("next", Some(page)) => page.next = first,
            ("toc", _) => settings.contents = first,
            ("index", _) => settings.index = first,
            ("smartwrap", _) => settings.joins_lines = true,
            ("macro", _) => {
                if let Some((name, body)) = rest.trim().split_once(char::is_whitespace) {
                    let body = body.trim_start();
                    let unquoted = body.strip_prefix('"').and_then(|body| body.strip_suffix('"'));
                    self.macros.insert(name.to_lowercase(), unquoted.unwrap_or(body));
                }
            }
            _ => return IGNORED.contains(&name),
        }
        true
    }

    fn begin_page(&mut self, page: Page) {
        self.end_page();
        if self.pages.len() < MOST_PAGES && self.lines < MOST_LINES {
            self.open = Some((Typesetter::new(page, MOST_LINES - self.lines), self.general.clone()));
        }
    }

    fn end_page(&mut self) {
        if let Some((setter, Commands { contents, index, .. })) = self.open.take() {
            let page = Page { contents, index, ..setter.finish() };
            self.lines += page.lines.len();
            self.pages.push(page);
        }
    }

    fn write_line(&mut self, line: &str) {
        let Some((setter, settings)) = &mut self.open else { return };
        if settings.joins_lines && !setter.keeps_lines && !line.trim().is_empty() {
            setter.write(if setter.is_within_line() { " " } else { "" });
            return write(setter, line.trim_end(), &self.macros);
        }
        if settings.joins_lines && setter.is_within_line() {
            setter.end_line();
        }
        write(setter, line, &self.macros);
        setter.end_line();
    }
}

fn write(setter: &mut Typesetter, mut rest: &str, macros: &HashMap<String, &str>) {
    while let Some(start) = rest.find(['@', '\\']) {
        setter.write(&rest[..start]);
        rest = &rest[start..];
        if let Some((inside, after)) = mark(rest) {
            apply(setter, inside, macros);
            rest = after;
        } else {
            let escaped = usize::from(rest.starts_with("\\@") || rest.starts_with("\\\\"));
            setter.write(&rest[escaped..=escaped]);
            rest = &rest[escaped + 1..];
        }
    }
    setter.write(rest);
}

fn apply(setter: &mut Typesetter, mark: &str, macros: &HashMap<String, &str>) {
    let words = words(mark);
    let word = |nth: usize| words.get(nth).copied().unwrap_or_default();
    if mark.trim_start().starts_with('"') {
        let target = match &*word(1).to_lowercase() {
            "link" | "alink" => Target::Page(one_line(word(2)), word(3).parse().unwrap_or(0)),
            "close" | "quit" => Target::Close,
            _ => Target::Command,
        };
        return setter.link(word(0), target);
    }
    let style = &mut setter.style;
    match &*word(0).to_lowercase() {
        name @ ("b" | "ub") => style.is_bold = name == "b",
        name @ ("i" | "ui") => style.is_italic = name == "i",
        name @ ("u" | "uu") => style.is_underlined = name == "u",
        "plain" => *style = Style { ink: style.ink, paper: style.paper, ..Style::PLAIN },
        "fg" | "apen" => style.ink = pen(word(1)),
        "bg" | "bpen" => style.paper = pen(word(1)),
        "jleft" => setter.alignment = Alignment::Left,
        "jcenter" => setter.alignment = Alignment::Centre,
        "jright" => setter.alignment = Alignment::Right,
        "lindent" => setter.indent = word(1).parse().unwrap_or(0).min(COLUMNS / 2),
        "code" => setter.keeps_lines = true,
        "body" => setter.keeps_lines = false,
        "pard" => (setter.indent, setter.keeps_lines, setter.alignment) = (0, false, Alignment::Left),
        "line" => setter.end_line(),
        "par" => (0..2).for_each(|_| setter.end_line()),
        "tab" => setter.write("\t"),
        "amigaguide" => setter.write("AmigaGuide®"),
        name if let Some(&body) = macros.get(name) => {
            let fill = |text: String, nth| text.replacen(&format!("${nth}"), word(nth), 2);
            let text = (1..words.len().min(5)).fold(body.into(), fill);
            // Macros are not expanded inside a macro, which rules out endless recursion.
            write(setter, &text, &HashMap::new());
        }
        _ => {}
    }
}

/// Builds a table of contents, to serve as the main page of a guide that has none.
fn contents(pages: &[Page]) -> Page {
    let page = Page { name: MAIN.into(), title: "Contents".into(), ..Page::default() };
    let mut setter = Typesetter::new(page, MOST_LINES);
    for page in pages {
        setter.end_line();
        setter.write("  ");
        setter.link(&format!(" {:.70} ", page.title), Target::Page(page.name.clone(), 0));
        setter.end_line();
    }
    setter.finish()
}

/// Parses a guide into pages. Returns `None` if the text is not a guide.
pub fn pages(text: &str) -> Option<Vec<Page>> {
    const OPENING_LINES: usize = 5;
    let mut opening = text.lines().filter(|line| !line.trim().is_empty()).take(OPENING_LINES).filter_map(command);
    opening.find(|(name, _)| name == "database" || name == "node")?;
    let mut parser = Parser::default();
    for line in text.lines() {
        if !command(line).is_some_and(|(name, rest)| parser.handle_command(&name, rest)) {
            parser.write_line(line);
        }
    }
    parser.end_page();
    let mut pages = Some(parser.pages).filter(|pages| !pages.is_empty())?;
    if !pages.iter().any(|page| page.name.eq_ignore_ascii_case(MAIN)) {
        pages.insert(0, contents(&pages));
    }
    Some(pages)
}
