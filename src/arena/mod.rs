//! Matches, ratings and the player protocol, for any game.

mod bot;
mod contest;
mod outside;
mod rating;
mod sample;
mod schedule;
mod tally;
mod wire;

use std::time::Duration;

pub use bot::Bot;
pub use contest::{Contest, Played};
pub use outside::{command_words, end_outside_players};
pub use rating::{Rating, ratings};
pub use schedule::Schedule;
pub use tally::{Tally, Totals};
pub use wire::{Line, read_line};

use crate::game::{Entrant, Playable, Player};

/// How long an outside player may take over a move, on top of any thinking time.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// The computer player behind an entrant; a human has none. No program is started before the first question.
pub fn player<R: Playable>(entrant: &Entrant, timeout: Duration) -> Option<Box<dyn Player<R>>> {
    match entrant {
        Entrant::Human => None,
        Entrant::Level(level) => Some(R::built_in(*level)),
        Entrant::Outside(command) => Some(Box::new(outside::Outsider::new(command, timeout))),
    }
}
