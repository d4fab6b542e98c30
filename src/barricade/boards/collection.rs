//! The boards of one file, and the problems found in it.

use std::fmt;
use std::path::{Path, PathBuf};

use super::rows;
use super::section::{Section, sections, stray_rows};
use crate::barricade::rules::Board;
use crate::files::Severity::{Error, Warning};
use crate::files::{Problem, Severity, printable};

/// The most boards in one file, as in the original Amiga program.
pub const MAX_BOARDS: usize = 64;
/// The most `$` lines without a playable board that are reported one by one.
const MAX_FAILURES: usize = 100;

/// Where a collection of boards was loaded from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    File(PathBuf),
    /// A disk image or archive, or a file inside one. It is read-only.
    Archive(PathBuf),
}

impl Origin {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Origin::BuiltIn => None,
            Origin::File(path) | Origin::Archive(path) => Some(path),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            Some(path) => path.display().fmt(f),
            None => f.pad("built-in boards"),
        }
    }
}

/// The result of parsing a Boards file: its boards and its problems.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collection {
    pub origin: Origin,
    /// The boards in file order, including broken ones.
    pub entries: Vec<Entry>,
    /// The file's errors and warnings, in line order.
    pub problems: Vec<Problem>,
    /// If the file is on a volume with several Boards files, all their paths, starting with this file's.
    pub alternatives: Vec<PathBuf>,
}

/// One board of a collection, playable or broken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The name as the user wrote it, trimmed. It may be empty or of any length.
    pub name: String,
    /// The board, or `None` if it is broken. The first of `problems` then gives the reason.
    pub board: Option<Board>,
    pub problems: Vec<Problem>,
}

impl Collection {
    /// Returns a warning that lists the alternatives, if any. The command line prints it, as it cannot ask the user.
    pub fn choice(&self) -> Option<String> {
        let paths: Vec<String> = self.alternatives.iter().map(|path| printable(&path.to_string_lossy())).collect();
        let advice = "The first is in use; for another, give its whole path:";
        (!paths.is_empty())
            .then(|| format!("warning: there are {} Boards files. {advice}\n  {}", paths.len(), paths.join("\n  ")))
    }

    /// Parses decoded text. This never fails, but the collection may have no entries.
    pub fn read(origin: Origin, text: &str) -> Collection {
        let (mut entries, mut problems) = (Vec::new(), Vec::new());
        let (mut loaded, mut failures) = (0, 0);
        let mut unlisted: Option<Problem> = None;
        for section in sections(text) {
            let entry = rows::has_data(&section).then(|| Entry::read(&section));
            let complaint = |severity: Severity, cause: &str| section.heading.problem(severity, None, cause);
            if entry.as_ref().is_some_and(|entry| entry.board.is_some()) {
                loaded += 1;
                if loaded > MAX_BOARDS {
                    problems.push(complaint(Warning, "more than 64 boards: those from this line on are left out"));
                    break;
                }
            } else {
                failures += 1;
                if failures > MAX_FAILURES {
                    let severity = if entry.is_some() { Error } else { Warning };
                    let cause = "too many `$` lines without a playable board: the rest are not listed";
                    let summary = unlisted.get_or_insert_with(|| complaint(severity, cause));
                    summary.severity = summary.severity.max(severity);
                    continue;
                }
            }
            match &entry {
                Some(entry) => problems.extend_from_slice(&entry.problems),
                None => problems.push(complaint(Warning, "a `$` line with no board below it is skipped")),
            }
            entries.extend(entry);
        }
        problems.extend(unlisted);
        let cause = "these lines look like a board, but no `$name` line stands above them";
        problems.extend(stray_rows(text).map(|line| line.problem(Warning, None, cause)));
        problems.sort_by_key(|problem| problem.line);
        Collection { origin, entries, problems, alternatives: Vec::new() }
    }

    /// Returns the playable boards. There may be none.
    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.entries.iter().filter_map(|entry| entry.board.as_ref())
    }
}

impl Entry {
    fn read(section: &Section<'_>) -> Entry {
        let name = section.name();
        let (board, mut problems) = match rows::read(section) {
            Ok(rows::Reading { layout, mut warnings, .. }) => {
                let board = Board::new(name, layout);
                if let Err(why) = board {
                    warnings.insert(0, section.heading.problem(Error, None, why.to_string()));
                }
                (board.ok(), warnings)
            }
            Err(fault) => (None, vec![fault]),
        };
        for problem in &mut problems {
            problem.message += &format!(" (board `{name:.32}`)");
        }
        Entry { name: name.into(), board, problems }
    }
}
