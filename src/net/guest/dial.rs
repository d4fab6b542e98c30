//! Looking a host up and connecting to it, which only a thread can wait for.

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

/// Calls to all of an invitation's addresses at once, since a guest cannot know which of them leads to the host.
pub struct Dial {
    /// Each with whether it was to the router's public address.
    attempts: Receiver<(Attempt, bool)>,
    failure: GuestError,
    /// The `failure` says more than any that may follow.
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

    /// The next connection that has been made, or the failure once there can be no more.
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

    /// Notes that a connection did not lead to the host. A guest's own network may have a stranger at the host's address.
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
