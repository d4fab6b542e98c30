//! What host and guest say to each other, as JSON.

use serde::{Deserialize, Serialize};

use super::dice::{Key, Shares};
use crate::game::{Name, Rules, one_line, record};

/// Of these messages. Every version has the same [`Calling`] and [`ToGuest::Refused`].
pub const VERSION: u32 = 3;

/// In bytes.
pub const LONGEST_TO_HOST: usize = 1024;
pub const LONGEST_TO_GUEST: usize = record::SIZE_LIMIT as usize + (1 << 20);
/// In characters.
pub const LONGEST_TALK: usize = 80;
/// A game's record keeps no more.
pub const MOST_COMMENTS: usize = 2000;

/// Who is calling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calling {
    pub version: u32,
    pub release: String,
    pub game: String,
}

impl Calling {
    pub fn ours<R: Rules>() -> Calling {
        Calling { version: VERSION, release: env!("CARGO_PKG_VERSION").into(), game: R::NAME.into() }
    }

    /// Why a host cannot play with this `caller`.
    pub fn objection(&self, caller: &Calling) -> Option<String> {
        let (game, release) = (one_line(&caller.game), one_line(&caller.release));
        if caller.game != self.game {
            Some(format!(
                "The host plays {}, and this is {game:.20}. Start the other game, and join from there.",
                self.game
            ))
        } else if caller.version != self.version {
            Some(format!(
                "The host has release {} (link {}), and this is {release:.20} (link {}). Both of you need the newer one.",
                self.release, self.version, caller.version
            ))
        } else {
            None
        }
    }
}

/// A guest's first message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    #[serde(flatten)]
    pub calling: Calling,
    pub name: Option<Name>,
    /// By which the host knows it again.
    pub token: Key,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToHost {
    Share {
        commitment: Key,
        share: Key,
    },
    /// The move that follows so many `turns`, as a record has it.
    Move {
        turns: usize,
        action: String,
    },
    Talk(String),
    Resign,
    Hint,
    AskUndo,
    /// Whoever has agreed makes no move until it is settled, so that no move crosses with an undo.
    Vote {
        request: usize,
        agrees: bool,
    },
}

/// The roll of the turn to come, which in a game without dice has no pips.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Throw {
    pub pips: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToGuest {
    Refused(String),
    /// The whole game. There are no shares until it has begun.
    Snapshot {
        record: String,
        seat: u8,
        shares: Option<Box<Shares>>,
        next: Option<Throw>,
    },
    Company {
        absent: Vec<u8>,
        hints: bool,
    },
    /// No action is a skip.
    Turn {
        turns: usize,
        action: Option<String>,
        next: Option<Throw>,
    },
    Talk {
        seat: u8,
        text: String,
        is_recorded: bool,
    },
    /// A seat wants to go back to after so many `turns`. Every guest votes, the one in that seat too.
    UndoAsked {
        request: usize,
        seat: u8,
        turns: usize,
    },
    /// No seat is named if the game has moved on, or if somebody has come or gone.
    UndoRefused {
        by: Option<u8>,
    },
    /// A line of talk or a request for an undo has been dropped, because it exceeded the rate limit.
    TooFast,
    /// The secret of the dice.
    Reveal(Key),
}

/// One line, in which nothing can steer a terminal.
pub fn talk(text: &str) -> String {
    one_line(&one_line(text).chars().take(LONGEST_TALK).collect::<String>())
}
