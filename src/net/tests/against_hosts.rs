//! Tests that a guest detects a host that cheats or breaks the protocol.

use serde_json::{Value, json};

use super::*;
use crate::game::{Dice, Die, Ending, Notation, Seat, record};
use crate::net::acceptor::Acceptor;
use crate::net::dice::{FairDice, Key, Shares};

/// A fake host in seat 1, connected to an honest guest in seat 2 that has sent its share of the dice.
struct Cheat {
    link: Link,
    guest: Guest<Barricade>,
    game: Game<Barricade>,
    secret: Key,
    shares: Shares,
    now: Instant,
}

impl Cheat {
    fn new() -> Cheat {
        let (listener, address) = Address::loopback().listen().unwrap();
        let (invitation, now, secret) = (Invitation::new(address), Instant::now(), Key::random());
        let (mut acceptor, mut guest, mut callers) =
            (Acceptor::new(listener, invitation.key()), Guest::resume(GuestTicket::new(invitation, None)), Vec::new());
        until(|| {
            guest.poll(now);
            callers = acceptor.poll(now);
            !callers.is_empty()
        });
        let mut cheat =
            Cheat { link: callers.remove(0).0, guest, game: game("human guest"), secret, shares: [None; 4], now };
        dice::commit(&mut cheat.game, secret);
        cheat.link.send(&json!({"snapshot": {"record": record::write(&cheat.game), "seat": 2}}));
        until(|| {
            cheat.link.flush(now).unwrap();
            cheat.guest.poll(now);
            let share = cheat.link.receive(now).unwrap().map(|bytes| serde_json::from_slice::<Value>(&bytes).unwrap());
            cheat.shares[1] = share.map(|share| serde_json::from_value(share["share"]["share"].clone()).unwrap());
            cheat.shares[1].is_some()
        });
        cheat
    }

    fn fair(&self, turns: usize) -> u8 {
        Dice::<Die>::roll(&mut FairDice::new(self.secret, Some(&self.shares)), turns).pips()
    }

    fn table(&self, pips: u8) -> Value {
        json!({"snapshot": {"record": record::write(&self.game), "seat": 2, "shares": self.shares, "next": {"pips": pips}}})
    }

    /// Plays the first legal move for `pips`, and returns the message that announces the turn.
    fn turn(&mut self, pips: u8, next: u8) -> Value {
        let (roll, turns) = (Die::new(pips.into()).unwrap(), self.game.turns().len());
        let step = self.game.rules().steps(self.game.position(), roll).next();
        self.game.play(roll, step).unwrap();
        json!({"turn": {"turns": turns, "action": step.map(Barricade::write_move), "next": {"pips": next}}})
    }

    /// Sends `messages`, and returns the error with which the guest leaves. A final refusal makes this "none" if the
    /// guest accepts them all.
    fn objection(mut self, messages: &[Value]) -> String {
        messages.iter().chain([&json!({"refused": "none"})]).for_each(|message| self.link.send(message));
        let mut why = None;
        until(|| {
            let _: Result<(), Loss> = self.link.flush(self.now);
            why = failure(&self.guest.poll(self.now));
            why.is_some()
        });
        why.unwrap().to_string()
    }
}

#[test]
fn an_honest_host_passes() {
    let mut cheat = Cheat::new();
    let messages =
        [cheat.table(cheat.fair(0)), cheat.turn(cheat.fair(0), cheat.fair(1)), json!({"reveal": cheat.secret})];
    assert_eq!(cheat.objection(&messages), "none");
}

#[test]
fn an_illegal_move_is_caught_in_a_turn_and_in_a_whole_game() {
    let cheat = Cheat::new();
    let messages = [cheat.table(3), json!({"turn": {"turns": 0, "action": "a1 i1", "next": {"pips": 1}}})];
    assert!(cheat.objection(&messages).contains("moved illegally"));
    let mut cheat = Cheat::new();
    cheat.turn(3, 1);
    let forged = cheat.table(1).to_string().replace("a1 d1", "a1 e1").parse().unwrap();
    assert!(cheat.objection(&[forged]).contains("breaks the rules"));
}

