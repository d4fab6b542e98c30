//! Accepts connections and holds them until they prove that they have the invitation's key. Other connections get no
//! further, and are limited in number and time.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mio::net::TcpListener;

use super::dice::Key;
use super::link::Link;
use super::message::LONGEST_TO_HOST;

pub const MOST_WAITING: usize = 32;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// A listening socket and the connections that have not yet sent their first message.
pub struct Acceptor {
    listener: TcpListener,
    key: Key,
    /// The pending connections with their arrival times, oldest first.
    waiting: Vec<(Link, Instant)>,
}

impl Acceptor {
    pub fn new(listener: TcpListener, key: Key) -> Acceptor {
        Acceptor { listener, key, waiting: Vec::new() }
    }

    pub fn address(&self) -> Option<SocketAddr> {
        self.listener.local_addr().ok()
    }

    /// Returns the connections that have proved that they have the key, each with its first message.
    pub fn poll(&mut self, now: Instant) -> Vec<(Link, Vec<u8>)> {
        // Accept only half a queue per poll, so that each connection is read at least once before a flood can evict it.
        for (socket, _) in std::iter::from_fn(|| self.listener.accept().ok()).take(MOST_WAITING / 2) {
            if self.waiting.len() == MOST_WAITING {
                self.waiting.remove(self.waiting.iter().position(|(link, _)| !link.is_ready()).unwrap_or(0));
            }
            self.waiting.push((Link::answer(socket, self.key, LONGEST_TO_HOST, now), now));
        }
        let mut invited = Vec::new();
        for (mut link, came) in std::mem::take(&mut self.waiting) {
            match link.receive(now).and_then(|message| link.flush(now).map(|()| message)) {
                Ok(Some(message)) if !message.is_empty() => invited.push((link, message)),
                Ok(_) if now < came + LONGEST_WAIT => self.waiting.push((link, came)),
                _ => {}
            }
        }
        invited
    }
}
