//! Tests of hosts and guests on loopback, with a simulated clock, and the helpers that they share.

mod against_guests;
mod against_hosts;
mod invitations;
pub mod proxy;

use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::link::{Link, Loss};
use super::*;
use crate::barricade::rules::testing::scene;
use crate::barricade::rules::{Barricade, HouseRules};
use crate::game::{Entrant, Name, PerSeat};

const LANES: &[&str] = &["1       *       ", "", "2       *       ", "", "3       *       "];

fn game(players: &str) -> Game<Barricade> {
    let players: Vec<Entrant> = players.split(' ').map(|text| Entrant::parse::<Barricade>(text).unwrap()).collect();
    let rules = scene(LANES, [0, 1, 2, 3].map(|seat| u8::from(seat < players.len())), HouseRules::empty()).0;
    let start = rules.start(0);
    Game::from_position(
        Arc::new(rules),
        PerSeat::from_fn(|seat| players.get(seat.index()).cloned().unwrap_or_default()),
        start,
        None,
    )
}

/// Polls `is_done` until it returns true. Panics after a minute.
#[track_caller]
pub fn until(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_done() {
        assert!(Instant::now() < deadline, "it never came about");
        sleep(Duration::from_micros(200));
    }
}

fn dial(invitation: &Invitation) -> mio::net::TcpStream {
    let socket = std::net::TcpStream::connect(invitation.address.to_string()).unwrap();
    socket.set_nonblocking(true).unwrap();
    mio::net::TcpStream::from_std(socket)
}

/// Plays the first legal move, if it is this peer's turn.
fn move_if_due(peer: &mut dyn Peer<Barricade>) {
    let (Some(game), Some(roll)) = (peer.game(), peer.roll()) else { return };
    let (turns, step) = (game.turns().len(), game.rules().steps(game.position(), roll).next());
    if let Some(step) = step.filter(|_| peer.mine().contains(&game.to_move())) {
        peer.play(turns, step);
    }
}

fn failure(events: &[PeerEvent]) -> Option<GuestError> {
    events.iter().find_map(|events| if let PeerEvent::Failed(why) = events { Some(why.clone()) } else { None })
}

fn join<R: crate::game::Playable>(invitation: Invitation, name: Option<Name>) -> Guest<R> {
    Guest::resume(GuestTicket::new(invitation, name))
}
