//! Resolves a host's address and connects to it. Both steps block, so they run on background threads.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::Duration;

use crate::net::{GuestError, Invitation};

const PATIENCE: Duration = Duration::from_secs(6);
/// The most addresses of one name that are tried.
const MOST_TRIED: usize = 32;

type Attempt = Result<mio::net::TcpStream, GuestError>;

/// Parallel connection attempts to all of an invitation's addresses, since a guest cannot know which reaches the host.
pub struct Dial {
    /// The result of each attempt, and whether the attempt was to the router's public address.
    attempts: Receiver<(Attempt, bool)>,
    failure: GuestError,
    /// Whether `failure` is more informative than any later failure to connect, and so must be kept.
    is_failure_settled: bool,
}

impl Dial {
    pub fn new(invitation: &Invitation) -> Dial {
        let ((sender, attempts), caller) = (mpsc::channel(), thread::current());
        let call = move |place: SocketAddr, shown: String, is_outside| {
            let (sender, caller) = (sender.clone(), caller.clone());
            thread::spawn(move || {
                // The guest may have hung up meanwhile.
                let _ = sender.send((connect(place, shown), is_outside));
                drop(sender);
                caller.unpark();
            });
        };
        if let Some(outside) = invitation.outside {
            call(outside.into(), outside.to_string(), true);
        }
        let address = invitation.address.clone();
        thread::spawn(move || {
            let found = (address.machine.as_str(), address.port.unwrap_or_default()).to_socket_addrs();
            found.into_iter().flatten().take(MOST_TRIED).for_each(|place| call(place, address.to_string(), false));
        });
        Dial {
            attempts,
            failure: GuestError::UnknownName(invitation.address.machine.clone()),
            is_failure_settled: false,
        }
    }

    /// Returns the next established connection, the failure if no attempts remain, or `None` if some are pending.
    pub fn next(&mut self) -> Option<Attempt> {
        loop {
            match self.attempts.try_recv() {
                Ok((Ok(socket), _)) => return Some(Ok(socket)),
                Ok((Err(_), _)) if self.is_failure_settled => {}
                Ok((Err(failure), is_outside)) => (self.failure, self.is_failure_settled) = (failure, is_outside),
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => return Some(Err(self.failure.clone())),
            }
        }
    }

    /// Records that a connection did not lead to the host. On the guest's own network, another machine may have the
    /// host's private address.
    pub fn reject(&mut self, failure: GuestError) {
        (self.failure, self.is_failure_settled) = (failure, true);
    }
}

fn connect(place: SocketAddr, shown: String) -> Attempt {
    match TcpStream::connect_timeout(&place, PATIENCE).and_then(|socket| socket.set_nonblocking(true).map(|()| socket))
    {
        Ok(socket) => Ok(mio::net::TcpStream::from_std(socket)),
        Err(error) if error.kind() == ErrorKind::ConnectionRefused => Err(GuestError::NobodyListens(shown)),
        Err(_) => Err(GuestError::Unreachable(shown)),
    }
}
