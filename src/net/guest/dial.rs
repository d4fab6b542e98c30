//! Looking a host up and connecting to it, which only a thread can wait for.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::net::Address;

const PATIENCE: Duration = Duration::from_secs(6);
/// Of the addresses that a name stands for.
const MOST_TRIED: usize = 4;

pub struct Dial(Receiver<Result<mio::net::TcpStream, String>>);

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

    /// The error is for the user.
    pub fn result(&self) -> Option<Result<mio::net::TcpStream, String>> {
        self.0.try_recv().ok()
    }
}

fn connect(address: &Address) -> Result<mio::net::TcpStream, String> {
    let found = (address.machine.as_str(), address.port.unwrap_or_default()).to_socket_addrs();
    let mut failure =
        format!("The name {} is not known. Look at the invitation again, and at your own connection.", address.machine);
    for place in found.into_iter().flatten().take(MOST_TRIED) {
        match TcpStream::connect_timeout(&place, PATIENCE)
            .and_then(|socket| socket.set_nonblocking(true).map(|()| socket))
        {
            Ok(socket) => return Ok(mio::net::TcpStream::from_std(socket)),
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => {
                failure = format!(
                    "Nobody listens at {address}. Ask the host to press Play or Resume, and to read the invitation again."
                );
            }
            Err(_) => {
                let ways =
                    "on the same network or VPN as you, or have that port forwarded, and its firewall must let you in";
                failure = format!("There is no answer from {address}. The host must be {ways}.");
            }
        }
    }
    Err(failure)
}
