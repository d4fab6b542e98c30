//! Admits guests to seats, reads their messages, and removes them from their seats.

use std::time::Instant;

use super::visitor::Visitor;
use super::{FinishedGame, Host, send_game};
use crate::game::{Entrant, Name, Playable, Role, Seat};
use crate::net::link::Link;
use crate::net::message::{Hello, ProgramVersion, ToGuest};
use crate::net::{Peer, PeerEvent};

/// The maximum number of messages from one guest that are handled per poll.
const AT_A_TIME: usize = 32;

fn refuse(mut link: Link, why: String, now: Instant) {
    link.send(&ToGuest::Refused(why));
    // If the reason cannot be sent, the guest still sees the link close.
    let _ = link.flush(now);
}

impl<R: Playable> Host<R> {
    /// Chooses a guest's seat. Prefers its own, recognised by token or, after the guest's restart, by name, and then an
    /// unclaimed one. Before the game begins, any empty guest seat will do.
    fn seat_for(&self, hello: &Hello) -> Result<Seat, String> {
        let (absent, entrants) = (self.absent(), &self.session.game().entrants);
        let own =
            self.seats_of(|seat, role| *role == Role::Guest && self.ticket.tokens[seat.index()] == Some(hello.token));
        let is_unclaimed = |seat: &&Seat| self.ticket.tokens[seat.index()].is_none();
        let is_namesake = |seat: &&Seat| match (&entrants[**seat].name, &hello.name) {
            (Some(held), Some(name)) => held.is_like(name),
            (held, name) => held == name && !is_unclaimed(seat),
        };
        let vacant = if self.ticket.has_begun { None } else { absent.first() };
        let by_preference = [own.first(), absent.iter().find(is_namesake), absent.iter().find(is_unclaimed), vacant];
        if let Some(&seat) = by_preference.into_iter().flatten().next() {
            return Ok(seat);
        }
        Err(match absent.iter().map(|&seat| self.name(seat)).collect::<Vec<_>>()[..] {
            [] => "The table is full, or your seat has gone to another player. Ask the host to make a seat a Guest's. \
                 If you have only just left, try again in ten seconds."
                .into(),
            ref names => format!(
                "The table is full, with a seat kept for {}. If that is you, join under that name.",
                names.join(" and ")
            ),
        })
    }

    /// Makes `name` unique by appending the seat number if needed: a second Anna, in seat 3, becomes Anna 3.
    fn unlike_the_others(&self, seat: Seat, name: Name) -> Name {
        let entrants = &self.session.game().entrants;
        let is_namesake = |other: Seat| entrants[other].name.as_ref().is_some_and(|held| held.is_like(&name));
        if self.seats_of(|other, _| other != seat && is_namesake(other)).is_empty() {
            return name;
        }
        Name::new(&format!("{:.1$} {2}", name.as_str(), Name::LONGEST - 2, seat.number())).unwrap_or(name)
    }

    pub(super) fn let_in(&mut self, mut link: Link, hello: &[u8], now: Instant) {
        let Ok(calling) = serde_json::from_slice::<ProgramVersion>(hello) else { return };
        if let Some(objection) = ProgramVersion::ours::<R>().objection(&calling) {
            self.events.push(PeerEvent::Notice("A guest has another game or release".into()));
            return refuse(link, objection, now);
        }
        let hello = serde_json::from_slice::<Hello>(hello)
            .map_err(|_| "The host cannot take that name. Try a plain one.".into());
        let (seat, Hello { name, token, .. }) = match hello.and_then(|hello| Ok((self.seat_for(&hello)?, hello))) {
            Ok(seated) => seated,
            Err(why) => return refuse(link, why, now),
        };
        link.set_waker(self.waker.as_ref());
        self.cancel_undo();
        if let Some(FinishedGame { game, secret, shares }) = &self.previous {
            let played = &game.entrants[seat];
            let is_namesake = played.name.as_ref().zip(name.as_ref()).is_some_and(|(old, new)| old.is_like(new));
            if played.role == Role::Guest && (is_namesake || self.ticket.tokens[seat.index()] == Some(token)) {
                send_game(&mut link, seat, game, (*secret, Some(*shares)), None);
            }
        }
        // A guest's own name replaces the seat's name only if the seat was unclaimed or the game has not begun.
        let held = &self.session.game().entrants[seat];
        let is_fresh = self.ticket.tokens[seat.index()].is_none() || !self.ticket.has_begun;
        let name = name.map(|name| self.unlike_the_others(seat, name));
        if is_fresh && name.is_some() && name != held.name {
            self.visitors[seat] = None;
            self.session.hand_over(seat, Entrant { role: Role::Guest, name }, None);
            self.pass_on_events();
        }
        (self.visitors[seat], self.ticket.tokens[seat.index()]) = (Some(Visitor::new(link, now)), Some(token));
        self.send_snapshot_to(seat);
        self.tell_company();
        self.events.extend([PeerEvent::Ticket, PeerEvent::Notice(format!("{} is here", self.name(seat)))]);
    }

    pub(super) fn listen_to(&mut self, seat: Seat, now: Instant) {
        for _ in 0..AT_A_TIME {
            let (turns, Some(visitor)) = (self.session.game().turns().len(), &mut self.visitors[seat]) else { return };
            let heard = match visitor.link.receive(now) {
                Ok(Some(bytes)) => visitor.admit(&bytes, turns, now),
                Ok(None) => return,
                Err(_) => return self.lose(seat),
            };
            if let Err(why) = heard.and_then(|message| message.map_or(Ok(()), |message| self.handle(seat, message))) {
                self.disconnect(
                    seat,
                    format!("The host has closed the link to this program, since {why}. Join again."),
                    now,
                );
                return self.lose(seat);
            }
        }
    }

    fn disconnect(&mut self, seat: Seat, why: String, now: Instant) {
        if let Some(visitor) = self.visitors[seat].take() {
            refuse(visitor.link, why, now);
        }
    }

    pub(super) fn lose(&mut self, seat: Seat) {
        self.visitors[seat] = None;
        if !self.ticket.has_begun {
            self.ticket.shares[seat.index()] = None;
        }
        self.cancel_undo();
        self.tell_company();
        self.events.push(PeerEvent::Notice(format!("{} is away", self.name(seat))));
    }

    /// Gives a seat to a computer player or a local person, or opens it to a new guest.
    pub fn reseat(&mut self, seat: Seat, entrant: Entrant) {
        self.disconnect(
            seat,
            "The host has given your seat to another. Ask them to make it a Guest's again.".into(),
            Instant::now(),
        );
        self.ticket.tokens[seat.index()] = None;
        if !self.ticket.has_begun {
            self.ticket.shares[seat.index()] = None;
        }
        let occupant = (self.occupy)(&entrant.role);
        self.session.hand_over(seat, entrant, occupant);
        self.events.push(PeerEvent::Ticket);
        self.cancel_undo();
        self.pass_on_events();
        self.tell_company();
    }
}
