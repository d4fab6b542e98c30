//! The target for short texts: what people type, the lines of a script, and a router's answers.

use std::fmt::{Debug, Display};
use std::net::SocketAddrV4;
use std::str::FromStr;

use barricadewb::internals::game::{Date, Entrant, GameId};
use barricadewb::internals::parsers::{
    Address, Command, Fields, Invitation, Sprt, Url, command_words, nat_pmp_payload,
};
use barricadewb::internals::strateq::rules::Strateq;

/// Gives the input to every parser of short texts.
pub fn parse(input: &[u8]) -> bool {
    let _ = nat_pmp_payload::<4>(input, 0);
    let text = &*String::from_utf8_lossy(input);
    let _ = Command::parse(text);
    let _ = command_words(text);
    let _ = Entrant::parse::<Strateq>(text);
    let _ = text.parse::<Sprt>();
    stays_on_the_router(text);
    round_trip::<Invitation>(text) | round_trip::<Address>(text) | round_trip::<Date>(text) | round_trip::<GameId>(text)
}

fn round_trip<T: FromStr<Err = String> + Display + Debug>(text: &str) -> bool {
    let Ok(value) = text.parse::<T>() else { return false };
    let written = value.to_string();
    assert_eq!(written.parse::<T>().unwrap().to_string(), written);
    true
}

/// Checks that no URL in a router's description leads to another machine. Nothing is fetched.
fn stays_on_the_router(description: &str) {
    let base = Url { server: SocketAddrV4::new([127, 0, 0, 1].into(), 80), path: "/root.xml".into() };
    for url in Fields::of(description).0.iter().filter_map(|(_, text)| base.join(text)) {
        assert!(url.server.ip() == base.server.ip() && url.path.starts_with('/'));
    }
}

pub fn examples() -> Vec<Vec<u8>> {
    let mut examples = super::texts(&[
        "click field c5 right",
        "key ctrl+shift+z",
        "Anna=exec:python3 'my player.py'",
        "-5,30",
        "[::1]:6198",
        "1998-12-24 19:42:17.250 +01:00",
        "3f2a9c0e5b7d4186a0c4e8d1b6f37a52",
        "<root><URLBase>http://127.0.0.1:5000/a</URLBase><controlURL>b</controlURL></root>",
    ]);
    examples.extend(super::files("tests/data/tickets", "guest").iter().map(|ticket| {
        let ticket: serde_json::Value = serde_json::from_slice(ticket).unwrap();
        ticket["guest"]["invitation"].as_str().expect("a guest's ticket holds the invitation").into()
    }));
    examples
}
