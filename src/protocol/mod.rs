//! The player protocol, for any game: both the referee's side and the player's side.

mod bot;
mod log;
mod outside;
mod routine;
mod wire;

use std::time::Duration;

pub use bot::answer;
pub use log::Log;
pub use outside::{OutsidePlayer, PlayerError, command_words, end_outside_players};
pub use routine::RoutinePlayer;
pub use wire::{LINE_LIMIT, Line, Request, read_line, read_request, reply, request};

use crate::game::{Origin, Playable, Player, Role};

/// The default time that an outside player may take for a move, on top of any thinking time.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// Creates the computer player for `role`, or returns `None` if the role is not a computer's. An outside player's
/// process is not started until it is first asked for a move.
pub fn player<R: Playable>(role: &Role, timeout: Duration) -> Option<Box<dyn Player<R>>> {
    match role {
        Role::Human | Role::Guest | Role::Absent(_) => None,
        Role::Level(level) => Some(R::built_in(*level)),
        Role::Outside(Origin::Command(command)) => Some(Box::new(OutsidePlayer::new(command, timeout, None))),
        Role::Outside(Origin::Routine(file)) => Some(Box::new(RoutinePlayer::new(file, None))),
    }
}
