//! Network play. The host runs the game's session, and each guest verifies everything that the host sends.
//!
//! Nothing here blocks or needs a window. A [`Peer`] is polled, and wakes the thread that made it when data arrives.

mod acceptor;
mod address;
mod dice;
mod error;
mod guest;
mod host;
mod invitation;
mod link;
mod message;
mod router;
#[cfg(test)]
pub mod tests;
mod ticket;
mod waker;

use std::time::Instant;

pub use address::{Address, own_addresses};
pub use error::{GuestError, HostError};
pub use guest::Guest;
pub use host::{Host, Occupy};
pub use invitation::Invitation;
pub use message::LONGEST_TALK;
pub use router::{Obstacle, Reach, await_closed_ports, is_public};
pub use ticket::{GuestTicket, HostTicket, Ticket};

/// The parsers that `tools/fuzz` tests.
pub mod parsers {
    pub use super::guest::mirror::Mirror;
    pub use super::message::{Hello, ToGuest, ToHost};
    pub use super::router::nat_pmp::payload as nat_pmp_payload;
    pub use super::router::upnp::{Fields, Url};
    pub use super::{Address, Invitation};
}

use crate::game::{Game, Roster, Rules, Seat};

/// The chat line that a guest sends to ask for a rematch. Only the host can start one.
pub const REMATCH_REQUEST: &str = "Shall we play again?";

/// An event that [`Peer::poll`] reports to its caller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PeerEvent {
    /// The first game or a rematch has been set up.
    NewGame,
    /// Turns or comments have been appended to the game.
    Grown,
    /// Anything about the game may have changed.
    Revised,
    /// Moves have been taken back.
    Undone,
    Ended,
    /// The connected players, the host's reachability or the permission for hints has changed.
    Company,
    /// The ticket has changed and must be saved again.
    Ticket,
    Talk(Seat, String),
    /// This seat asks to take back its last move, and the local players must vote.
    UndoAsked(Seat),
    /// Any pending undo request has been decided or cancelled.
    UndoSettled,
    Notice(String),
    /// The guest has given up its connection, and the user must be shown this error.
    Failed(GuestError),
}

/// One end of a network game: a host or a guest.
pub trait Peer<R: Rules> {
    /// Returns the game. A guest has none until the host has given it a seat.
    fn game(&self) -> Option<&Game<R>>;

    /// Returns the roll of the current turn, or `None` if the game has not begun or is over.
    fn roll(&self) -> Option<R::Roll>;

    /// Returns the seats that are played locally.
    fn mine(&self) -> Vec<Seat>;

    /// Returns the guest seats that no guest is connected to.
    fn absent(&self) -> Vec<Seat>;

    fn allows_hints(&self) -> bool;

    /// Returns whether a host is listening, or a guest is connected and has a seat.
    fn is_linked(&self) -> bool;

    fn ticket(&self) -> Ticket;

    /// Does all the reading and writing that is possible without blocking, and returns the resulting events.
    fn poll(&mut self, now: Instant) -> Vec<PeerEvent>;

    /// Plays a local player's move. `turns` is the number of turns played before it.
    fn play(&mut self, turns: usize, action: R::Move);

    /// Resigns for `seat`, which must be played locally.
    fn resign(&mut self, seat: Seat);

    fn note_hint(&mut self);

    fn talk(&mut self, text: &str);

    fn ask_undo(&mut self);

    fn vote(&mut self, agrees: bool);

    fn hang_up(&mut self);

    /// Listens or connects again after [`Peer::hang_up`].
    fn reconnect(&mut self) -> Result<(), HostError>;
}

/// Returns the number of turns that remain if the last move by any of `seats` is undone. A finished game cannot be
/// undone, because the secret of its dice has been revealed.
pub fn undo_point<R: Rules>(game: &Game<R>, seats: &[Seat]) -> Option<usize> {
    if game.outcome().is_none() { game.last_choice(|seat| seats.contains(&seat)) } else { None }
}

/// Returns the events for an undo that was refused by `refuser`, or cancelled if there is none.
fn undo_refused_events<R: Roster>(game: &Game<R>, refuser: Option<Seat>) -> Vec<PeerEvent> {
    let words = match refuser {
        Some(seat) => format!("{:.20} refuses the undo", game.entrants[seat].name::<R>()),
        None => "No move is taken back".into(),
    };
    vec![PeerEvent::UndoSettled, PeerEvent::Notice(words)]
}

/// Returns the events for a chat line. If the line is not stored in the record, its local author gets a notice.
fn talk_events(seat: Seat, text: String, is_recorded: bool, is_own: bool) -> Vec<PeerEvent> {
    let is_own = is_own && text != REMATCH_REQUEST;
    let mut events = vec![PeerEvent::Talk(seat, text)];
    if is_recorded {
        events.push(PeerEvent::Grown);
    } else if is_own {
        events.push(PeerEvent::Notice("Sent, but not kept in the record".into()));
    }
    events
}
