//! A client for NAT-PMP (RFC 6886), in which each request and each answer is one small datagram.

use std::net::{Ipv4Addr, UdpSocket};
use std::time::Duration;

use super::keeper::{Gateway, LEASE, Ports};
use super::{Obstacle, Route};

pub const PORT: u16 = 5351;

const VERSION: u8 = 0;
const ASK_ADDRESS: u8 = 0;
const MAP_TCP: u8 = 2;
/// An answer's opcode is the request's opcode plus this value.
const ANSWER: u8 = 128;

const SUCCESS: u16 = 0;
const NOT_CONNECTED: u16 = 3;

/// The timeout of each attempt to send a request.
const WAITS: [Duration; 2] = [Duration::from_millis(250), Duration::from_millis(500)];

/// A NAT-PMP client for the router of a route.
pub struct NatPmp(pub Route);

/// Checks the answer to a request with the opcode `code`, and returns the `N` bytes that follow its header.
pub fn payload<const N: usize>(answer: &[u8], code: u8) -> Result<[u8; N], Obstacle> {
    match *answer {
        [VERSION, answered, high, low, _, _, _, _, ref rest @ ..] if answered == ANSWER + code => {
            match u16::from_be_bytes([high, low]) {
                SUCCESS => rest.first_chunk().copied().ok_or(Obstacle::Silent),
                NOT_CONNECTED => Err(Obstacle::NoPublicAddress),
                _ => Err(Obstacle::Refused),
            }
        }
        _ => Err(Obstacle::Silent),
    }
}

impl NatPmp {
    /// Sends a request, and returns the `N` bytes that follow the answer's header.
    fn ask<const N: usize>(&self, code: u8, body: &[u8]) -> Result<[u8; N], Obstacle> {
        let NatPmp(route) = self;
        let mut answer = [0; 16];
        let mut exchange = |wait| {
            // A connected socket receives datagrams only from the router.
            let socket = UdpSocket::bind((route.own, 0))?;
            socket.connect((route.router, route.nat_pmp_port))?;
            socket.set_read_timeout(Some(wait))?;
            socket.send(&[&[VERSION, code], body].concat())?;
            socket.recv(&mut answer)
        };
        let length = WAITS.into_iter().find_map(|wait| exchange(wait).ok()).unwrap_or_default();
        payload(&answer[..length], code)
    }

    fn map(&self, Ports { inside, outside }: Ports, lease: u32) -> Result<u16, Obstacle> {
        let request = [&[0, 0], &inside.to_be_bytes()[..], &outside.to_be_bytes(), &lease.to_be_bytes()].concat();
        let [_, _, high, low] = self.ask(MAP_TCP, &request)?;
        Ok(u16::from_be_bytes([high, low]))
    }
}

impl Gateway for NatPmp {
    fn external_address(&self) -> Result<Ipv4Addr, Obstacle> {
        self.ask::<4>(ASK_ADDRESS, &[]).map(Ipv4Addr::from)
    }

    /// Requests the mapping. The router itself picks another port if the wanted one is taken.
    fn forward(&self, ports: Ports) -> Result<u16, Obstacle> {
        Some(self.map(ports, LEASE)?).filter(|&port| port != 0).ok_or(Obstacle::Refused)
    }

    fn close(&self, ports: Ports) {
        // If this request is lost, the lease expires anyway.
        let _ = self.map(Ports { outside: 0, ..ports }, 0);
    }
}
