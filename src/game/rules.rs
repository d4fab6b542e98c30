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
    /// One of three or four players has given up, so nobody has won.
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

/// Why the rules refuse a move, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(pub String);

/// A game as it is set up: everything that stays the same from the first turn to the last.
pub trait Rules: Clone + Debug + PartialEq + Send + Sync + Sized + 'static {
    /// The game's name in records and in the player protocol.
    const NAME: &'static str;

    /// Everything that a turn can change.
    type Position: Clone + Debug + PartialEq + Send + Sync;
    type Roll: Roll;
    type Move: Copy + Debug + PartialEq + Send + Sync;

    /// The seats that take part, in order of play.
    fn seats(&self) -> Vec<Seat>;

    fn start(&self, seed: u64) -> Self::Position;

    fn to_move(&self, position: &Self::Position) -> Seat;

    fn outcome(&self, position: &Self::Position) -> Option<Outcome>;

    /// Whether the seat to move has any move. One that has must make one.
    fn can_move(&self, position: &Self::Position, roll: Self::Roll) -> bool;

    fn check(&self, position: &Self::Position, roll: Self::Roll, action: Self::Move) -> Result<(), Illegal>;

    /// The position after a move that is known to be legal, or after a skip.
    fn after(&self, position: &Self::Position, action: Option<Self::Move>) -> Self::Position;
}

/// Tells whether a move in a position is a hit.
pub type IsHit<R> = fn(&<R as Rules>::Position, <R as Rules>::Move) -> bool;

/// What a series of games needs to know of each.
pub trait Series: Rules {
    /// What sets it apart in a list of games. It may be the user's own text.
    fn board_name(&self) -> &str;

    /// Whether no seat is given odds.
    fn is_even(&self) -> bool;

    /// Whether the board gives one seat a far shorter way than another.
    fn favours_a_seat(&self) -> bool {
        false
    }

    /// Whether a move sends a pawn back, in a game that has such a thing.
    const IS_HIT: Option<IsHit<Self>> = None;

    /// A start, but with `seat` to move.
    fn begun_by(&self, start: Self::Position, seat: Seat) -> Self::Position;
}

/// A game's part of the player protocol. The arena adds the frame: `protocol`, `game`, `seat` and `time_ms`.
pub trait Protocol: Rules {
    /// The keys that describe a turn, `moves` among them.
    fn write_request(&self, position: &Self::Position, roll: Self::Roll) -> Map<String, Value>;

    /// The turn that a whole request describes, or what is wrong with the request.
    fn read_request(request: &Value) -> Result<(Self, Self::Position, Self::Roll), String>;

    fn write_reply(&self, position: &Self::Position, action: Self::Move) -> Value;

    /// The move that a reply names. Whether it is legal is for [`Rules::check`] to say.
    fn read_reply(&self, position: &Self::Position, reply: &Value) -> Result<Self::Move, String>;
}

/// The value of one key of a request or a reply. A missing key reads as null.
pub fn key<'a, T: Deserialize<'a>>(request: &'a Value, name: &str) -> Result<T, String> {
    T::deserialize(&request[name]).map_err(|error| match request.get(name) {
        Some(_) => format!("`{name}`: {error}"),
        None => format!("`{name}` is missing"),
    })
}
