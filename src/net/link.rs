//! Sends messages over a socket, encrypted and authenticated by the Noise protocol with the invitation's key.
//!
//! A frame is a two-byte length followed by a Noise message. After the handshake, the first byte of the plaintext says
//! whether the message continues in the next frame. An empty message is a heartbeat.

use std::io::{ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use serde::Serialize;
use snow::{HandshakeState, TransportState};

use super::dice::Key;
use super::waker::Waker;

/// The Noise pattern. It must never change, or two releases could not even tell each other that their versions differ.
const PATTERN: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
const HANDSHAKE: usize = 48;
/// The bytes that a frame adds to its payload: the continuation flag and the authentication tag.
const OVERHEAD: usize = 17;
const PIECE: usize = 4096;
/// The most unsent bytes that may queue up before the other end counts as unresponsive.
const BACKLOG: usize = 12 << 20;

const HEARTBEAT: Duration = Duration::from_secs(2);
pub const SILENCE: Duration = Duration::from_secs(8);

/// The reason why a link was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Closed,
    Silent,
    /// The data received was not encrypted with the key, or is malformed or too long.
    Garbled,
}

enum Cipher {
    Handshake(Box<HandshakeState>),
    Ready(TransportState),
    Failed,
}

/// A non-blocking, encrypted connection that carries whole messages.
pub struct Link {
    socket: TcpStream,
    cipher: Cipher,
    /// The size limit of an incoming message, in bytes.
    limit: usize,
    /// The partly received frame and, below, the partly received message.
    frame: Vec<u8>,
    message: Vec<u8>,
    outbox: Vec<u8>,
    heard: Instant,
    beat: Instant,
}

impl Link {
    fn new(socket: TcpStream, key: Key, is_caller: bool, limit: usize, now: Instant) -> Link {
        let builder = snow::Builder::new(PATTERN.parse().expect("the pattern is sound")).psk(0, &key.0);
        let state =
            builder.and_then(|builder| if is_caller { builder.build_initiator() } else { builder.build_responder() });
        // Turn off Nagle's algorithm, which could hold back a move until more data is sent.
        let _ = socket.set_nodelay(true);
        let cipher = state.map_or(Cipher::Failed, |state| Cipher::Handshake(state.into()));
        Link {
            socket,
            cipher,
            limit,
            frame: Vec::new(),
            message: Vec::new(),
            outbox: Vec::new(),
            heard: now,
            beat: now,
        }
    }

    pub fn call(socket: TcpStream, key: Key, limit: usize, now: Instant) -> Link {
        let mut link = Link::new(socket, key, true, limit, now);
        link.greet();
        link
    }

    pub fn answer(socket: TcpStream, key: Key, limit: usize, now: Instant) -> Link {
        Link::new(socket, key, false, limit, now)
    }

    pub fn set_waker(&mut self, waker: Option<&Waker>) {
        waker.into_iter().for_each(|waker| waker.watch(&mut self.socket));
    }

    /// Returns whether the handshake is complete. That proves nothing yet: the caller may be replaying an old one.
    pub fn is_ready(&self) -> bool {
        matches!(self.cipher, Cipher::Ready(_))
    }

    fn queue(&mut self, frame: &[u8]) {
        self.outbox.extend((frame.len() as u16).to_be_bytes());
        self.outbox.extend(frame);
    }

    fn greet(&mut self) {
        let mut frame = [0; 2 * HANDSHAKE];
        if let Cipher::Handshake(state) = &mut self.cipher
            && state.is_my_turn()
            && !state.is_handshake_finished()
            && let Ok(length) = state.write_message(&[], &mut frame)
        {
            self.queue(&frame[..length]);
        }
    }

    /// Queues a message as JSON. The message is dropped if the link is not ready.
    pub fn send(&mut self, message: &impl Serialize) {
        self.send_bytes(&serde_json::to_vec(message).expect("every message can be written"));
    }

    pub fn send_bytes(&mut self, mut bytes: &[u8]) {
        let mut frame = [0; PIECE + OVERHEAD];
        while let Cipher::Ready(state) = &mut self.cipher {
            let (piece, rest) = bytes.split_at(bytes.len().min(PIECE));
            match state.write_message(&[&[u8::from(!rest.is_empty())], piece].concat(), &mut frame) {
                Ok(length) => self.queue(&frame[..length]),
                Err(_) => self.cipher = Cipher::Failed,
            }
            if rest.is_empty() {
                break;
            }
            bytes = rest;
        }
    }

    /// Queues a heartbeat if one is due, and writes as much as the socket accepts without blocking.
    pub fn flush(&mut self, now: Instant) -> Result<(), Loss> {
        if now >= self.beat + HEARTBEAT {
            self.beat = now;
            self.send_bytes(&[]);
        }
        while !self.outbox.is_empty() {
            match self.socket.write(&self.outbox) {
                Ok(count @ 1..) => drop(self.outbox.drain(..count)),
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => break,
                Ok(0) | Err(_) => return Err(Loss::Closed),
            }
        }
        if self.outbox.len() > BACKLOG { Err(Loss::Silent) } else { Ok(()) }
    }

    fn next_frame(&mut self) -> Result<Option<Vec<u8>>, Loss> {
        let longest = if self.is_ready() { self.limit.min(PIECE) + OVERHEAD } else { HANDSHAKE };
        let mut buffer = [0; PIECE + OVERHEAD];
        loop {
            let wanted = match self.frame.first_chunk().map(|&length| usize::from(u16::from_be_bytes(length))) {
                Some(length) if length > longest => return Err(Loss::Garbled),
                Some(length) if self.frame.len() == 2 + length => {
                    return Ok(Some(std::mem::take(&mut self.frame).split_off(2)));
                }
                Some(length) => 2 + length - self.frame.len(),
                None => 2 - self.frame.len(),
            };
            match self.socket.read(&mut buffer[..wanted]) {
                Ok(count @ 1..) => self.frame.extend(&buffer[..count]),
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                    return Ok(None);
                }
                Ok(0) | Err(_) => return Err(Loss::Closed),
            }
        }
    }

    /// Returns the next message, if all of it has arrived.
    pub fn receive(&mut self, now: Instant) -> Result<Option<Vec<u8>>, Loss> {
        while let Some(frame) = self.next_frame()? {
            self.heard = now;
            let mut plain = [0; PIECE + OVERHEAD];
            match &mut self.cipher {
                Cipher::Failed => return Err(Loss::Garbled),
                Cipher::Handshake(state) => {
                    state.read_message(&frame, &mut plain).map_err(|_| Loss::Garbled)?;
                    self.greet();
                    if let Cipher::Handshake(state) = std::mem::replace(&mut self.cipher, Cipher::Failed) {
                        self.cipher = state.into_transport_mode().map_or(Cipher::Failed, Cipher::Ready);
                    }
                }
                Cipher::Ready(state) => {
                    let length = state.read_message(&frame, &mut plain).map_err(|_| Loss::Garbled)?;
                    match &plain[..length] {
                        [_, piece @ ..] if self.message.len() + piece.len() > self.limit => return Err(Loss::Garbled),
                        [0, piece @ ..] => return Ok(Some([&std::mem::take(&mut self.message), piece].concat())),
                        [1, piece @ ..] if piece.len() == PIECE => self.message.extend(piece),
                        _ => return Err(Loss::Garbled),
                    }
                }
            }
        }
        if now > self.heard + SILENCE { Err(Loss::Silent) } else { Ok(None) }
    }
}
