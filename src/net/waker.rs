//! Wakes a thread as soon as one of its sockets has something to read.

use std::io;
use std::sync::Arc;
use std::thread;

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Registry, Token};

const SOCKET: Token = Token(0);
const STOP: Token = Token(1);

/// A background thread that watches sockets and unparks the waker's creator when one is readable.
pub struct Waker {
    registry: Registry,
    /// The stop signal. The watching thread holds a reference too, or the signal could be lost before it is seen.
    stop: Arc<mio::Waker>,
}

impl Waker {
    /// Creates a waker that wakes the calling thread.
    pub fn new() -> io::Result<Waker> {
        let (mut poll, sleeper) = (Poll::new()?, thread::current());
        let waker =
            Waker { registry: poll.registry().try_clone()?, stop: mio::Waker::new(poll.registry(), STOP)?.into() };
        let stop = waker.stop.clone();
        thread::spawn(move || {
            let (mut events, _stop) = (Events::with_capacity(8), stop);
            while poll
                .poll(&mut events, None)
                .map_or_else(|error| error.kind() == io::ErrorKind::Interrupted, |()| true)
                && events.iter().all(|event| event.token() != STOP)
            {
                sleeper.unpark();
            }
        });
        Ok(waker)
    }

    /// Starts watching `socket`. A failure is ignored, because the socket is still read once per frame.
    pub fn watch(&self, socket: &mut TcpStream) {
        let _ = self.registry.register(socket, SOCKET, Interest::READABLE);
    }
}

impl Drop for Waker {
    fn drop(&mut self) {
        let _ = self.stop.wake();
    }
}
