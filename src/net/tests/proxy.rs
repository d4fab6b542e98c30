//! A link of the tests' own, which delays, splits and cuts what goes over it.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};

use crate::game::Random;
use crate::net::Invitation;

struct Pair {
    ends: [TcpStream; 2],
    /// What each end has sent.
    on_its_way: [VecDeque<u8>; 2],
}

pub struct Proxy {
    /// It leads through the proxy.
    pub invitation: Invitation,
    /// All that callers have sent.
    pub overheard: Vec<u8>,
    target: String,
    listener: TcpListener,
    pairs: Vec<Pair>,
    /// After so many more bytes, every link is cut.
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

    /// Passes on nothing, a byte, a part or all of what has come.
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
