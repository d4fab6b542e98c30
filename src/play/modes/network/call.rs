//! A guest's attempt to connect to a host, up to the point where it gets a seat.

use std::sync::Arc;
use std::time::Instant;

use crate::game::{Name, Playable};
use crate::net::{Guest, GuestError, GuestTicket, Invitation, Peer, PeerEvent};
use crate::play::dialogs::join::JoinDialog;
use crate::play::profile::library::Slot;

/// A guest that is connecting and has no seat yet.
pub struct Call<R: Playable> {
    pub(super) guest: Box<Guest<R>>,
    /// The events received while connecting, which the network mode handles once it starts.
    pub(super) events: Vec<PeerEvent>,
    /// Holds the lock on a resumed game while connecting.
    pub(super) slot: Option<Arc<Slot<R>>>,
    invitation: Invitation,
    name: Option<Name>,
}

/// The state of a connection attempt.
pub enum CallState {
    Ringing,
    Seated,
    Failed(GuestError),
}

impl<R: Playable> Call<R> {
    pub fn join(invitation: Invitation, name: Option<Name>) -> Self {
        Call::resume(GuestTicket::new(invitation, name), None)
    }

    pub fn resume(ticket: GuestTicket, slot: Option<Arc<Slot<R>>>) -> Self {
        let (invitation, name) = (ticket.invitation.clone(), ticket.name.clone());
        Call { guest: Box::new(Guest::resume(ticket)), events: Vec::new(), slot, invitation, name }
    }

    /// Returns the Join dialog, filled in with this call's invitation and name.
    pub fn dialog(&self, is_calling: bool) -> JoinDialog {
        JoinDialog::filled_in(&self.invitation, self.name.as_ref(), is_calling)
    }

    pub fn poll(&mut self) -> CallState {
        self.events.extend(self.guest.poll(Instant::now()));
        match self.events.last() {
            _ if self.guest.game().is_some() => CallState::Seated,
            Some(PeerEvent::Failed(why)) => CallState::Failed(why.clone()),
            _ => CallState::Ringing,
        }
    }
}
