//! The player's side of the protocol, which turns a request into a reply.

use serde_json::Value;

use super::wire::{self, LINE_LIMIT, Line};
use crate::game::{Fault, Protocol, Question, Reply};

/// Parses a request, calls `choose` for a move and returns the reply. Fails if the request is bad or `choose` fails.
pub fn answer<R: Protocol>(
    line: &Line,
    choose: impl FnOnce(&Question<'_, R>) -> Result<Reply<R::Move>, Fault>,
) -> Result<Value, String> {
    let Line::Whole(line) = line else { return Err(format!("the request is longer than {} MiB", LINE_LIMIT >> 20)) };
    let wire::Request { rules, position, roll, time } = wire::read_request::<R>(line)?;
    if rules.outcome(&position).is_some() {
        return Err("there is no move: the game is over".into());
    }
    if !rules.can_move(&position, roll) {
        return Err(format!("there is no move for seat {}", rules.to_move(&position)));
    }
    let question = Question { time, ..Question::new(&rules, &position, roll) };
    let reply = choose(&question).map_err(|fault| format!("the player {fault}"))?;
    Ok(wire::reply(&question, &reply))
}
