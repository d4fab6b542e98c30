//! Targets for the games' own text formats. Whatever is accepted must read the same after it is written again.

use barricadewb::internals::barricade::boards::{Collection, Document, Origin};
use barricadewb::internals::barricade::rules::Barricade;
use barricadewb::internals::game::{Playable, Question, record};
use barricadewb::internals::parsers::{self, decode};
use barricadewb::internals::strateq::rules::Strateq;
use barricadewb::internals::strateq::ruleset;
use serde_json::Value;

/// Reads a Boards file, and checks that the editor's tidying changes none of its boards.
pub fn boards(input: &[u8]) -> bool {
    let layouts = |text: &str| -> Vec<_> {
        Collection::read(Origin::BuiltIn, text).boards().map(|board| board.layout().clone()).collect()
    };
    let mut document = Document::new(decode(input));
    let before = layouts(document.text());
    document.straighten();
    assert!(layouts(document.text()) == before);
    !before.is_empty()
}

pub fn record(input: &[u8]) -> bool {
    let text = decode(input);
    record_of::<Barricade>(&text) | record_of::<Strateq>(&text)
}

fn record_of<R: Playable>(text: &str) -> bool {
    let Ok(reading) = record::read::<R>(text) else { return false };
    let written = record::write(&reading.game);
    let again = record::read::<R>(&written).unwrap_or_else(|damage| panic!("{}\n{written}", damage.cause));
    assert_eq!(record::write(&again.game), written);
    true
}

/// Reads a Strateq table file.
pub fn army(input: &[u8]) -> bool {
    let Some(rules) = ruleset::read(&decode(input)).rules else { return false };
    assert!(ruleset::read(&ruleset::write(&rules).join("\n")).rules == Some(rules));
    true
}

/// Reads a request of the player protocol from the first line, and a reply from the second.
pub fn request(input: &[u8]) -> bool {
    let (request, reply) = input.split_at(input.iter().position(|&byte| byte == b'\n').unwrap_or(input.len()));
    let reply = serde_json::from_slice(reply).ok();
    request_of::<Barricade>(request, reply.as_ref()) | request_of::<Strateq>(request, reply.as_ref())
}

fn request_of<R: Playable>(line: &[u8], reply: Option<&Value>) -> bool {
    let Ok(read) = parsers::read_request::<R>(line) else { return false };
    let written = parsers::request(&Question::new(&read.rules, &read.position, read.roll));
    let again = parsers::read_request::<R>(written.to_string().as_bytes()).unwrap();
    assert_eq!(parsers::request(&Question::new(&again.rules, &again.position, again.roll)), written);
    if let Ok(action) = read.rules.read_reply(&read.position, reply.unwrap_or(&written["moves"][0])) {
        let _ = read.rules.check(&read.position, read.roll, action);
    }
    true
}
