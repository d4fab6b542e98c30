//! Tests that a host's game survives uninvited callers and misbehaving guests.

use std::io::{Read, Write};

use serde_json::{Value, json};

use super::proxy::Proxy;
use super::*;
use crate::game::{Random, record};
use crate::net::dice::Key;
use crate::net::message::{Hello, LONGEST_TO_GUEST, ProgramVersion};
use crate::strateq::rules::Strateq;

/// A host in seat 1, an honest guest in seat 2, and perhaps a free seat.
struct Table {
    host: Host<Barricade>,
    anna: Guest<Barricade>,
    now: Instant,
    events: Vec<PeerEvent>,
}

impl Table {
    fn new(players: &str) -> Table {
        let host = Host::open(game(players), &Address::loopback(), Box::new(|_| None)).unwrap();
        let anna = Guest::resume(GuestTicket::new(host.invitation().clone(), Name::new("Anna").ok()));
        let mut table = Table { host, anna, now: Instant::now(), events: Vec::new() };
        table.until(|table| table.anna.is_linked());
        table
    }

    #[track_caller]
    fn until(&mut self, mut is_done: impl FnMut(&mut Table) -> bool) {
        until(|| {
            self.events.extend(self.host.poll(self.now));
            assert_eq!(failure(&self.anna.poll(self.now)), None);
            is_done(self)
        });
    }

    fn let_pass(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.now += Duration::from_secs(1);
            let mut rounds = 0..10;
            self.until(|_| rounds.next().is_none());
        }
    }

    /// Plays the game to its end, and asserts that the host and the guest have the same record.
    #[track_caller]
    fn goes_on(&mut self) {
        if self.host.absent().contains(&Seat::ALL[2]) {
            self.host.reseat(Seat::ALL[2], Entrant::HUMAN);
        }
        let mut moved_at = None;
        self.until(|Table { host, anna, .. }| {
            move_if_due(host);
            let turns = anna.roll().and(anna.game()).map(|game| game.turns().len());
            if std::mem::replace(&mut moved_at, turns) != turns {
                move_if_due(anna);
            }
            anna.game().unwrap().outcome().is_some()
        });
        let mut hosts = self.host.game().unwrap().clone();
        hosts.guest_seat = self.anna.mine().first().copied();
        assert_eq!(record::write(&hosts), record::write(self.anna.game().unwrap()));
    }

    /// Returns a raw link that has completed the handshake and queued `hello`.
    fn intruder(&mut self, hello: &Value) -> Link {
        let mut link =
            Link::call(dial(self.host.invitation()), self.host.invitation().key(), LONGEST_TO_GUEST, self.now);
        self.until(|table| link.flush(table.now).and(link.receive(table.now)).is_ok() && link.is_ready());
        link.send(hello);
        link
    }

    /// Returns a raw link that holds seat 3, once the game has begun.
    fn seated_intruder(&mut self) -> Link {
        let mut link = self.intruder(&hello("Mallory"));
        link.send(
            &json!({"share": {"commitment": dice::commitment_of(self.host.game().unwrap()), "share": Key::random()}}),
        );
        self.until(|table| link.flush(table.now).is_ok() && table.anna.roll().is_some());
        link
    }

    /// Returns everything that the host sends on `link` until it closes.
    fn last_words(&mut self, mut link: Link) -> String {
        let mut words = String::new();
        self.until(|table| {
            let _ = link.flush(table.now);
            link.receive(table.now)
                .map(|bytes| words.extend(bytes.iter().flat_map(|bytes| str::from_utf8(bytes))))
                .is_err()
        });
        words
    }

    fn refusal<R: crate::game::Playable>(&mut self, mut guest: Guest<R>) -> String {
        let mut why = None;
        self.until(|table| {
            why = failure(&guest.poll(table.now));
            why.is_some()
        });
        why.unwrap().to_string()
    }
}

fn hello(name: &str) -> Value {
    let mut hello = json!(Hello { calling: ProgramVersion::ours::<Barricade>(), name: None, token: Key::random() });
    hello["name"] = name.into();
    hello
}

fn is_closed(socket: &mut impl Read) -> bool {
    !socket.read_to_end(&mut Vec::new()).is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock)
}

