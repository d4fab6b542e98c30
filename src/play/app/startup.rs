//! The options with which a program starts.

use std::path::PathBuf;

use crate::files::BadRecord;
use crate::game::{Game, Name, Rules};
use crate::net::{Address, Invitation};
use crate::play::profile::PreferencesFile;

/// The result of reading a record.
pub type Opened<R> = Result<Game<R>, BadRecord<R>>;

/// The startup options that come from the command line or from a Workbench icon.
pub struct Startup<R: Rules> {
    /// The user's data folder. Without one, no preferences or autosaves are read or written.
    pub home: Option<PathBuf>,
    pub preferences: PreferencesFile,
    /// The first game's seed, from which those of later games derive.
    pub seed: u64,
    /// Whether the user chose the seed and is not running a script. Such games are not rated.
    pub is_seed_known: bool,
    /// The file to which the first game's record is written.
    pub record: Option<PathBuf>,
    /// Whether to start the lobby's game at once.
    pub play: bool,
    /// The path of a record to open, and the result of reading it.
    pub opened: Option<(PathBuf, Opened<R>)>,
    /// The address on which a hosted game listens for guests.
    pub listen: Address,
    /// The invitation to a game to join, and the name to join under.
    pub join: Option<(Invitation, Option<Name>)>,
    /// A message to show the user at startup.
    pub note: Option<String>,
}

/// The defaults suit a script: every run is the same, and none of the user's files is touched.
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