#[test]
fn a_chosen_roll_is_caught_at_the_end_whichever_secret_is_shown() {
    for shows_own in [true, false] {
        let cheat = Cheat::new();
        let messages = [
            cheat.table(cheat.fair(0) % 6 + 1),
            json!({"reveal": if shows_own { cheat.secret } else { Key::random() }}),
        ];
        assert!(cheat.objection(&messages).contains("did not throw the dice that it had committed to"));
    }
}

#[test]
fn a_changed_roll_is_caught_at_once() {
    let cheat = Cheat::new();
    let messages = [cheat.table(3), cheat.table(4)];
    assert!(cheat.objection(&messages).contains("changed the roll of turn 1"));
}

#[test]
fn dice_without_the_guests_share_are_refused() {
    let mut cheat = Cheat::new();
    cheat.shares[1] = Some(Key::random());
    let messages = [cheat.table(3)];
    assert!(cheat.objection(&messages).contains("left your share out"));
}

#[test]
fn a_move_made_for_the_guest_is_caught() {
    let mut cheat = Cheat::new();
    let messages = [cheat.table(3), cheat.turn(3, 2), cheat.turn(2, 1)];
    assert!(cheat.objection(&messages).contains("moved for you"));
}

#[test]
fn an_undo_without_consent_is_caught() {
    let mut cheat = Cheat::new();
    let start = cheat.table(3);
    let messages =
        [start.clone(), cheat.turn(3, 2), json!({"undo_asked": {"request": 1, "seat": 1, "turns": 0}}), start];
    assert!(cheat.objection(&messages).contains("without your consent"));
}

#[test]
fn a_refusal_stays_one_line_of_text_and_a_command_in_a_record_stays_a_name() {
    let cheat = Cheat::new();
    assert_eq!(cheat.objection(&[json!({"refused": "a\u{1b}[2J\nb"})]), "a [2J b");
    let mut cheat = Cheat::new();
    cheat
        .link
        .send(&cheat.table(3).to_string().replace("player 1 human", "player 1 exec:touch x").parse::<Value>().unwrap());
    until(|| cheat.link.flush(cheat.now).is_ok() && cheat.guest.poll(cheat.now).contains(&PeerEvent::Revised));
    assert_eq!(
        cheat.guest.game().unwrap().entrants.0[0].role,
        crate::game::Role::Absent(crate::game::Origin::Command("touch x".into()))
    );
}

#[test]
fn an_endless_message_costs_the_link_and_no_more_memory_than_the_limit() {
    let mut cheat = Cheat::new();
    cheat.link.send_bytes(&vec![b' '; 2 * message::LONGEST_TO_GUEST]);
    until(|| {
        let _ = cheat.link.flush(cheat.now);
        assert_eq!(failure(&cheat.guest.poll(cheat.now)), None, "it has not been read to its end");
        !cheat.guest.is_linked()
    });
}

#[test]
fn something_that_listens_and_says_nothing_is_given_up() {
    let (_listener, address) = Address::loopback().listen().unwrap();
    let (mut guest, mut now) = (join::<Barricade>(Invitation::new(address), None), Instant::now());
    until(|| {
        now += Duration::from_secs(1);
        failure(&guest.poll(now)).is_some_and(|why| matches!(why, GuestError::Silent(_)))
    });
}

#[test]
fn it_cannot_give_up_or_forfeit_for_the_guest() {
    let guest = Seat::ALL[1];
    for (ending, words) in [
        (Ending::Resigned(guest), "resigned for you"),
        (Ending::Forfeited(guest, "lost".into()), "against the rules"),
        (Ending::Resigned(Seat::ALL[0]), "none"),
    ] {
        let mut cheat = Cheat::new();
        cheat.game.end(ending).unwrap();
        let table = cheat.table(cheat.fair(0));
        assert!(cheat.objection(&[table]).contains(words));
    }
}
