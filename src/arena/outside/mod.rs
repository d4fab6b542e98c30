//! Other people's programs as players. Nothing that one of them does may hurt us.

mod child;
mod command;
mod diagnostics;
mod process;

use std::time::Duration;

pub use child::end_outside_players;
pub use command::command_words;

use super::wire;
use crate::game::{Fault, Player, Protocol, Question};
use process::Process;

/// A player that is asked through the player protocol.
pub struct Outsider {
    command: String,
    timeout: Duration,
    /// Kept only after a good answer: a process that has failed once may be out of step with its questions.
    process: Option<Process>,
}

impl Outsider {
    pub fn new(command: &str, timeout: Duration) -> Self {
        Outsider { command: command.into(), timeout, process: None }
    }
}

impl<R: Protocol> Player<R> for Outsider {
    fn choose(&mut self, question: &Question<'_, R>) -> Result<R::Move, Fault> {
        let mut process = self.process.take().map_or_else(|| Process::start(&self.command), Ok).map_err(Fault)?;
        let patience = self.timeout.saturating_add(question.time.unwrap_or_default());
        let line = process.ask(format!("{}\n", wire::request(question)), patience, question.withdrawn);
        let action = line.and_then(|line| legal_move(question, &line)).map_err(Fault)?;
        self.process = Some(process);
        Ok(action)
    }
}

impl Drop for Outsider {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.dismiss();
        }
    }
}

fn legal_move<R: Protocol>(question: &Question<'_, R>, line: &[u8]) -> Result<R::Move, String> {
    let Question { rules, position, roll, .. } = *question;
    let reply = wire::parse(line).map_err(|found| format!("replied with {found}"))?;
    let illegal = |why| format!("replied with an illegal move, `{}`: {why:.200}", wire::excerpt(line));
    let action = rules.read_reply(position, &reply).map_err(illegal)?;
    rules.check(position, roll, action).map_err(|why| illegal(why.0))?;
    Ok(action)
}
