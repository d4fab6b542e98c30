//! A cursor over the tokens of one line, with helpers for parsing them.

use super::Compiled;
use crate::amos::lexer::Token;

/// A line number and the tokens of that line that have not been read yet.
#[derive(Default)]
pub struct Cursor<'a> {
    pub line: usize,
    rest: &'a [Token],
}

impl<'a> Cursor<'a> {
    pub fn new(line: usize, tokens: &'a [Token]) -> Self {
        Cursor { line, rest: tokens }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.rest.first()
    }

    pub fn next(&mut self) -> Option<&'a Token> {
        self.rest.split_off_first()
    }

    pub fn is_at(&self, word: &'static str) -> bool {
        self.peek() == Some(&Token::Word(word))
    }

    /// Consumes the keyword or symbol `word` if it comes next, and returns whether it did.
    pub fn accept(&mut self, word: &'static str) -> bool {
        self.is_at(word) && self.next().is_some()
    }

    pub fn expect(&mut self, word: &'static str) -> Compiled {
        if self.accept(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    pub fn name(&mut self) -> Compiled<&'a str> {
        let Some(Token::Name(name)) = self.peek() else { return Err(self.expected("a name")) };
        self.next();
        Ok(name)
    }

    /// Parses a comma-separated list of names between `open` and `close`. The list is empty unless `open` comes next.
    pub fn parameters(&mut self, open: &'static str, close: &'static str) -> Compiled<Vec<&'a str>> {
        let mut names = Vec::new();
        if self.accept(open) {
            names.push(self.name()?);
            while self.accept(",") {
                names.push(self.name()?);
            }
            self.expect(close)?;
        }
        Ok(names)
    }

    pub fn is_at_end_of_statement(&self) -> bool {
        matches!(self.peek(), None | Some(Token::Word(":" | "Else" | "Else If")))
    }

    /// Returns whether the statement ends after the next token.
    pub fn is_at_lone_token(&self) -> bool {
        Cursor::new(self.line, self.rest.get(1..).unwrap_or_default()).is_at_end_of_statement()
    }

    pub fn end_statement(&self) -> Compiled {
        if self.is_at_end_of_statement() { Ok(()) } else { Err(self.expected("the end of the statement")) }
    }

    /// Builds the error message for finding something other than `wanted` next.
    pub fn expected(&self, wanted: &str) -> String {
        match self.peek() {
            Some(found) => format!("expected {wanted}, but found `{found}`"),
            None => format!("expected {wanted}, but the line ends"),
        }
    }
}
