//! A game with people elsewhere: a host, who has the session, and guests, who check all that it tells them.
//!
//! Nothing here waits or knows a window. A [`Peer`] is polled, and wakes the thread that made it when something comes.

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

use crate::game::{Game, Roster, Rules, Seat};

/// What a guest says to ask for a rematch, which only the host can begin.
pub const REMATCH_REQUEST: &str = "Shall we play again?";

/// What a peer has to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PeerEvent {
    /// The first game, or a rematch.
    NewGame,
    /// The game has more turns or comments.
    Grown,
    /// Anything about the game may have changed.
    Revised,
    /// It has gone back.
    Undone,
    Ended,
    /// Who is there, who can come, or what they may do.
    Company,
    /// The ticket is to be kept afresh.
    Ticket,
    Talk(Seat, String),
    /// This seat wants to take back its last move, and the people here are to vote.
    UndoAsked(Seat),
    /// That question is open no longer.
    UndoSettled,
    Notice(String),
    /// The user must be told this, and the link is given up.
    Failed(GuestError),
}

/// A host or a guest.
pub trait Peer<R: Rules> {
    /// A guest has none until it has been let in.
    fn game(&self) -> Option<&Game<R>>;

    /// That of the turn to come, once the game has begun.
    fn roll(&self) -> Option<R::Roll>;

    /// The seats that are played at this program.
    fn mine(&self) -> Vec<Seat>;

    /// The guests' seats that nobody holds.
    fn absent(&self) -> Vec<Seat>;

    fn allows_hints(&self) -> bool;

    /// Whether it listens, or has reached its host.
    fn is_linked(&self) -> bool;

    fn ticket(&self) -> Ticket;

    /// Reads and writes whatever it can without waiting.
    fn poll(&mut self, now: Instant) -> Vec<PeerEvent>;

    /// The move that follows so many `turns`.
    fn play(&mut self, turns: usize, action: R::Move);

    /// For a seat that is played here.
    fn resign(&mut self, seat: Seat);

    fn note_hint(&mut self);

    fn talk(&mut self, text: &str);

    fn ask_undo(&mut self);

    fn vote(&mut self, agrees: bool);

    fn hang_up(&mut self);

    /// Listens or dials again after [`Peer::hang_up`].
    fn reconnect(&mut self) -> Result<(), HostError>;
}

/// Where an undo by one of these `seats` leads: to before its last choice. A game's end is final, as its dice are shown.
pub fn undo_point<R: Rules>(game: &Game<R>, seats: &[Seat]) -> Option<usize> {
    if game.outcome().is_none() { game.last_choice(|seat| seats.contains(&seat)) } else { None }
}

/// The events for an undo that does not happen, with the seat that has refused it if one has.
fn undo_refused_events<R: Roster>(game: &Game<R>, refuser: Option<Seat>) -> Vec<PeerEvent> {
    let words = match refuser {
        Some(seat) => format!("{:.20} refuses the undo", game.entrants[seat].name::<R>()),
        None => "No move is taken back".into(),
    };
    vec![PeerEvent::UndoSettled, PeerEvent::Notice(words)]
}

/// The events for a line of talk. Whoever has said it here is told if the record does not keep it.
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
