//! How things stand, for a script.

use serde_json::{Value, json};

use super::{Desk, Dialog};
use crate::engine::Lobby;
use crate::engine::replay::Replay;
use crate::engine::table::Table;
use crate::game::{Game, Outcome, Protocol, Roll};

impl<L: Lobby> Desk<L> {
    pub fn status(&self) -> Value {
        let table = self.sitting.as_ref().map(|sitting| &sitting.table);
        let replay = self.sitting.as_ref().and_then(|sitting| sitting.replay.as_ref());
        let game = replay.map(Replay::game).or(table.map(Table::game));
        let unfinished = game.filter(|game| game.outcome().is_none());
        let moves =
            unfinished.and_then(|game| game.rules().write_request(game.position(), game.roll()).remove("moves"));
        json!({
            "screen": self.main_window().id(),
            "turn": game.map_or(0, |game| game.turns().len()),
            "seat": unfinished.map(|game| game.to_move().number()),
            "die": unfinished.and_then(|game| game.roll().die()).map(|die| die.pips()),
            "moves": moves.unwrap_or_else(|| json!([])),
            "waiting_for": table.filter(|_| replay.is_none()).and_then(Table::waiting_for),
            "confirm": table.is_none_or(Table::confirms),
            "winner": game.and_then(Game::outcome).and_then(Outcome::winner).map(|seat| seat.number()),
            "over": game.and_then(Game::outcome).is_some(),
            "says": table.filter(|_| replay.is_none()).map(Table::says),
            "windows": self.windows().iter().map(|window| window.id()).collect::<Vec<_>>(),
            "request": self.dialogs.last().and_then(Dialog::text),
        })
    }
}
