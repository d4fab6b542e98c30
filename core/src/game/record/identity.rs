//! Derives the id of a game whose record states none: a record in format 1 or 2, or one from a match or a script.
//!
//! Stored games depend on these ids, so the data that is hashed must never change.

use super::{Notation, tail};
use crate::game::{Aids, Date, Game, GameId};

/// A seed below this value is taken to be typed by a user, and so may have been used for many games.
const LEAST_RANDOM_SEED: u64 = 1 << 32;

impl<R: Notation> Game<R> {
    /// Returns the stated id, or else the one derived from the game's contents.
    pub fn id(&self) -> GameId {
        self.stated_id.unwrap_or_else(|| self.derived_id())
    }

    /// Stores the current id in the record, so that later changes to the game do not alter it.
    pub fn state_id(&mut self) {
        self.stated_id = Some(self.id());
    }

    /// Derives an id from the game's contents. For a network game it uses only the game's name and the host's
    /// commitment, which are the same in every player's copy.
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

    /// Returns the moves and the result as a text for hashing.
    pub fn course(&self) -> String {
        let moves = self.turns().iter().filter_map(|turn| turn.action).map(|action| R::write_move(action) + "\n");
        moves.chain([tail(self)]).collect()
    }
}
