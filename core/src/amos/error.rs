//! The error type for an AMOS program that fails to load or to run.

use std::fmt;

/// The maximum number of characters of a source line that an error message quotes.
const QUOTED: usize = 160;

/// A compile-time or run-time error, with the source line on which it occurred.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The line number, counted from 1.
    pub line: usize,
    pub text: String,
    pub cause: String,
}

impl Error {
    pub(super) fn new(source: &str, line: usize, cause: impl Into<String>) -> Error {
        let text = source.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        Error { line, text: text.trim().replace('\t', " "), cause: cause.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {:.200}", self.line, self.cause)?;
        match self.text.chars().count() {
            0 => Ok(()),
            1..=QUOTED => write!(f, ", in `{}`", self.text),
            _ => write!(f, ", in `{:.QUOTED$}...`", self.text),
        }
    }
}

impl std::error::Error for Error {}
