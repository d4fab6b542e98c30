//! Reads and writes table files. A table defines the piece types, the rule options and the starting position.

mod army;
mod grid;
mod reader;
mod sketch;
#[cfg(test)]
mod tests;
mod words;
mod write;

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

pub use army::Army;
pub use reader::{Reader, VARIANT_KEYWORDS};
pub use sketch::sketch;
pub use words::read_pattern;
pub use write::write;

use super::rules::Strateq;
use crate::files::{self, FileError, Problem, Severity};
use crate::game::record;

/// The size limit of a table file, in bytes.
pub const SIZE_LIMIT: u64 = 64 << 10;

const MOST_PROBLEMS: usize = 20;

/// Returns the default table, which is played unless another is chosen.
pub fn built_in() -> &'static Arc<Strateq> {
    Army::default().rules()
}

/// The result of parsing a table file. Either `rules` is `Some`, or `problems` includes an error.
#[derive(Clone, Debug)]
pub struct Reading {
    pub rules: Option<Strateq>,
    /// The errors and warnings, in line order.
    pub problems: Vec<Problem>,
}

/// A parse error or warning, with its location. Lines and columns count from 1.
#[derive(Debug)]
pub struct ParseError {
    /// The line number. `None` means the line being parsed, or the last line once the whole file has been read.
    line: Option<usize>,
    column: Option<usize>,
    pub message: String,
}

impl ParseError {
    fn new(column: Option<usize>, message: impl Into<String>) -> ParseError {
        ParseError { line: None, column, message: message.into() }
    }
}

pub fn load(path: &Path) -> Result<Reading, FileError> {
    let text = files::decode(&files::volume::read(path, SIZE_LIMIT)?);
    if record::is_record(&text) {
        return Err(FileError::new(path, "this is the record of a game, not a table"));
    }
    if !text.lines().any(Reader::knows) {
        files::refuse_original_save(path, &text)?;
        return Err(FileError::new(path, "this is not a Strateq table: no line begins with a type, `money` or `row`"));
    }
    Ok(read(&text))
}

pub fn read(text: &str) -> Reading {
    let lines: Vec<&str> = text.lines().collect();
    let problem = |severity, line: usize, flaw: ParseError| {
        let line = flaw.line.unwrap_or(line).max(1);
        let source = lines.get(line - 1).copied().unwrap_or_default().into();
        Problem { severity, line, column: flaw.column, message: flaw.message, source }
    };
    let (mut reader, mut problems) = (Reader::default(), Vec::new());
    // Lines above the first line of data are skipped as a title. A line with more than three numbers also ends the
    // title, because it is probably a type whose name is misspelt.
    let has_figures = |line: &str| words::Words::new(line).filter(|word| word.text.parse::<u8>().is_ok()).count() > 3;
    for (number, line) in (1..).zip(&lines).skip_while(|(_, line)| !Reader::knows(line) && !has_figures(line)) {
        if Reader::knows(line) {
            problems.extend(reader.take(number, line).err().map(|flaw| problem(Severity::Error, number, flaw)));
        } else if let Some(word) = words::Words::new(line).next() {
            let fault = match &*word.text.to_ascii_lowercase() {
                "holding" | "advancing" => "takes `yes` or `no`",
                "ships" => "takes `ram` or `fire`",
                "values" => "takes four numbers",
                _ => "is not a type or a keyword such as `money` or `row`",
            };
            let message = format!("`{:.20}` {fault}: the line is ignored", word.text);
            problems.push(problem(Severity::Warning, number, word.flaw(message)));
        }
    }
    // After an error, skip the final checks: they would report the faulty line's data as missing.
    let sound = problems.iter().all(|problem| problem.severity == Severity::Warning);
    let finished = sound.then(|| reader.finish().map_err(|e| problems.push(problem(Severity::Error, lines.len(), e))));
    if problems.len() > MOST_PROBLEMS {
        // Errors explain why the table cannot be played, so warnings are dropped first.
        problems.sort_by_key(|problem| Reverse(problem.severity));
        let message = format!("{} more problems are not listed", problems.len() - MOST_PROBLEMS);
        problems.truncate(MOST_PROBLEMS);
        problems.push(problem(Severity::Warning, lines.len(), ParseError::new(None, message)));
    }
    problems.sort_by_key(|problem| problem.line);
    Reading { rules: finished.and_then(Result::ok), problems }
}
