//! Why a program cannot be loaded, or why it stopped.

use std::fmt;

/// The most characters of a line that a message shows.
const QUOTED: usize = 160;

/// A fault, and the line that has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// Counted from 1.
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
