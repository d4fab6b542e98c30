//! What a game is: rules, players, dice and records. Nothing here knows pixels, files or a particular game.

mod coach;
mod dice;
mod play;
mod player;
pub mod record;
mod rules;
mod seat;

pub use coach::{Coach, Hint, Mistake, Reason, Review, Reviewer};
pub use dice::{Dice, Die, Roll, derive_seed};
pub use play::{Game, TURN_LIMIT, Turn};
pub use player::{Character, Entrant, Fault, Player, Question, Reply, Roster};
pub use record::Notation;
pub use rules::{Illegal, Outcome, Protocol, Rules, key};
pub use seat::{PerSeat, Seat};

/// Everything that the engine and the arena ask of a game.
pub trait Playable: Rules + Notation + Protocol + Coach {}

impl<R: Rules + Notation + Protocol + Coach> Playable for R {}
