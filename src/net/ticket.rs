//! Tickets: the data needed to rejoin a network game after the program has exited. A ticket holds secrets, so it is
//! stored apart from the record.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::dice::{Key, Shares, commitment_of};
use super::{Address, Invitation};
use crate::files::{FileError, Versioned, read_limited, write_private};
use crate::game::{Game, Name, Rules};

const VERSION: u32 = 1;
const SIZE_LIMIT: u64 = 16 << 10;

/// The state that a host needs to resume a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostTicket {
    pub invitation: Invitation,
    /// The address that the user asked to listen on, with the port that was actually bound.
    pub listen: Address,
    pub hints: bool,
    pub secret: Key,
    pub shares: Shares,
    pub has_begun: bool,
    /// The tokens of the guests who hold seats, indexed by seat.
    pub tokens: [Option<Key>; 4],
}

/// The state that a guest needs to rejoin a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GuestTicket {
    pub invitation: Invitation,
    pub name: Option<Name>,
    pub token: Key,
    /// The host's commitment, and the share of the dice that this guest sent in reply.
    pub share: Option<(Key, Key)>,
}

impl GuestTicket {
    /// Creates a ticket for a guest who joins for the first time.
    pub fn new(invitation: Invitation, name: Option<Name>) -> GuestTicket {
        GuestTicket { invitation, name, token: Key::random(), share: None }
    }
}

/// A host's or a guest's ticket, as stored in the data folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ticket {
    Host(Box<HostTicket>),
    Guest(Box<GuestTicket>),
}

/// Returns a ticket's path. The name includes the role, because a host and its guest may share a data folder.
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
        // A failure needs no warning: nobody listens for this game any more, so a leftover ticket gives no access.
        let _ = fs::remove_file(path);
        Ok(())
    }

    pub fn read(path: &Path) -> Result<Ticket, FileError> {
        Versioned::read(&read_limited(path, SIZE_LIMIT)?, VERSION).map_err(|cause| FileError::new(path, cause))
    }

    /// Returns the data folder's tickets for a game, the host's first. For a guest's copy of the game, the host's
    /// ticket is never returned.
    pub fn find(home: &Path, game: &Game<impl Rules>) -> Result<Vec<Ticket>, FileError> {
        let roles: &[bool] = if game.guest_seat.is_some() { &[false] } else { &[true, false] };
        let paths = roles.iter().filter_map(|&is_host| path(home, game, is_host));
        paths.filter(|path| path.exists()).map(|path| Ticket::read(&path)).collect()
    }
}
