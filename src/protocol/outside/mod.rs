//! Runs outside players, which are separate programs. No misbehaviour of theirs may crash or hang this program.

mod child;
mod command;
mod diagnostics;
mod group;
mod process;

use std::time::Duration;

pub use child::end_outside_players;
pub use command::command_words;
pub use diagnostics::pass_on;

use super::{Log, wire};
use crate::game::{Fault, Player, Protocol, Question, Reply};
use process::Process;

/// The reason why an outside player gave no move. The text completes a sentence that starts with the player's name.
#[derive(Debug)]
pub enum PlayerError {
    Fault(String),
    /// The player exited without reading a request, as happens when its script is missing or misspelt.
    ExitedWithoutReading(String),
    Unstartable(String),
    /// This program ran short of file descriptors, processes or memory, so the player is not to blame.
    OutOfResources(String),
}

impl From<PlayerError> for Fault {
    fn from(mishap: PlayerError) -> Fault {
        match mishap {
            PlayerError::Fault(cause) | PlayerError::ExitedWithoutReading(cause) | PlayerError::Unstartable(cause) => {
                Fault(cause)
            }
            PlayerError::OutOfResources(cause) => Fault(format!("was not asked: {cause}")),
        }
    }
}

/// An outside player: a separate program that is asked for moves through the player protocol.
pub struct OutsidePlayer {
    command: String,
    timeout: Duration,
    /// The running process. It is kept only after a valid reply, because after a failure its replies may no longer
    /// match the requests.
    process: Option<Process>,
    /// The previous reply from `process`.
    last_reply: Vec<u8>,
    log: Option<Log>,
}

impl OutsidePlayer {
    pub fn new(command: &str, timeout: Duration, log: Option<Log>) -> Self {
        OutsidePlayer { command: command.into(), timeout, process: None, last_reply: Vec::new(), log }
    }

    pub fn ask<R: Protocol>(&mut self, question: &Question<'_, R>) -> Result<Reply<R::Move>, PlayerError> {
        let (request, earlier) = (format!("{}\n", wire::request(question)), std::mem::take(&mut self.last_reply));
        self.log.iter().for_each(|log| log.request(&request));
        let mut process = self.process.take().map_or_else(|| Process::start(&self.command, self.log.clone()), Ok)?;
        let patience = self.timeout.saturating_add(question.time.unwrap_or_default());
        let line = process.ask(request, patience, question.withdrawn)?;
        self.log.iter().for_each(|log| log.reply(&line));
        // A duplicate of the previous reply may arrive too late to be detected as unrequested output.
        let doubt = if line == earlier { " (the same as its last reply: does it write each one twice?)" } else { "" };
        let reply = legal_move(question, &line).map_err(|why| PlayerError::Fault(why + doubt))?;
        (self.process, self.last_reply) = (Some(process), line);
        Ok(reply)
    }
}

impl<R: Protocol> Player<R> for OutsidePlayer {
    fn choose(&mut self, question: &Question<'_, R>) -> Result<Reply<R::Move>, Fault> {
        Ok(self.ask(question)?)
    }
}

impl Drop for OutsidePlayer {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.dismiss();
        }
    }
}

fn legal_move<R: Protocol>(question: &Question<'_, R>, line: &[u8]) -> Result<Reply<R::Move>, String> {
    let Question { rules, position, roll, .. } = *question;
    let reply = wire::parse(line).map_err(|found| format!("replied with {found}"))?;
    let illegal = |why| format!("replied with an illegal move, `{}`: {why:.200}", wire::excerpt(line));
    let action = rules.read_reply(position, &reply).map_err(illegal)?;
    rules.check(position, roll, action).map_err(|why| illegal(why.0))?;
    let comment = reply["comment"].as_str().filter(|comment| !comment.trim().is_empty());
    Ok(Reply { comment: comment.map(String::from), resigns: reply["resign"] == true, ..action.into() })
}

#[cfg(all(test, unix))]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::barricade::rules::HouseRules;
    use crate::barricade::rules::testing::{die, scene};

    #[test]
    fn a_withdrawn_question_is_not_waited_for_and_the_next_one_gets_a_fresh_process() {
        let (rules, position) = scene(&["1  *  2"], [1, 1, 0, 0], HouseRules::default());
        // The script hangs on a roll of one, so a process that was reused after that request would never answer.
        let script =
            r#"read request; case $request in *\"die\":1*) sleep 600;; esac; echo {\"from\":\"a1\"\,\"to\":\"c1\"}"#;
        let mut player = OutsidePlayer::new(&format!("sh -c '{script}'"), Duration::from_secs(60), None);
        let withdrawn = Question { withdrawn: &AtomicBool::new(true), ..Question::new(&rules, &position, die(1)) };
        assert_eq!(player.choose(&withdrawn), Err(Fault("was cancelled".into())));
        assert_eq!(player.choose(&Question::new(&rules, &position, die(2))).unwrap().action.to.to_string(), "c1");
    }
}
