//! The words of one line of a table, and the figures and patterns that they spell.

use std::ops::RangeInclusive;

use super::Flaw;
use crate::strateq::rules::{Pattern, Style, Ways};

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub column: usize,
}

impl Word<'_> {
    pub fn is(self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    pub fn flaw(self, message: impl Into<String>) -> Flaw {
        Flaw::new(Some(self.column), message)
    }

    /// A number within `range`. A dash, or what a word processor makes of one, is 0.
    pub fn number<N>(self, what: &str, range: RangeInclusive<N>) -> Result<N, Flaw>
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

/// A line up to its `#` comment, split at spaces and at what spreadsheets put between cells.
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

    pub fn expect(&mut self, what: &str) -> Result<Word<'a>, Flaw> {
        self.next().ok_or_else(|| Flaw::new(Some(self.column), format!("the line ends before {what}")))
    }

    pub fn figure(&mut self, what: &str, range: RangeInclusive<u8>) -> Result<u8, Flaw> {
        self.expect(what)?.number(what, range)
    }

    pub fn end(mut self) -> Result<(), Flaw> {
        let extra = |word: Word<'_>| word.flaw(format!("`{:.20}` is too much; a comment begins with `#`", word.text));
        self.next().map_or(Ok(()), |word| Err(extra(word)))
    }

    /// Takes the next word only if it suits.
    pub fn next_if(&mut self, suits: impl FnOnce(Word<'a>) -> bool) -> Option<Word<'a>> {
        self.clone().next().filter(|&word| suits(word)).and_then(|_| self.next())
    }

    /// The pattern that the rest of the line spells.
    pub fn pattern(mut self) -> Result<Pattern, Flaw> {
        let word = self.expect("the pattern")?;
        let style = match word.text.to_ascii_lowercase().as_str() {
            "none" => Style::Still,
            "straight" => self.lines(Ways::Straight)?,
            "diagonal" => self.lines(Ways::Diagonal)?,
            "line" => self.lines(Ways::Both)?,
            "leap" => {
                let first = self.expect("the leap's size, such as 1x2")?;
                let mut leaps = std::iter::once(first).chain(&mut self).map(leap).collect::<Result<Vec<_>, _>>()?;
                leaps.sort_unstable();
                leaps.dedup();
                Style::Leaps(leaps)
            }
            other => {
                return Err(
                    word.flaw(format!("`{other:.20}` is not a pattern: line, straight, diagonal, leap or none"))
                );
            }
        };
        self.end().map(|()| Pattern::new(style))
    }

    fn lines(&mut self, ways: Ways) -> Result<Style, Flaw> {
        let range = match self.next_if(|word| !word.is("through")) {
            Some(word) => word.number("the range", 1..=Pattern::ANY_DISTANCE)?,
            None => Pattern::ANY_DISTANCE,
        };
        Ok(Style::Lines { ways, range, through: self.next_if(|word| word.is("through")).is_some() })
    }
}

fn leap(word: Word<'_>) -> Result<(u8, u8), Flaw> {
    const LONGEST: u8 = Pattern::LONGEST_LEAP;
    let sides = word.text.split_once(['x', 'X', '×']).and_then(|(a, b)| Some((a.parse().ok()?, b.parse().ok()?)));
    let leap = sides.map(|(a, b): (u8, u8)| (a.min(b), a.max(b))).filter(|(_, long)| (1..=LONGEST).contains(long));
    leap.ok_or_else(|| word.flaw(format!("`{:.20}` is not a leap from 0x1 to {LONGEST}x{LONGEST}", word.text)))
}

/// Reads a pattern as the table spells it.
pub fn read_pattern(text: &str) -> Result<Pattern, String> {
    Words::new(text).pattern().map_err(|flaw| flaw.message)
}
