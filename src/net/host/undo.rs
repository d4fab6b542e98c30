//! The host's side of undo requests. A move is taken back only if all the other people agree.

use super::Host;
use crate::game::{Playable, Role, Seat};
use crate::net::message::ToGuest;
use crate::net::{Peer, PeerEvent, undo_point, undo_refused_events};

/// A pending request to rewind the game to its first `turns` turns.
pub struct UndoRequest {
    turns: usize,
    /// The voters who have yet to agree: a guest's seat, or `None` for the host's local players.
    awaited: Vec<Option<Seat>>,
}

impl<R: Playable> Host<R> {
    pub(super) fn request_undo(&mut self, seats: &[Seat]) {
        let (Some(turns), None) = (undo_point(self.session.game(), seats), &self.request) else { return };
        let (seat, mine) = (self.session.game().turns()[turns].seat, self.mine());
        let guests = self.seats_of(|_, role| *role == Role::Guest).into_iter().map(Some);
        let asks_here = !mine.is_empty() && !mine.contains(&seat);
        self.undo_requests += 1;
        self.request = Some(UndoRequest { turns, awaited: guests.chain(asks_here.then_some(None)).collect() });
        if !self.absent().is_empty() {
            return self.cancel_undo();
        }
        self.tell(&ToGuest::UndoAsked { request: self.undo_requests, seat: seat.number(), turns });
        self.events.extend(asks_here.then_some(PeerEvent::UndoAsked(seat)));
        self.settle();
    }

    pub(super) fn count_vote(&mut self, voter: Option<Seat>, agrees: bool) {
        match &mut self.request {
            Some(request) if request.awaited.contains(&voter) && agrees => {
                request.awaited.retain(|&other| other != voter);
            }
            Some(request) if request.awaited.contains(&voter) => {
                self.refuse_undo(voter.or(self.mine().first().copied()));
            }
            _ => {}
        }
        self.settle();
    }

    fn settle(&mut self) {
        if let Some(UndoRequest { turns, .. }) = self.request.take_if(|request| request.awaited.is_empty()) {
            self.session.rewind(turns);
            self.events.push(PeerEvent::UndoSettled);
            self.pass_on_events();
        }
    }

    /// Cancels any pending request, because the game has gone on or a player has joined or left.
    pub(super) fn cancel_undo(&mut self) {
        self.refuse_undo(None);
    }

    fn refuse_undo(&mut self, refuser: Option<Seat>) {
        if self.request.take().is_some() {
            self.tell(&ToGuest::UndoRefused { by: refuser.map(Seat::number) });
            self.events.extend(undo_refused_events(self.session.game(), refuser));
        }
    }
}
