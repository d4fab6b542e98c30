//! Encodes and decodes Strateq's requests and replies in the player protocol.

#[cfg(test)]
mod tests;
pub mod variables;

use serde_json::{Map, Value, json};

use super::rules::{Action, Kind, Position, Square, Strateq};
use crate::game::{Protocol, key};

fn coordinates(square: Square) -> [u8; 2] {
    [square.x(), square.y()]
}

impl Protocol for Strateq {
    fn write_request(&self, position: &Position, (): ()) -> Map<String, Value> {
        let mut request = variables::write(self, position);
        let moves = self.actions(position).into_iter().map(|action| self.write_reply(position, action));
        request.insert("moves".into(), moves.collect());
        request
    }

    fn read_request(request: &Value) -> Result<(Strateq, Position, ()), String> {
        let rules = variables::read_rules(request)?;
        let position = variables::read_position(request, &rules)?;
        Ok((rules, position, ()))
    }

    /// Encodes an action. Extra keys, beyond those that identify the action, save the player from looking things up.
    fn write_reply(&self, position: &Position, action: Action) -> Value {
        let number = |square| position.number_at(square).map(|(_, number)| number);
        let piece = |square| position.piece_at(square);
        let kind = |square| piece(square).map(|piece| piece.kind.index());
        match action {
            Action::Move { from, to } => json!({
                "action": "move", "from": coordinates(from), "to": coordinates(to),
                "piece": number(from), "type": kind(from),
                "pays": piece(from).map(|piece| self.takings(position, piece, to)),
            }),
            Action::Fight { from, target, lands } => {
                let kills = piece(from).zip(piece(target)).map(|(attacker, victim)| self.kills(attacker, victim));
                json!({
                    "action": "fight", "from": coordinates(from), "to": coordinates(target),
                    "piece": number(from), "type": kind(from), "target": number(target), "target_type": kind(target),
                    "kills": kills, "lands": coordinates(lands),
                })
            }
            Action::Build { kind, at } => {
                json!({"action": "build", "type": kind.index(), "to": coordinates(at), "price": self.stats(kind).price})
            }
        }
    }

    fn read_reply(&self, position: &Position, reply: &Value) -> Result<Action, String> {
        let square = |name| {
            let [x, y] = key(reply, name)?;
            Square::new(x, y).ok_or_else(|| format!("`{name}`: [{x}, {y}] is not on the board"))
        };
        match key(reply, "action")? {
            "move" => Ok(Action::Move { from: square("from")?, to: square("to")? }),
            "fight" => {
                let (from, target) = (square("from")?, square("to")?);
                let lands = match (&reply["lands"], position.piece_at(from), position.piece_at(target)) {
                    (Value::Null, Some(attacker), Some(victim)) => {
                        self.landings(attacker, victim, position.occupied()).next().unwrap_or(from)
                    }
                    (Value::Null, ..) => from,
                    _ => square("lands")?,
                };
                Ok(Action::Fight { from, target, lands })
            }
            "build" => {
                let kind = *Kind::ALL.get(key::<usize>(reply, "type")?).ok_or("`type` must be from 0 to 14")?;
                Ok(Action::Build { kind, at: square("to")? })
            }
            other => Err(format!("`action` is move, fight or build, not `{other:.20}`")),
        }
    }
}
