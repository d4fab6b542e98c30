//! The id of a game whose record states none: one of format 1 or 2, or one from a match or a script.
//!
//! Stored games depend on these ids, so what goes into them must never change.

use super::{Notation, tail};
use crate::game::{Aids, Date, Game, GameId};

/// A seed below this was typed by somebody, and may have been used for many games.
const LEAST_RANDOM_SEED: u64 = 1 << 32;

impl<R: Notation> Game<R> {
    /// The stated id, or else the one that follows from the game's contents.
    pub fn id(&self) -> GameId {
        self.stated_id.unwrap_or_else(|| self.derived_id())
    }

    /// Makes the id a part of the record, so that it stays the same whatever becomes of the game.
    pub fn state_id(&mut self) {
        self.stated_id = Some(self.id());
    }

    /// A network game is known by the host's commitment alone, which all its seats share.
    pub fn derived_id(&self) -> GameId {
        if let Some(commitment) = self.commitment() {
            return GameId::derived(commitment, Some(R::NAME));
        }
        let rules = self.rules();
        let mut origin = rules.write_setup();
        origin.extend(rules.write_position(self.start()));
        origin.extend(self.seed().map(|seed| seed.to_string()));
        origin.extend(self.date.map(|date| date.to_string()));
        let has_time = matches!(self.date, Some(Date::Local(_) | Date::Absolute(_)));
        if !has_time && self.seed() < Some(LEAST_RANDOM_SEED) {
            origin.push(self.course());
        }
        let players: String = rules.seats().into_iter().map(|seat| format!("{}\n", self.entrants[seat])).collect();
        GameId::derived(&origin.join("\n"), (!self.aids.contains(Aids::SUBSTITUTES)).then_some(&players))
    }

    /// The moves and the result, as a text to be hashed.
    pub fn course(&self) -> String {
        let moves = self.turns().iter().filter_map(|turn| turn.action).map(|action| R::write_move(action) + "\n");
        moves.chain([tail(self)]).collect()
    }
}
