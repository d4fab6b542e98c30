//! Game ids, which identify a game regardless of where its record is stored and how far it has been played.

use std::fmt;
use std::str::FromStr;

use blake2::{Blake2s256, Digest};
use rand::TryRng;
use serde::{Deserialize, Serialize};

/// A game's 128-bit id. It is random, or derived from the record if the record states none.
///
/// A derived id has two halves, because a game stays the same game when a seat changes hands. The first half is a hash
/// of the game's origin: its setup, seed and date. The second is a hash of its players, or zero if they have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId(u64, u64);

/// Returns a hash of `text` that is the same on every platform and in every release.
pub fn digest(text: &str) -> u64 {
    u64::from_be_bytes(*Blake2s256::digest(text).first_chunk().expect("the hash has 32 bytes"))
}

impl GameId {
    pub fn random() -> GameId {
        let half = || rand::rngs::SysRng.try_next_u64().expect("the system has random numbers");
        GameId(half(), half())
    }

    /// Derives an id from a game's `origin` and `players`. `players` is `None` if a seat has changed hands.
    pub(super) fn derived(origin: &str, players: Option<&str>) -> GameId {
        GameId(digest(origin), players.map_or(0, digest))
    }

    /// Returns whether both ids can belong to the same game. A second half of zero matches any players.
    pub fn matches(self, other: GameId) -> bool {
        self.0 == other.0 && (self.1 == other.1 || self.1 == 0 || other.1 == 0)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}{:016x}", self.0, self.1)
    }
}

impl FromStr for GameId {
    type Err = String;

    fn from_str(text: &str) -> Result<GameId, String> {
        let bytes: [u8; 16] =
            hex::FromHex::from_hex(text).map_err(|_| format!("`{text:.40}` is not an id of 32 hexadecimal digits"))?;
        let id = u128::from_be_bytes(bytes);
        Ok(GameId((id >> 64) as u64, id as u64))
    }
}
