//! Wakes a thread as soon as one of its sockets has something to read.

use std::io;
use std::sync::Arc;
use std::thread;

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Registry, Token};

const SOCKET: Token = Token(0);
const STOP: Token = Token(1);

pub struct Waker {
    registry: Registry,
    /// The watching thread keeps it open too, or the signal could be gone before it is seen.
    stop: Arc<mio::Waker>,
}

impl Waker {
    /// For the thread that calls this.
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

    /// A socket that cannot be watched is still read at every frame.
    pub fn watch(&self, socket: &mut TcpStream) {
        let _ = self.registry.register(socket, SOCKET, Interest::READABLE);
    }
}

impl Drop for Waker {
    fn drop(&mut self) {
        let _ = self.stop.wake();
    }
}
