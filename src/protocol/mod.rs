//! Both ends of the player protocol, for any game.

mod bot;
mod log;
mod outside;
mod routine;
mod wire;

use std::time::Duration;

pub use bot::answer;
pub use log::Log;
pub use outside::{Outsider, PlayerError, command_words, end_outside_players};
pub use routine::RoutinePlayer;
pub use wire::{LINE_LIMIT, Line, Request, read_line, read_request, reply, request};

use crate::game::{Origin, Playable, Player, Role};

/// How long an outside player may take over a move, on top of any thinking time.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// The computer player that has this role, if one has. No program is started before the first question.
pub fn player<R: Playable>(role: &Role, timeout: Duration) -> Option<Box<dyn Player<R>>> {
    match role {
        Role::Human | Role::Guest | Role::Absent(_) => None,
        Role::Level(level) => Some(R::built_in(*level)),
        Role::Outside(Origin::Command(command)) => Some(Box::new(Outsider::new(command, timeout, None))),
        Role::Outside(Origin::Routine(file)) => Some(Box::new(RoutinePlayer::new(file, None))),
    }
}
