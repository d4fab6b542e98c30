//! The players' display names.

use std::ops::Index;

use super::appearance::Appearance;
use crate::game::{Comment, Entrant, Game, PerSeat, Rules, Seat};
use crate::intuition::text;

/// Each seat's name on cards and in messages: its player's name, or its colour if another player has the same name.
pub struct Names(PerSeat<String>);

impl Names {
    pub const LONGEST: usize = 10;

    pub fn of<V: Appearance>(game: &Game<V::Rules>) -> Names {
        Names::among::<V>(game.rules(), &game.entrants)
    }

    pub fn among<V: Appearance>(rules: &V::Rules, entrants: &PerSeat<Entrant>) -> Names {
        let (seats, own) = (rules.seats(), |seat: Seat| text::clip(entrants[seat].name::<V::Rules>(), Names::LONGEST));
        let is_unique = |seat| seats.iter().all(|&other| other == seat || own(other) != own(seat));
        Names(PerSeat::from_fn(|seat| match seats.contains(&seat) {
            true if is_unique(seat) => own(seat),
            true => V::seat_name(seat).into(),
            false => String::new(),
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

/// Returns the name of a comment's author, in at most [`Names::LONGEST`] characters.
pub fn speaker<V: Appearance>(game: &Game<V::Rules>, comment: &Comment) -> String {
    comment.seat.map_or("Note".into(), |seat| Names::of::<V>(game)[seat].into())
}
