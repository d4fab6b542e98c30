//! The table that the next game will use, kept in step with its file.

use std::path::{Path, PathBuf};

use crate::engine::{Stamped, Watch, Workers};
use crate::files::{FileError, Problem, Severity};
use crate::strateq::rules::Strateq;
use crate::strateq::ruleset::{self, Reading};

pub struct Source {
    /// `None` is the built-in table.
    path: Option<PathBuf>,
    /// Or why the file cannot be played.
    pub rules: Result<Strateq, String>,
    /// The first of the warnings about a file that can be played.
    pub warning: Option<String>,
    watch: Option<Watch<Loaded>>,
}

/// What reading a table file gave.
pub type Loaded = Result<Reading, FileError>;

impl Source {
    pub fn built_in() -> Source {
        Source { path: None, rules: Ok(Strateq::clone(ruleset::built_in())), warning: None, watch: None }
    }

    pub fn of_file(path: PathBuf, Stamped { contents, stamp }: Stamped<Loaded>) -> Source {
        let mut source =
            Source { watch: Some(Watch::new(&path, stamp, ruleset::load)), path: Some(path), ..Source::built_in() };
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
            Err(error) => (Err(super::words::sentence(&error.cause)), None),
        };
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Lets a frame pass, and says whether the file was read again.
    pub fn tick(&mut self, workers: &Workers) -> bool {
        let Some(loaded) = self.watch.as_mut().and_then(|watch| watch.tick(workers)) else { return false };
        self.take(loaded);
        true
    }
}
