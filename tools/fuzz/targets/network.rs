//! The target for the messages of a network game, as they are after decryption.

use barricadewb::internals::barricade::rules::Barricade;
use barricadewb::internals::parsers::{Hello, Mirror, ToGuest, ToHost};
use serde_json::json;

/// Parses each line as every kind of message, and has a guest verify those from a host.
pub fn messages(input: &[u8]) -> bool {
    let mut mirror: Option<Mirror<Barricade>> = None;
    for line in input.split(|&byte| byte == b'\n') {
        let _ = serde_json::from_slice::<Hello>(line);
        let _ = serde_json::from_slice::<ToHost>(line);
        let Ok(message) = serde_json::from_slice(line) else { continue };
        let result = match (message, &mut mirror) {
            (ToGuest::Snapshot { record, seat, shares, next }, mirror) => {
                match (Mirror::read(&record, seat, shares.map(|shares| *shares), next), mirror) {
                    (Ok(fresh), Some(mirror)) => mirror.revise(fresh, line.len() % 2 == 0).map(drop),
                    (fresh, mirror) => fresh.map(|fresh| *mirror = Some(fresh)),
                }
            }
            (message, Some(mirror)) => mirror.handle(message).map(drop),
            (_, None) => return false,
        };
        if result.is_err() {
            return false;
        }
    }
    mirror.is_some()
}

pub fn examples() -> Vec<Vec<u8>> {
    let key = "07".repeat(32);
    let walls = "row |################|\n".repeat(15);
    let record = format!(
        "barricade record 3\nboard Line\nrow |1   +  *  +   2#|\n{walls}rules\npawns 2,2,0,0\n\
         player 1 human\nplayer 2 guest\n# dice {key}\nend after 0 turns: unfinished\n"
    );
    let snapshot =
        json!({"snapshot": {"record": record, "seat": 2, "shares": [null, key, null, null], "next": {"pips": 2}}});
    let game = [
        snapshot.clone(),
        snapshot,
        json!({"turn": {"turns": 0, "action": "a1 c1", "next": {"pips": 4}}}),
        json!({"talk": {"seat": 1, "text": "Your turn", "is_recorded": true}}),
        json!({"undo_asked": {"request": 1, "seat": 1, "turns": 0}}),
        json!({"undo_refused": {"by": 2}}),
    ];
    let game = game.map(|message| message.to_string()).join("\n");
    let hello = json!({"version": 3, "release": "2.0.0", "game": "barricade", "name": "Anna", "token": key});
    let others = [hello, json!({"move": {"turns": 1, "action": "o1 k1 c1"}}), json!({"reveal": key})];
    let others = others.map(|message| format!("{game}\n{message}"));
    others.into_iter().chain([game]).map(String::into_bytes).collect()
}
