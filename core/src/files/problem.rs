//! Errors and warnings about a user's text file, formatted like a compiler's diagnostics.

use std::fmt;

use super::printable;

/// Whether a [`Problem`] is a warning or an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Warning,
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Warning => "warning",
            Severity::Error => "error",
        })
    }
}

/// An error or a warning at a position in a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    /// The line number, counted from 1.
    pub line: usize,
    /// The column in characters, counted from 1.
    pub column: Option<usize>,
    pub message: String,
    /// The text of the offending line.
    pub source: String,
}

impl Problem {
    /// Formats the message with its position in `file`, followed by the offending line and a caret under the column.
    pub fn report(&self, file: &str) -> String {
        const SHOWN: usize = 72;
        let Problem { severity, line, column, .. } = self;
        let place = column.map_or_else(|| line.to_string(), |column| format!("{line}:{column}"));
        let before_caret = column.map_or(0, |column| column.saturating_sub(1));
        let hidden = before_caret.saturating_sub(SHOWN - 12);
        let source: String = self.source.replace('\t', " ").chars().skip(hidden).take(SHOWN).collect();
        format!(
            "{}:{place}: {severity}: {}\n{line:>5} | {}\n      | {}^",
            printable(file),
            printable(&self.message),
            printable(&source),
            " ".repeat(before_caret - hidden)
        )
    }
}
