//! A TCP proxy for tests, which delays and splits the traffic and can cut the connections.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};

use crate::game::Random;
use crate::net::Invitation;

struct Pair {
    ends: [TcpStream; 2],
    /// The bytes that each end has sent and that have not been forwarded yet.
    on_its_way: [VecDeque<u8>; 2],
}

/// A proxy between guests and a host, which forwards data only when polled.
pub struct Proxy {
    /// A copy of the host's invitation that points to the proxy.
    pub invitation: Invitation,
    /// All the bytes that callers have sent.
    pub overheard: Vec<u8>,
    target: String,
    listener: TcpListener,
    pairs: Vec<Pair>,
    /// The number of bytes left to forward before every connection is cut.
    pub fuse: Option<usize>,
}

impl Proxy {
    pub fn before(invitation: &Invitation) -> Proxy {
        let (listener, mut through) = (TcpListener::bind("127.0.0.1:0").unwrap(), invitation.clone());
        listener.set_nonblocking(true).unwrap();
        through.address.port = Some(listener.local_addr().unwrap().port());
        Proxy {
            invitation: through,
            overheard: Vec::new(),
            target: invitation.address.to_string(),
            listener,
            pairs: Vec::new(),
            fuse: None,
        }
    }

    /// Forwards a random amount of the pending data: nothing, one byte, a part or all of it.
    pub fn poll(&mut self, dice: &mut Random) {
        while let Ok((caller, _)) = self.listener.accept() {
            let Ok(host) = TcpStream::connect(&self.target) else { continue };
            for end in [&caller, &host] {
                end.set_nonblocking(true).and_then(|()| end.set_nodelay(true)).unwrap();
            }
            self.pairs.push(Pair { ends: [caller, host], on_its_way: Default::default() });
        }
        let Proxy { pairs, fuse, overheard, .. } = self;
        pairs.retain_mut(|Pair { ends, on_its_way }| {
            (0..2).all(|from| {
                let mut bytes = Vec::new();
                let is_open =
                    ends[from].read_to_end(&mut bytes).is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
                overheard.extend(bytes.iter().filter(|_| from == 0));
                on_its_way[from].extend(bytes);
                let waiting = on_its_way[from].len();
                let count = [0, 1, dice.below(waiting + 1), waiting][dice.below(4)]
                    .min(waiting)
                    .min(fuse.unwrap_or(usize::MAX));
                *fuse = fuse.map(|left| left - count);
                let passed: Vec<u8> = on_its_way[from].drain(..count).collect();
                ends[1 - from].write_all(&passed).is_ok() && (is_open || count < waiting)
            })
        });
        if self.fuse == Some(0) {
            (self.pairs, self.fuse) = (Vec::new(), None);
        }
    }
}
