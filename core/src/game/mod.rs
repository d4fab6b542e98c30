//! The model that both games share: rules, players, dice, records, and the session in which a game is played. Nothing
//! here depends on graphics, files, threads or a particular game.

mod coach;
mod date;
mod dice;
mod entrant;
mod id;
mod level;
mod notes;
mod play;
mod player;
mod random;
pub mod record;
mod rules;
mod seat;
pub mod session;
#[cfg(test)]
mod testing;
mod text;

pub use coach::{Adjudicator, Coach, Hint, Measure, Mistake, Reason, Review};
pub use date::Date;
pub use dice::{Dice, Die, Roll, SeededDice, StatedDice};
pub use entrant::{Entrant, Name, Origin, Role};
pub use id::{GameId, digest};
pub use level::Level;
pub use notes::{Aids, Comment, Ending};
pub use play::{Game, TURN_LIMIT, Turn};
pub use player::{Character, Fault, Player, Printer, Question, Reply, Roster, RoutineLoader};
pub use random::{Random, derive_seed};
pub use record::Notation;
pub use rules::{Illegal, IsHit, Outcome, Protocol, Rules, Series, key};
pub use seat::{PerSeat, Seat};
pub use session::Session;
pub use text::{counted, one_line, steers, without_invisibles};

/// All the traits that a game must implement to be played in a window and in the arena.
pub trait Playable: Rules + Notation + Protocol + Coach + Series {}

impl<R: Rules + Notation + Protocol + Coach + Series> Playable for R {}
