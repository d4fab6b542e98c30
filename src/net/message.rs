//! The JSON messages that the host and its guests exchange.

use serde::{Deserialize, Serialize};

use super::dice::{Key, Shares};
use crate::game::{Name, Rules, one_line, record};

/// The protocol version. [`ProgramVersion`] and [`ToGuest::Refused`] must be the same in every version.
pub const VERSION: u32 = 3;

/// The size limits of one message in each direction, in bytes.
pub const LONGEST_TO_HOST: usize = 1024;
pub const LONGEST_TO_GUEST: usize = record::SIZE_LIMIT as usize + (1 << 20);
/// The maximum length of a chat line, in characters.
pub const LONGEST_TALK: usize = 80;
/// The number of comments beyond which chat is not stored in the game's record.
pub const MOST_COMMENTS: usize = 2000;

/// Identifies a program: its protocol version, its release and the game that it plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProgramVersion {
    pub version: u32,
    pub release: String,
    pub game: String,
}

impl ProgramVersion {
    pub fn ours<R: Rules>() -> ProgramVersion {
        ProgramVersion { version: VERSION, release: env!("CARGO_PKG_VERSION").into(), game: R::NAME.into() }
    }

    /// Returns the reason why this host cannot play with `caller`, if there is one.
    pub fn objection(&self, caller: &ProgramVersion) -> Option<String> {
        let (game, release) = (one_line(&caller.game), one_line(&caller.release));
        if caller.game != self.game {
            Some(format!(
                "The host plays {}, and this is {game:.20}. Start the other game, and join from there.",
                self.game
            ))
        } else if caller.version != self.version {
            Some(format!(
                "The host has release {} (protocol {}), and this is {release:.20} (protocol {}). Both of you need the newer one.",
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
    pub calling: ProgramVersion,
    pub name: Option<Name>,
    /// A secret by which the host recognises this guest when it reconnects.
    pub token: Key,
}

/// A message from a guest to the host, after its [`Hello`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToHost {
    Share {
        commitment: Key,
        share: Key,
    },
    /// A move in record notation. `turns` is the number of turns played before it.
    Move {
        turns: usize,
        action: String,
    },
    Talk(String),
    Resign,
    Hint,
    AskUndo,
    /// A vote on an undo request. A guest that agrees holds back its move until the request is settled, so that no move
    /// races with the undo.
    Vote {
        request: usize,
        agrees: bool,
    },
}

/// The roll of the next turn. `pips` is `None` in a game without dice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Throw {
    pub pips: Option<u8>,
}

/// A message from the host to a guest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToGuest {
    Refused(String),
    /// The whole game. `shares` is `None` until the game has begun.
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
    /// A turn that has been played. An `action` of `None` is a skip.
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
    /// A seat asks to rewind the game to its first `turns` turns. Every guest votes, including the one that asked.
    UndoAsked {
        request: usize,
        seat: u8,
        turns: usize,
    },
    /// The undo request failed. `by` is `None` if it was cancelled because play went on or a player joined or left.
    UndoRefused {
        by: Option<u8>,
    },
    /// A chat line or an undo request was dropped because it exceeded the rate limit.
    TooFast,
    /// The host's dice secret, sent when the game is over so that the guest can verify the rolls.
    Reveal(Key),
}

/// Turns `text` into a chat line: one line of limited length, without control characters.
pub fn talk(text: &str) -> String {
    one_line(&one_line(text).chars().take(LONGEST_TALK).collect::<String>())
}
