//! Looking a host up and connecting to it, which only a thread can wait for.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::net::{Address, GuestError};

const PATIENCE: Duration = Duration::from_secs(6);
/// Of the addresses that a name stands for.
const MOST_TRIED: usize = 4;

pub struct Dial(Receiver<Result<mio::net::TcpStream, GuestError>>);

impl Dial {
    pub fn new(address: &Address) -> Dial {
        let ((sender, result), address, caller) = (mpsc::channel(), address.clone(), thread::current());
        thread::spawn(move || {
            // The guest may have hung up meanwhile.
            let _ = sender.send(connect(&address));
            caller.unpark();
        });
        Dial(result)
    }

    pub fn result(&self) -> Option<Result<mio::net::TcpStream, GuestError>> {
        self.0.try_recv().ok()
    }
}

fn connect(address: &Address) -> Result<mio::net::TcpStream, GuestError> {
    let found = (address.machine.as_str(), address.port.unwrap_or_default()).to_socket_addrs();
    let mut failure = GuestError::UnknownName(address.machine.clone());
    for place in found.into_iter().flatten().take(MOST_TRIED) {
        match TcpStream::connect_timeout(&place, PATIENCE)
            .and_then(|socket| socket.set_nonblocking(true).map(|()| socket))
        {
            Ok(socket) => return Ok(mio::net::TcpStream::from_std(socket)),
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => {
                failure = GuestError::NobodyListens(address.to_string());
            }
            Err(_) => failure = GuestError::Unreachable(address.to_string()),
        }
    }
    Err(failure)
}