#[test]
fn a_wrong_secret_does_not_get_in() {
    let mut table = Table::new("human guest guest");
    let guess = Invitation::new(table.host.invitation().address.clone());
    assert!(table.refusal(join::<Barricade>(guess, None)).contains("does not know this invitation"));
    table.goes_on();
}

#[test]
fn a_replayed_handshake_does_not_get_in() {
    let mut table = Table::new("human guest guest");
    let (mut proxy, mut dice) = (Proxy::before(table.host.invitation()), Random::new(1));
    let mut ben = join::<Barricade>(proxy.invitation.clone(), Name::new("Ben").ok());
    table.until(|table| {
        proxy.poll(&mut dice);
        ben.poll(table.now);
        ben.roll().is_some()
    });
    let overheard = std::mem::take(&mut proxy.overheard);
    assert!(!overheard.windows(3).any(|word| word == b"Ben"));
    drop((ben, proxy));
    table.until(|table| !table.host.absent().is_empty());
    let mut socket = dial(table.host.invitation());
    socket.write_all(&overheard).unwrap();
    table.until(|table| {
        assert_eq!(table.host.absent(), [Seat::ALL[2]]);
        is_closed(&mut socket)
    });
    table.goes_on();
}

#[test]
fn a_full_table_another_game_and_another_release_are_each_explained() {
    let mut table = Table::new("human guest");
    let invitation = table.host.invitation().clone();
    assert!(table.refusal(join::<Barricade>(invitation.clone(), Name::new("Anna").ok())).contains("The table is full"));
    assert!(table.refusal(join::<Strateq>(invitation, None)).contains("plays barricade, and this is strateq"));
    let later = table.intruder(&json!({"version": 9, "release": "7.0.0", "game": "barricade", "more": []}));
    assert!(table.last_words(later).contains(concat!(
        "release ",
        env!("CARGO_PKG_VERSION"),
        " (protocol 3), and this is 7.0.0 (protocol 9)"
    )));
    table.goes_on();
}

#[test]
fn a_seat_is_kept_for_the_guest_who_is_away() {
    let mut table = Table::new("human guest guest");
    drop(table.seated_intruder());
    table.until(|table| table.anna.absent() == [Seat::ALL[2]]);
    let stranger = join::<Barricade>(table.host.invitation().clone(), Name::new("Ben").ok());
    assert!(table.refusal(stranger).contains("a seat kept for Mallory"));
}

#[test]
fn a_move_out_of_turn_and_so_for_another_seat_is_refused() {
    let mut table = Table::new("human guest guest");
    let (mut link, game) = (table.seated_intruder(), table.host.game().unwrap());
    let step = game.rules().steps(game.position(), table.host.roll().unwrap()).next().unwrap();
    link.send(&json!({"move": {"turns": 0, "action": <Barricade as crate::game::Notation>::write_move(step)}}));
    assert!(table.last_words(link).contains("moved out of turn") && table.host.game().unwrap().turns().is_empty());
    table.goes_on();
}

#[test]
fn an_illegal_move_is_refused() {
    let mut table = Table::new("human guest guest");
    let mut link = table.seated_intruder();
    move_if_due(&mut table.host);
    table.until(|table| table.anna.game().unwrap().turns().len() == 1);
    move_if_due(&mut table.anna);
    table.until(|table| table.host.game().unwrap().turns().len() == 2);
    link.send(&json!({"move": {"turns": 2, "action": "a5 i5"}}));
    assert!(table.last_words(link).contains("moved illegally"));
    table.goes_on();
}

#[test]
fn oversized_endless_and_senseless_messages_cost_only_their_sender_its_link() {
    let wrongs: [fn(&mut Link); 4] = [
        |link| link.send(&json!({"talk": "a".repeat(2000)})),
        |link| link.send_bytes(&vec![b' '; 1 << 20]),
        |link| (0..1000).for_each(|_| link.send_bytes(&[])),
        |link| link.send_bytes(&[b'['; 1000]),
    ];
    for wrong in wrongs {
        let mut table = Table::new("human guest guest");
        let mut link = table.seated_intruder();
        wrong(&mut link);
        table.last_words(link);
        assert_eq!(table.host.absent(), [Seat::ALL[2]]);
        table.goes_on();
    }
}

