//! A built-in player at the far end of the player protocol.

use serde_json::Value;

use super::wire::{self, LINE_LIMIT, Line};
use crate::game::{Playable, Player, Question, Reply};

pub struct Bot<R: Playable>(Box<dyn Player<R>>);

impl<R: Playable> Bot<R> {
    pub fn new(level: u8) -> Self {
        Bot(R::built_in(level))
    }

    /// The reply to a request, or what is wrong with the request.
    pub fn answer(&mut self, line: &Line) -> Result<Value, String> {
        let request = match line {
            Line::Whole(line) => wire::parse(line).map_err(|found| format!("the request is {found}"))?,
            Line::TooLong => return Err(format!("the request is longer than {} MiB", LINE_LIMIT >> 20)),
        };
        let time = wire::read_frame::<R>(&request)?;
        let (rules, position, roll) = R::read_request(&request)?;
        if rules.outcome(&position).is_some() {
            return Err("there is no move: the game is over".into());
        }
        if !rules.can_move(&position, roll) {
            return Err(format!("there is no move for seat {}", rules.to_move(&position)));
        }
        let question = Question { time, ..Question::new(&rules, &position, roll) };
        let Reply { action, chance, .. } = self.0.choose(&question).map_err(|fault| format!("the player {fault}"))?;
        let mut reply = rules.write_reply(&position, action);
        if let Some(chance) = chance {
            reply["chance"] = ((f64::from(chance) * 1e4).round() / 1e4).into();
        }
        Ok(reply)
    }
}
