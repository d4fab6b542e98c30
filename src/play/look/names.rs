//! What messages call the players.

use std::ops::Index;

use super::appearance::Appearance;
use crate::game::{Comment, Game, PerSeat, Roster, Rules, Seat};
use crate::intuition::text;

/// A seat goes by the name that it has been given, unless another has the same, and else by its colour.
pub struct Names(PerSeat<String>);

impl Names {
    pub const LONGEST: usize = 10;

    pub fn of<V: Appearance>(game: &Game<V::Rules>) -> Names {
        let given =
            |seat: Seat| game.entrants[seat].name.as_ref().map(|name| text::clip(name.as_str(), Names::LONGEST));
        let seats = game.rules().seats();
        Names(PerSeat::from_fn(|seat| match given(seat) {
            Some(name) if seats.iter().all(|&other| other == seat || given(other).as_ref() != Some(&name)) => name,
            _ => V::seat_name(seat).into(),
        }))
    }

    #[cfg(test)]
    pub fn all(name: &str) -> Names {
        Names(PerSeat::from_fn(|_| name.into()))
    }
}

impl Index<Seat> for Names {
    type Output = str;

    fn index(&self, seat: Seat) -> &str {
        &self.0[seat]
    }
}

/// Who has made a comment, in at most [`Names::LONGEST`] characters.
pub fn speaker<R: Roster>(game: &Game<R>, comment: &Comment) -> String {
    comment.seat.map_or("Note".into(), |seat| text::clip(game.entrants[seat].name::<R>(), Names::LONGEST))
}
