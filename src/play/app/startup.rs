//! How a program is started.

use std::path::PathBuf;

use crate::files::BadRecord;
use crate::game::{Game, Name, Rules};
use crate::net::{Address, Invitation};
use crate::play::profile::PreferencesFile;

/// What reading a record gave.
pub type Opened<R> = Result<Game<R>, BadRecord<R>>;

/// What the command line, or an icon, asks a program to begin with.
pub struct Startup<R: Rules> {
    /// The user's data folder. Without one, no preferences or autosaves are read or written.
    pub home: Option<PathBuf>,
    pub preferences: PreferencesFile,
    /// The first game's seed, from which those of later games derive.
    pub seed: u64,
    /// The user chose the seed and plays in a window, so the games are not rated.
    pub is_seed_known: bool,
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

/// A script's startup: the same on every run, and nothing of the user's is touched.
impl<R: Rules> Default for Startup<R> {
    fn default() -> Self {
        Startup {
            home: None,
            preferences: PreferencesFile::default(),
            seed: 1,
            is_seed_known: false,
            record: None,
            play: false,
            opened: None,
            listen: Address::loopback(),
            join: None,
            note: None,
        }
    }
}
