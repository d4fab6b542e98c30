//! How a program is started.

use std::path::PathBuf;

use super::saving::Preferences;
use crate::files::BadRecord;
use crate::game::{Game, Name, Rules};
use crate::net::{Address, Invitation};

/// What reading a record gave.
pub type Opened<R> = Result<Game<R>, BadRecord<R>>;

pub struct Options<R: Rules> {
    /// The user's data folder. Without one, no preferences or autosaves are read or written.
    pub home: Option<PathBuf>,
    pub preferences: Preferences,
    /// The first game's seed, from which those of later games derive.
    pub seed: u64,
    /// Where to keep the record of the first game.
    pub record: Option<PathBuf>,
    /// Presses `Play`.
    pub play: bool,
    /// A record to open, and where it came from.
    pub opened: Option<(PathBuf, Opened<R>)>,
    /// Where a game with guests listens for them.
    pub listen: Address,
    /// A game to join, and under what name.
    pub join: Option<(Invitation, Option<Name>)>,
    /// Something to tell the user first.
    pub note: Option<String>,
}

/// A script's: the same on every run, and nothing of the user's is touched.
impl<R: Rules> Default for Options<R> {
    fn default() -> Self {
        Options {
            home: None,
            preferences: Preferences::default(),
            seed: 1,
            record: None,
            play: false,
            opened: None,
            listen: Address::loopback(),
            join: None,
            note: None,
        }
    }
}
