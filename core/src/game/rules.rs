//! The traits that a game's rules implement.

use std::fmt::Debug;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Roll, Seat};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Seat),
    Drawn,
    /// One of three or four players has resigned or forfeited, so nobody has won.
    Abandoned,
}

impl Outcome {
    pub fn winner(self) -> Option<Seat> {
        match self {
            Outcome::Won(seat) => Some(seat),
            Outcome::Drawn | Outcome::Abandoned => None,
        }
    }
}

/// The reason why a move is illegal, worded for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(pub String);

/// A game's rules and setup: everything that stays the same from the first turn to the last.
pub trait Rules: Clone + Debug + PartialEq + Send + Sync + Sized + 'static {
    /// The game's name in records and in the player protocol.
    const NAME: &'static str;

    /// Everything that a turn can change.
    type Position: Clone + Debug + PartialEq + Send + Sync;
    type Roll: Roll;
    type Move: Copy + Debug + PartialEq + Send + Sync;

    /// Returns the seats that take part, in order of play.
    fn seats(&self) -> Vec<Seat>;

    fn start(&self, seed: u64) -> Self::Position;

    fn to_move(&self, position: &Self::Position) -> Seat;

    fn outcome(&self, position: &Self::Position) -> Option<Outcome>;

    /// Returns whether the seat to move has a legal move. If it has one, it may not skip.
    fn can_move(&self, position: &Self::Position, roll: Self::Roll) -> bool;

    fn check(&self, position: &Self::Position, roll: Self::Roll, action: Self::Move) -> Result<(), Illegal>;

    /// Returns the position after a move that is known to be legal, or after a skip if `action` is `None`.
    fn after(&self, position: &Self::Position, action: Option<Self::Move>) -> Self::Position;
}

/// A function that returns whether a move in a position is a hit, that is, sends a pawn back.
pub type IsHit<R> = fn(&<R as Rules>::Position, <R as Rules>::Move) -> bool;

/// The properties of a game's setup that are needed to play a series of games and to report on it.
pub trait Series: Rules {
    /// Returns the name that identifies the setup in a list of games. The name may be text that the user wrote.
    fn board_name(&self) -> &str;

    /// Returns whether the seats start on equal terms, with no handicap.
    fn is_even(&self) -> bool;

    /// Returns whether the board gives one seat a much shorter route than another.
    fn favours_a_seat(&self) -> bool {
        false
    }

    /// The test for whether a move sends a pawn back, if the game has such moves.
    const IS_HIT: Option<IsHit<Self>> = None;

    /// Returns the position `start` with `seat` to move first.
    fn begun_by(&self, start: Self::Position, seat: Seat) -> Self::Position;
}

/// The game-specific part of the player protocol. The keys `protocol`, `game`, `seat` and `time_ms` are common to all
/// games and are added by the caller.
pub trait Protocol: Rules {
    /// Returns the request's keys that describe a turn, including `moves`.
    fn write_request(&self, position: &Self::Position, roll: Self::Roll) -> Map<String, Value>;

    /// Parses a whole request into the rules, position and roll that it describes.
    fn read_request(request: &Value) -> Result<(Self, Self::Position, Self::Roll), String>;

    fn write_reply(&self, position: &Self::Position, action: Self::Move) -> Value;

    /// Parses the move in a reply. [`Rules::check`] decides whether the move is legal.
    fn read_reply(&self, position: &Self::Position, reply: &Value) -> Result<Self::Move, String>;
}

/// Deserialises the value of one key of a request or a reply. A missing key is read as null.
pub fn key<'a, T: Deserialize<'a>>(request: &'a Value, name: &str) -> Result<T, String> {
    T::deserialize(&request[name]).map_err(|error| match request.get(name) {
        Some(_) => format!("`{name}`: {error}"),
        None => format!("`{name}` is missing"),
    })
}
