//! A player that runs an AMOS routine inside this process.

use std::path::Path;

use super::Log;
use super::outside::pass_on;
use crate::files::FileError;
use crate::game::{Fault, Origin, Player, Printer, Question, Reply, Roster};

/// A player whose routine is loaded when it is first asked for a move, so that no frame waits for the disk.
pub struct RoutinePlayer<R> {
    file: String,
    log: Option<Log>,
    loaded: Option<Box<dyn Player<R>>>,
}

impl<R: Roster> RoutinePlayer<R> {
    pub fn new(file: &str, log: Option<Log>) -> Self {
        RoutinePlayer { file: file.into(), log, loaded: None }
    }

    /// Checks that the routine in `file` loads and compiles.
    pub fn check(file: &str) -> Result<(), FileError> {
        RoutinePlayer::<R>::new(file, None).load().map(drop)
    }

    fn load(&self) -> Result<Box<dyn Player<R>>, FileError> {
        let (path, load) = (Path::new(&self.file), R::LOAD_ROUTINE.expect("only a game that has routines names one"));
        let (player, log) = (Origin::Routine(self.file.clone()).to_string(), self.log.clone());
        let mut is_shown = true;
        let print: Printer = Box::new(move |line| {
            log.iter().for_each(|log| log.error(format!("{line}\n").as_bytes()));
            is_shown = is_shown && pass_on(&player, line.as_bytes());
        });
        load(path, print).map_err(|cause| FileError::new(path, cause))
    }
}

impl<R: Roster> Player<R> for RoutinePlayer<R> {
    fn choose(&mut self, question: &Question<'_, R>) -> Result<Reply<R::Move>, Fault> {
        let player = match self.loaded.take() {
            Some(player) => player,
            None => self.load().map_err(|error| Fault(format!("cannot be loaded: {error}")))?,
        };
        self.loaded.insert(player).choose(question)
    }
}
