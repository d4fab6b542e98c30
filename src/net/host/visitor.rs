//! A guest's link, and how much may come over it.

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

pub struct Visitor {
    pub link: Link,
    /// Of everything but the moves of the game.
    messages: RateLimit,
    /// Of what the others must read or answer.
    interruptions: RateLimit,
}

impl Visitor {
    pub fn new(link: Link, now: Instant) -> Visitor {
        let limit = |most, seconds| RateLimit { most, period: Duration::from_secs(seconds), used: 0, since: now };
        Visitor { link, messages: limit(100, 1), interruptions: limit(10, 10) }
    }

    /// What is to be heard of a message, when the game has so many `turns`. The error is why its sender must go.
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
