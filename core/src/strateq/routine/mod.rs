//! Routines: Strateq players written in AMOS BASIC. A routine uses the variables and procedures of JIPsoft's notes for
//! programmers.

mod services;
#[cfg(test)]
mod tests;
mod variables;

use std::path::Path;

use super::rules::{Action, Strateq};
use crate::amos::{self, Program, STEP_LIMIT};
use crate::files::{self, FileError};
use crate::game::{Fault, Player, Printer, Question, Reply};
use services::Turn;

/// The maximum size of a routine's file, in bytes. A `.AMOS` file may hold picture and sound banks as well as code.
const FILE_LIMIT: u64 = 4 << 20;

/// A compiled AMOS routine that can play Strateq.
pub struct Routine {
    program: Program,
    print: Printer,
}

impl Routine {
    pub fn new(source: &str, print: Printer) -> Result<Routine, amos::Error> {
        Ok(Routine { program: Program::compile(source, &services::interface())?, print })
    }

    /// Loads and compiles a routine from a text file or a tokenised `.AMOS` file.
    pub fn load(path: &Path, print: Printer) -> Result<Routine, FileError> {
        let listing = listing(path)?;
        let routine = listing.unreadable.map_or_else(|| Routine::new(&listing.text, print), Err);
        routine.map_err(|error| FileError::new(path, error.to_string()))
    }

    /// Runs the routine until it chooses an action. Fails if it has an error or exceeds `step_limit` steps.
    pub fn act(&mut self, question: &Question<'_, Strateq>, step_limit: u64) -> Result<Action, amos::Error> {
        let mut turn = Turn::new(question, &mut self.print);
        self.program.run(&mut turn, step_limit)?;
        Ok(turn.action.expect("only an action ends a run without a fault"))
    }
}

/// Reads a routine's source text from a text file or a tokenised `.AMOS` file.
pub fn listing(path: &Path) -> Result<amos::Listing, FileError> {
    let bytes = files::volume::read(path, FILE_LIMIT)?;
    if amos::is_tokenised(&bytes) {
        return amos::list(&bytes).map_err(|cause| FileError::new(path, cause));
    }
    match files::decode(&bytes) {
        text if text.contains('\0') => Err(FileError::new(path, "this is neither text nor an AMOS program")),
        text => Ok(amos::Listing { text, unreadable: None }),
    }
}

impl Player<Strateq> for Routine {
    fn choose(&mut self, question: &Question<'_, Strateq>) -> Result<Reply<Action>, Fault> {
        self.act(question, STEP_LIMIT).map(Reply::from).map_err(|error| Fault(format!("stopped at {error}")))
    }
}
