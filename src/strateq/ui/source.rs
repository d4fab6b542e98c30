//! The table that the next game will use. A table from a file is reloaded when the file changes.

use std::path::{Path, PathBuf};

use crate::engine::{Stamped, Watch, Workers};
use crate::files::{FileError, Problem, Severity};
use crate::intuition::text::sentence;
use crate::strateq::rules::Strateq;
use crate::strateq::ruleset::{self, Army, Reading};

/// Where a table comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn(Army),
    File(PathBuf),
}

/// The table selected in the setup requester, with a watch on its file if it has one.
pub struct TableSource {
    pub origin: Origin,
    /// The rules, or a message that says why the file cannot be played.
    pub rules: Result<Strateq, String>,
    /// The first warning about a file that can be played.
    pub warning: Option<String>,
    watch: Option<Watch<Loaded>>,
}

/// The result of loading a table file.
pub type Loaded = Result<Reading, FileError>;

impl TableSource {
    pub fn built_in(army: Army) -> TableSource {
        TableSource {
            origin: Origin::BuiltIn(army),
            rules: Ok(Strateq::clone(army.rules())),
            warning: None,
            watch: None,
        }
    }

    pub fn of_file(path: PathBuf, Stamped { contents, stamp }: Stamped<Loaded>) -> TableSource {
        let watch = Some(Watch::new(&path, stamp, ruleset::load));
        let mut source = TableSource { origin: Origin::File(path), watch, ..TableSource::built_in(Army::default()) };
        source.take(contents);
        source
    }

    fn take(&mut self, loaded: Loaded) {
        let in_words = |problem: &Problem| format!("Line {}: {}.", problem.line, problem.message);
        (self.rules, self.warning) = match loaded {
            Ok(Reading { rules: Some(rules), problems }) => (Ok(rules), problems.first().map(in_words)),
            Ok(Reading { rules: None, problems }) => {
                let errors = problems.iter().filter(|problem| problem.severity == Severity::Error);
                (Err(errors.take(3).map(in_words).collect::<Vec<_>>().join("\n")), None)
            }
            Err(error) => (Err(sentence(&error.cause)), None),
        };
    }

    pub fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.origin { Some(path) } else { None }
    }

    /// Polls the file for changes, and returns whether it was reloaded. Call it once per frame.
    pub fn tick(&mut self, workers: &Workers) -> bool {
        let Some(loaded) = self.watch.as_mut().and_then(|watch| watch.tick(workers)) else { return false };
        self.take(loaded);
        true
    }
}
