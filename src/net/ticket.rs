//! What it takes to come back to a game after the program has ended. It is secret, and so lies apart from the record.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::dice::{Key, Shares, commitment_of};
use super::{Address, Invitation};
use crate::files::{FileError, Versioned, read_limited, write_private};
use crate::game::{Game, Name, Rules};

const VERSION: u32 = 1;
const SIZE_LIMIT: u64 = 16 << 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostTicket {
    pub invitation: Invitation,
    /// As the user asked for it, but with the port that it got.
    pub listen: Address,
    pub hints: bool,
    pub secret: Key,
    pub shares: Shares,
    pub has_begun: bool,
    /// Of the guests who hold the seats.
    pub tokens: [Option<Key>; 4],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GuestTicket {
    pub invitation: Invitation,
    pub name: Option<Name>,
    pub token: Key,
    /// With the commitment that it answered.
    pub share: Option<(Key, Key)>,
}

impl GuestTicket {
    /// The ticket of a guest who comes for the first time.
    pub fn new(invitation: Invitation, name: Option<Name>) -> GuestTicket {
        GuestTicket { invitation, name, token: Key::random(), share: None }
    }
}

/// A host's or a guest's way back into a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ticket {
    Host(Box<HostTicket>),
    Guest(Box<GuestTicket>),
}

/// A game's host and its guest may have the same data folder.
fn path(home: &Path, game: &Game<impl Rules>, is_host: bool) -> Option<PathBuf> {
    let name = format!("{}-{}.json", if is_host { "host" } else { "guest" }, hex::encode(&commitment_of(game)?.0[..8]));
    Some(home.join("network").join(name))
}

impl Ticket {
    pub fn path(&self, home: &Path, game: &Game<impl Rules>) -> Option<PathBuf> {
        path(home, game, matches!(self, Ticket::Host(_)))
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let text = serde_json::to_vec(&Versioned { version: VERSION, contents: self });
        write_private(path, &text.map_err(|error| FileError::new(path, error.to_string()))?)
    }

    pub fn discard(path: &Path) -> Result<(), FileError> {
        // One that cannot be removed opens no door, since nobody listens any more. So that is not worth a warning.
        let _ = fs::remove_file(path);
        Ok(())
    }

    pub fn read(path: &Path) -> Result<Ticket, FileError> {
        Versioned::read(&read_limited(path, SIZE_LIMIT)?, VERSION).map_err(|cause| FileError::new(path, cause))
    }

    /// The tickets that the data folder has for a game, the host's first. A guest's own copy of it never gets the host's.
    pub fn find(home: &Path, game: &Game<impl Rules>) -> Result<Vec<Ticket>, FileError> {
        let roles: &[bool] = if game.guest_seat.is_some() { &[false] } else { &[true, false] };
        let paths = roles.iter().filter_map(|&is_host| path(home, game, is_host));
        paths.filter(|path| path.exists()).map(|path| Ticket::read(&path)).collect()
    }
}
