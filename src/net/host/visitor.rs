//! The host's link to one guest, with rate limits on the guest's messages.

use std::time::{Duration, Instant};

use crate::net::link::Link;
use crate::net::message::{ToGuest, ToHost};

/// A rate limit: at most `most` events per `period`.
struct RateLimit {
    most: usize,
    period: Duration,
    used: usize,
    since: Instant,
}

impl RateLimit {
    fn take(&mut self, now: Instant) -> bool {
        if now >= self.since + self.period {
            (self.used, self.since) = (0, now);
        }
        self.used += 1;
        self.used <= self.most
    }
}

/// A connected guest, as the host sees it.
pub struct Visitor {
    pub link: Link,
    /// The limit on all messages except a move for the current turn.
    messages: RateLimit,
    /// The limit on chat and undo requests, which the other players must read or answer.
    interruptions: RateLimit,
}

impl Visitor {
    pub fn new(link: Link, now: Instant) -> Visitor {
        let limit = |most, seconds| RateLimit { most, period: Duration::from_secs(seconds), used: 0, since: now };
        Visitor { link, messages: limit(100, 1), interruptions: limit(10, 10) }
    }

    /// Parses and rate-limits a message, given the number of `turns` played. Returns `None` for a heartbeat or a
    /// dropped message. An error is the reason for disconnecting the guest.
    pub fn admit(&mut self, bytes: &[u8], turns: usize, now: Instant) -> Result<Option<ToHost>, String> {
        let message = match bytes {
            [] => None,
            _ => Some(serde_json::from_slice(bytes).or(Err("it sent something that makes no sense"))?),
        };
        match message {
            Some(ToHost::Move { turns: follows, .. }) if follows == turns => Ok(message),
            _ if !self.messages.take(now) => Err("it sent too many messages".into()),
            Some(ToHost::Talk(_) | ToHost::AskUndo) if !self.interruptions.take(now) => {
                self.link.send(&ToGuest::TooFast);
                Ok(None)
            }
            _ => Ok(message),
        }
    }
}
