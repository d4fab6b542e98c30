//! Tests of port forwarding against mock routers on loopback. `tests/cli/router.rs` tests against a real router.

mod mock;

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use super::{Forwarding, Obstacle, Reach, is_public};
use mock::{Mapping, Mock, State};

const PORT: u16 = 6198;

fn ordinary() -> State {
    State { external: "11.0.0.1", ..State::default() }
}

fn ours(inside: u16, lease: u32) -> Mapping {
    Mapping::new("127.0.0.1", inside, "BarricadeWB", lease)
}

fn forwarded(address: &str) -> Reach {
    Reach::Forwarded(address.parse().unwrap())
}

#[track_caller]
fn eventually(is_so: impl Fn() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(60));
        thread::sleep(Duration::from_millis(5));
    }
}

/// Asks a mock router to forward a port. Waits for the thread's own result rather than the timeout in
/// `Forwarding::reach`, so that the speed of this machine does not matter.
fn ask(state: State) -> (Mock, Forwarding) {
    let mock = Mock::new(state);
    let route = mock.route;
    let forwarding = Forwarding::by(move || Ok(route), PORT, PORT);
    eventually(|| *forwarding.reach.lock() != Reach::Asking);
    (mock, forwarding)
}

#[test]
fn a_port_is_leased_briefly_renewed_and_closed() {
    let (mock, forwarding) = ask(ordinary());
    assert_eq!(forwarding.reach(), forwarded("11.0.0.1:6198"));
    assert_eq!(mock.state.lock().mappings, [(PORT, ours(PORT, 120))].into());
    eventually(|| mock.state.lock().additions > 2);
    drop(forwarding);
    eventually(|| mock.state.lock().mappings.is_empty());
}

#[test]
fn a_router_that_forgets_its_mappings_or_gets_a_new_address_is_followed() {
    let (mock, forwarding) = ask(ordinary());
    *mock.state.lock() = State { external: "0.0.0.0", ..ordinary() };
    eventually(|| forwarding.reach() == Reach::Blocked(Obstacle::NoPublicAddress));
    mock.state.lock().external = "11.0.0.9";
    eventually(|| forwarding.reach() == forwarded("11.0.0.9:6198"));
    assert_eq!(mock.state.lock().mappings.len(), 1);
}

#[test]
fn nat_pmp_is_used_where_there_is_no_upnp() {
    let (mock, forwarding) = ask(State { lacks_upnp: true, speaks_nat_pmp: true, ..ordinary() });
    assert_eq!((forwarding.reach(), mock.state.lock().mappings[&PORT].lease), (forwarded("11.0.0.1:6198"), 120));
    drop(forwarding);
    eventually(|| mock.state.lock().mappings.is_empty());
}

#[test]
fn a_permanent_lease_is_taken_if_need_be_and_only_abandoned_ones_of_ours_are_removed() {
    let running_copy = TcpListener::bind("127.0.0.1:0").unwrap();
    let kept = [
        (5001, ours(running_copy.local_addr().unwrap().port(), 0)),
        (5002, Mapping::new("127.0.0.1", 0, "Another program", 0)),
        (5003, Mapping::new("127.0.0.9", PORT, "BarricadeWB", 0)),
    ];
    // Port 0 can always be bound, so it stands for the port of a program that has exited.
    let mappings = kept.iter().cloned().chain([(5004, ours(0, 0)), (5005, ours(PORT, 0))]).collect();
    let (mock, forwarding) = ask(State { takes_only_permanent_leases: true, mappings, ..ordinary() });
    assert_eq!(mock.state.lock().mappings[&PORT], ours(PORT, 0));
    drop(forwarding);
    eventually(|| mock.state.lock().mappings == kept.clone().into());
}

#[test]
fn a_port_that_is_taken_is_left_alone_and_another_is_used() {
    for (client, hides_others) in [("127.0.0.9", true), ("127.0.0.9", false), ("127.0.0.1", false)] {
        let theirs = [(PORT, Mapping::new(client, PORT, "Another program", 0))];
        let (mock, forwarding) = ask(State { mappings: theirs.clone().into(), hides_others, ..ordinary() });
        assert_eq!(forwarding.reach(), forwarded("11.0.0.1:7207"));
        drop(forwarding);
        eventually(|| mock.state.lock().mappings == theirs.clone().into());
    }
}

#[test]
fn a_router_that_cannot_help_is_told_apart_by_its_reason() {
    for (state, obstacle) in [
        (State { lacks_upnp: true, ..ordinary() }, Obstacle::Silent),
        (State { refuses: true, ..ordinary() }, Obstacle::Refused),
        (State { external: "100.64.0.1", ..ordinary() }, Obstacle::NoPublicAddress),
    ] {
        let (mock, forwarding) = ask(state);
        assert_eq!((forwarding.reach(), mock.state.lock().mappings.len()), (Reach::Blocked(obstacle), 0));
    }
}

#[test]
fn only_addresses_that_the_internet_can_reach_are_public() {
    let public = |addresses: &str| addresses.split(' ').filter(|ip| is_public(ip.parse().unwrap())).count();
    assert_eq!(public("10.1.1.1 172.16.0.1 192.168.0.1 100.64.0.0 100.127.255.255 0.0.0.0 127.0.0.1 169.254.0.1"), 0);
    assert_eq!(public("11.0.0.1 100.63.255.255 100.128.0.0 172.32.0.1"), 4);
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "macOS has only one loopback address")]
fn no_url_is_followed_away_from_the_router() {
    let bystander = TcpListener::bind("127.0.0.2:0").unwrap();
    let address = bystander.local_addr().unwrap();
    let states = [
        State { location: Some(format!("http://{address}/")), ..ordinary() },
        State { location: Some(format!("http://127.0.0.1:1@{address}/")), ..ordinary() },
        State { control: Some(format!("http://{address}/")), ..ordinary() },
        State { control: Some(format!("//{address}/")), ..ordinary() },
    ];
    all_count_as_silent(states);
    bystander.set_nonblocking(true).unwrap();
    assert!(bystander.accept().is_err());
}

#[test]
fn endless_slow_deep_and_redirecting_answers_count_as_silence() {
    fn endless(stream: &mut TcpStream, start: &str, filling: &str, pause: u64) -> std::io::Result<()> {
        stream.write_all(start.as_bytes())?;
        loop {
            stream.write_all(filling.as_bytes())?;
            thread::sleep(Duration::from_millis(pause));
        }
    }
    let misbehaviours: [fn(&mut TcpStream) -> std::io::Result<()>; 6] = [
        |stream| endless(stream, "HTTP/1.1 200 OK\r\n\r\n", &"x".repeat(1 << 16), 0),
        |stream| endless(stream, "HTTP/1.1 200 OK\r\n", &"A: b\r\n".repeat(1000), 0),
        |stream| endless(stream, "HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n", " ", 100),
        |stream| write!(stream, "HTTP/1.1 200 OK\r\n\r\n{}", "<a>".repeat(80_000)),
        |stream| write!(stream, "HTTP/1.1 302 Found\r\nLocation: /root.xml\r\n\r\n"),
        |stream| stream.write_all(&[0xFF; 999]),
    ];
    all_count_as_silent(misbehaviours.map(|misbehaviour| State { misbehaviour: Some(misbehaviour), ..ordinary() }));
}

/// Asserts that each router is reported as silent. Each takes seconds, so they run in parallel.
fn all_count_as_silent<const N: usize>(states: [State; N]) {
    for asking in states.map(|state| thread::spawn(|| ask(state).1.reach())) {
        assert_eq!(asking.join().unwrap(), Reach::Blocked(Obstacle::Silent));
    }
}
