//! The table that the next game will use, kept in step with its file.

use std::path::{Path, PathBuf};

use crate::engine::Watch;
use crate::files::{Problem, Severity};
use crate::strateq::rules::Strateq;
use crate::strateq::table::{self, Reading};

pub struct Source {
    /// `None` is the built-in table.
    path: Option<PathBuf>,
    /// Or why the file cannot be played.
    pub rules: Result<Strateq, String>,
    /// The first of the warnings about a file that can be played.
    pub warning: Option<String>,
    watch: Watch,
}

impl Source {
    pub fn open(path: Option<PathBuf>) -> Source {
        let watch = Watch::new(path.as_deref());
        let in_words = |problem: &Problem| format!("Line {}: {}.", problem.line, problem.message);
        let (rules, warning) = match path.as_deref().map(table::load) {
            None => (Ok(Strateq::clone(table::built_in())), None),
            Some(Ok(Reading { rules: Some(rules), problems })) => (Ok(rules), problems.first().map(in_words)),
            Some(Ok(Reading { rules: None, problems })) => {
                let errors = problems.iter().filter(|problem| problem.severity == Severity::Error);
                (Err(errors.take(3).map(in_words).collect::<Vec<_>>().join("\n")), None)
            }
            Some(Err(error)) => (Err(super::words::sentence(&error.cause)), None),
        };
        Source { path, rules, warning, watch }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Lets a frame pass, and says whether the file was read again.
    pub fn tick(&mut self) -> bool {
        let changed = self.watch.tick();
        if changed {
            *self = Source::open(self.path.take());
        }
        changed
    }
}
