//! Manages the address that the host listens on, and the router's forwarding of its port.

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};

use super::Host;
use crate::game::Playable;
use crate::net::acceptor::Acceptor;
use crate::net::router::{Forwarding, Reach};
use crate::net::{Address, HostError, PeerEvent};

impl<R: Playable> Host<R> {
    /// Listens on another address. The invitation keeps its secret, and connected guests stay connected.
    pub fn listen(&mut self, address: Address) -> Result<(), HostError> {
        let before = self.ticket.invitation.address.clone();
        self.bind(address)?;
        if self.ticket.invitation.address != before {
            (self.forwarding, self.ticket.invitation.outside) = (None, None);
        }
        Ok(())
    }

    /// Listens on the ticket's address, and requests forwarding again if the invitation has a public address.
    pub(super) fn listen_again(&mut self) -> Result<(), HostError> {
        self.bind(self.ticket.listen.clone())?;
        self.reopen_router();
        Ok(())
    }

    fn bind(&mut self, address: Address) -> Result<(), HostError> {
        let had_acceptor = self.acceptor.take().is_some();
        match address.listen() {
            Ok((listener, whole)) => {
                self.ticket.listen = Address { port: whole.port, ..address };
                self.ticket.invitation.address = whole;
                self.acceptor = Some(Acceptor::new(listener, self.ticket.invitation.key()));
                self.events.push(PeerEvent::Ticket);
                Ok(())
            }
            Err(cause) if had_acceptor => self.bind(self.ticket.listen.clone()).and(Err(cause)),
            Err(cause) => Err(cause),
        }
    }

    /// Returns the address that a router could forward to. There is none for loopback or for a single IPv6 address.
    fn forwardable(&self) -> Option<SocketAddrV4> {
        match self.acceptor.as_ref()?.address()? {
            SocketAddr::V4(address) if !address.ip().is_loopback() => Some(address),
            SocketAddr::V6(any) if any.ip().is_unspecified() => {
                Some(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, any.port()))
            }
            _ => None,
        }
    }

    pub fn can_open_router(&self) -> bool {
        self.forwardable().is_some() && matches!(self.reach, Reach::Local | Reach::Blocked(_))
    }

    /// Asks the router to forward the port, from the same outside port as before if possible.
    pub fn open_router(&mut self) {
        self.forwarding = None;
        if let Some(listening) = self.forwardable() {
            let wanted = self.ticket.invitation.outside.unwrap_or(listening).port();
            self.forwarding = Some(Forwarding::open(listening, wanted));
        }
        self.note_reach();
    }

    pub(super) fn reopen_router(&mut self) {
        if self.ticket.invitation.outside.is_some() && self.forwarding.is_none() {
            self.open_router();
        }
    }

    pub fn reach(&self) -> Reach {
        self.reach
    }

    /// Polls the forwarding's status, reports any change, and puts the router's public address into the invitation.
    pub(super) fn note_reach(&mut self) {
        let reach = self.forwarding.as_ref().map_or(Reach::Local, Forwarding::reach);
        if std::mem::replace(&mut self.reach, reach) == reach {
            return;
        }
        self.events.push(PeerEvent::Company);
        let before = self.ticket.invitation.outside;
        let news = match reach {
            Reach::Forwarded(outside) if before != Some(outside) => {
                self.ticket.invitation.outside = Some(outside);
                self.events.push(PeerEvent::Ticket);
                "The invitation has changed: Ctrl+E"
            }
            Reach::Blocked(_) => "Port forwarding lost: see Ctrl+E",
            _ => return,
        };
        self.events.extend(before.map(|_| PeerEvent::Notice(news.into())));
    }
}
