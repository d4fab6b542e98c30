//! A guest's link, and how much may come over it.

use std::time::{Duration, Instant};

use crate::net::link::Link;
use crate::net::message::ToHost;

/// So many of something in any such stretch of time.
struct Ration {
    most: usize,
    period: Duration,
    used: usize,
    since: Instant,
}

impl Ration {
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
    messages: Ration,
    /// Of what the others must read or answer.
    interruptions: Ration,
}

impl Visitor {
    pub fn new(link: Link, now: Instant) -> Visitor {
        let ration = |most, seconds| Ration { most, period: Duration::from_secs(seconds), used: 0, since: now };
        Visitor { link, messages: ration(100, 1), interruptions: ration(10, 10) }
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
            Some(ToHost::Talk(_) | ToHost::AskUndo) if !self.interruptions.take(now) => Ok(None),
            _ => Ok(message),
        }
    }
}
