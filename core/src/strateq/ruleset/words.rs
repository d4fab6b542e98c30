//! Splits one line of a table file into words, and parses numbers and patterns from them.

use std::ops::RangeInclusive;

use super::ParseError;
use crate::strateq::rules::{Pattern, Style, Ways};

const LONGEST: u8 = Pattern::LONGEST_LEAP;

/// One word of a line, with its column for error messages.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub column: usize,
}

impl Word<'_> {
    pub fn is(self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    pub fn flaw(self, message: impl Into<String>) -> ParseError {
        ParseError::new(Some(self.column), message)
    }

    /// Parses a number within `range`. A hyphen means 0, as do the dashes that a word processor may replace it with.
    pub fn number<N>(self, what: &str, range: RangeInclusive<N>) -> Result<N, ParseError>
    where
        N: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        let digits = if ["-", "\u{2013}", "\u{2014}", "\u{2212}"].contains(&self.text) { "0" } else { self.text };
        digits.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = (range.start(), range.end());
            self.flaw(format!("{what} is a whole number from {least} to {most}, not `{:.20}`", self.text))
        })
    }
}

/// An iterator over the words of a line, up to any `#` comment. It splits at white space and at the separators and
/// quotes that spreadsheets export.
#[derive(Clone)]
pub struct Words<'a> {
    rest: &'a str,
    /// The column at which `rest` begins.
    column: usize,
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        let separates = |c: char| c.is_whitespace() || ",;|=\"".contains(c);
        let (gap, rest) = self.rest.split_at(self.rest.find(|c| !separates(c))?);
        let (text, rest) = rest.split_at(rest.find(separates).unwrap_or(rest.len()));
        let column = self.column + gap.chars().count();
        *self = Words { rest, column: column + text.chars().count() };
        Some(Word { text, column })
    }
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Words { rest: line.split_once('#').map_or(line, |(data, _)| data), column: 1 }
    }

    pub fn expect(&mut self, what: &str) -> Result<Word<'a>, ParseError> {
        self.next().ok_or_else(|| ParseError::new(Some(self.column), format!("the line ends before {what}")))
    }

    pub fn figure(&mut self, what: &str, range: RangeInclusive<u8>) -> Result<u8, ParseError> {
        self.expect(what)?.number(what, range)
    }

    pub fn end(mut self) -> Result<(), ParseError> {
        let extra =
            |word: Word<'_>| word.flaw(format!("`{:.20}` is not expected here; a comment begins with `#`", word.text));
        self.next().map_or(Ok(()), |word| Err(extra(word)))
    }

    /// Consumes the next word only if `suits` accepts it.
    pub fn next_if(&mut self, suits: impl FnOnce(Word<'a>) -> bool) -> Option<Word<'a>> {
        self.clone().next().filter(|&word| suits(word)).and_then(|_| self.next())
    }

    /// Consumes the next word, which must be one of the two keywords in `choices`, and returns the matching value.
    pub fn choice<T: Copy>(&mut self, choices: [(&str, T); 2]) -> Result<T, ParseError> {
        let either = format!("`{}` or `{}`", choices[0].0, choices[1].0);
        let word = self.expect(&either)?;
        let found = choices.into_iter().find(|(keyword, _)| word.is(keyword));
        found.map(|(_, choice)| choice).ok_or_else(|| word.flaw(format!("expected {either}, not `{:.20}`", word.text)))
    }

    /// Consumes the next word if it is `keyword`, and returns whether it was.
    pub fn accept(&mut self, keyword: &str) -> bool {
        self.next_if(|word| word.is(keyword)).is_some()
    }

    /// Consumes the next word unless it is one of the keywords that can follow a number.
    pub fn next_figure(&mut self) -> Option<Word<'a>> {
        self.next_if(|word| !["forward", "through", "attacks", "makes", "bonus"].iter().any(|keyword| word.is(keyword)))
    }

    /// Parses one pattern, such as `line 3 through` or `leap 1x2`.
    pub fn pattern(&mut self) -> Result<Pattern, ParseError> {
        let word = self.expect("the pattern")?;
        Ok(Pattern::new(match word.text.to_ascii_lowercase().as_str() {
            "none" => Style::Still,
            "straight" => self.lines(Ways::Straight)?,
            "vertical" => self.lines(Ways::Vertical)?,
            "diagonal" => self.lines(Ways::Diagonal)?,
            "line" => self.lines(Ways::Both)?,
            "leap" => {
                let mut leaps = vec![leap(self.expect("the leap's size, such as 1x2")?)?];
                while let Some(word) = self.next_figure() {
                    leaps.push(leap(word)?);
                }
                leaps.sort_unstable();
                leaps.dedup();
                Style::Leaps(leaps)
            }
            "walk" => walk(self.expect("the walk's size, such as 1x2")?)?,
            other => {
                let known = "line, straight, vertical, diagonal, leap, walk or none";
                return Err(word.flaw(format!("`{other:.20}` is not a pattern: {known}")));
            }
        }))
    }

    fn lines(&mut self, ways: Ways) -> Result<Style, ParseError> {
        let range = match self.next_figure() {
            Some(word) => word.number("the range", 1..=Pattern::ANY_DISTANCE)?,
            None => Pattern::ANY_DISTANCE,
        };
        // `forward` and `through` may come in either order.
        let (early, through) = (self.accept("forward"), self.accept("through"));
        Ok(Style::Lines { ways, range, forward: early || self.accept("forward"), through })
    }
}

/// Parses the two numbers of a word like `1x2`.
fn sides(word: Word<'_>) -> Option<(u8, u8)> {
    word.text.split_once(['x', 'X', '×']).and_then(|(a, b)| Some((a.parse().ok()?, b.parse().ok()?)))
}

fn leap(word: Word<'_>) -> Result<(u8, u8), ParseError> {
    let leap = sides(word).map(|(a, b)| (a.min(b), a.max(b))).filter(|(_, long)| (1..=LONGEST).contains(long));
    leap.ok_or_else(|| word.flaw(format!("`{:.20}` is not a leap from 0x1 to {LONGEST}x{LONGEST}", word.text)))
}

fn walk(word: Word<'_>) -> Result<Style, ParseError> {
    match sides(word) {
        Some((first @ 1..=LONGEST, second @ 1..=LONGEST)) => Ok(Style::Walk(first, second)),
        _ => Err(word.flaw(format!("`{:.20}` is not a walk from 1x1 to {LONGEST}x{LONGEST}", word.text))),
    }
}

/// Parses a pattern in the syntax of a table file.
pub fn read_pattern(text: &str) -> Result<Pattern, String> {
    let mut words = Words::new(text);
    let pattern = words.pattern().and_then(|pattern| words.end().map(|()| pattern));
    pattern.map_err(|flaw| flaw.message)
}