#[test]
fn a_hundred_silent_or_babbling_strangers_keep_nobody_out_and_are_gone_in_time() {
    let mut table = Table::new("human guest guest");
    let mut strangers: Vec<_> = (0..100).map(|_| dial(table.host.invitation())).collect();
    for (stranger, nth) in strangers.iter_mut().zip(0..).take(20) {
        stranger.write_all(&[0, nth * 5, nth, 7, 7]).unwrap();
    }
    drop(table.seated_intruder());
    strangers.retain_mut(|stranger| !is_closed(stranger));
    assert!((1..=acceptor::MOST_WAITING).contains(&strangers.len()));
    table.let_pass(11);
    assert!(strangers.iter_mut().all(is_closed) && table.anna.is_linked());
    table.goes_on();
}

#[test]
fn a_guest_that_falls_silent_is_missed_within_ten_seconds() {
    let mut table = Table::new("human guest guest");
    let _silent = table.seated_intruder();
    table.let_pass(7);
    assert_eq!(table.anna.absent(), []);
    table.let_pass(2);
    table.until(|table| table.anna.absent() == [Seat::ALL[2]]);
}

#[test]
fn names_and_talk_stay_text_and_talk_is_rationed() {
    let mut table = Table::new("human guest guest");
    for name in ["a\u{1b}[2J", "x\u{202e}y", "exec:sh", &"n".repeat(41)] {
        let link = table.intruder(&hello(name));
        assert!(table.last_words(link).contains("cannot take that name"));
    }
    let mut link = table.seated_intruder();
    (0..50)
        .for_each(|_| link.send(&json!({"talk": format!("\u{1b}[2J\n1. seat 1 rolls 6: skip\r{}", "語".repeat(100))})));
    link.send(&"hint");
    table.until(|table| link.flush(table.now).is_ok() && !table.anna.game().unwrap().aids.is_empty());
    let said: Vec<&str> = table
        .events
        .iter()
        .filter_map(|events| if let PeerEvent::Talk(_, text) = events { Some(&**text) } else { None })
        .collect();
    assert!(
        said.len() == 10
            && said.iter().all(|text| !text.contains(char::is_control) && text.chars().count() <= LONGEST_TALK)
    );
    drop(link);
    table.until(|table| !table.host.absent().is_empty());
    table.goes_on();
}

#[test]
fn a_port_in_use_and_a_port_where_nobody_listens_are_each_explained() {
    let mut table = Table::new("human guest");
    let address = table.host.invitation().address.clone();
    assert!(matches!(Host::open(game("human guest"), &address, Box::new(|_| None)), Err(HostError::PortInUse(_))));
    table.host.hang_up();
    assert!(
        table.refusal(join::<Barricade>(Invitation::new(address), None)).starts_with("Nobody listens at 127.0.0.1:")
    );
}

#[test]
fn a_move_that_crosses_with_an_undo_is_not_played_afterwards() {
    let mut table = Table::new("human guest");
    let turns = |peer: &dyn Peer<Barricade>| peer.game().unwrap().turns().len();
    table.until(|table| table.anna.roll().is_some());
    move_if_due(&mut table.host);
    table.host.ask_undo();
    table.let_pass(1);
    table.anna.vote(true);
    table.anna.poll(table.now);
    move_if_due(&mut table.anna);
    until(|| table.host.poll(table.now).contains(&PeerEvent::Undone));
    move_if_due(&mut table.host);
    table.let_pass(1);
    assert_eq!((turns(&table.host), turns(&table.anna)), (1, 1));
    table.goes_on();
}

#[test]
fn a_guest_passes_over_a_stranger_at_one_of_the_invitations_addresses() {
    let (mut table, mut strangers) = (Table::new("human guest guest"), Table::new("human guest"));
    let mut invitation = table.host.invitation().clone();
    invitation.outside = invitation.address.to_string().parse().ok();
    invitation.address = strangers.host.invitation().address.clone();
    let mut guest = join::<Strateq>(invitation, None);
    // Let the wrong host respond first. Only the real host can then give the refusal that is asserted below.
    for _ in 0..50 {
        strangers.host.poll(strangers.now);
        guest.poll(table.now);
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(table.refusal(guest).contains("plays barricade"));
}
