//! Tests of `bot`, which runs a built-in opponent over the player protocol.

use serde_json::{Value, json};

use crate::program::{Printed, barricadewb};

/// Returns a request in which seat 1's only move lifts the stone on c1, and b1 is the only empty field to put it on.
fn request() -> Value {
    let mut board = vec!["################"; 16];
    board[0] = "1 +*2###########";
    json!({
        "protocol": 1, "game": "barricade", "rules": [], "seat": 1, "die": 2, "board": board, "unknown": true,
        "players": [{"seat": 1, "waiting": 1, "pawns": [], "home": 0}, {"seat": 2, "waiting": 1, "pawns": [], "home": 0}],
        "moves": [{"from": "a1", "to": "c1", "lifts_stone": true}],
    })
}

fn with(key: &str, value: Value) -> String {
    let mut request = request();
    request[key] = value;
    request.to_string()
}

/// Asserts that `replies` has `count` lines, each with the only legal move and a `chance` between 0 and 1.
#[track_caller]
fn assert_replies(replies: &str, count: usize) {
    assert_eq!(replies.lines().count(), count);
    for line in replies.lines() {
        let mut reply: Value = serde_json::from_str(line).unwrap();
        assert!((0.0..=1.0).contains(&reply["chance"].take().as_f64().unwrap()));
        assert_eq!(reply, json!({"from": "a1", "to": "c1", "stone": "b1", "chance": null}));
    }
}

#[test]
fn every_request_gets_one_line_whatever_the_line_ends() {
    let input = format!("\u{feff}{}\r\n\n{}", request(), with("time_ms", json!(5)));
    assert_replies(&barricadewb("bot 15").write_stdin(input).assert().success().stderr("").out(), 2);
}

#[test]
fn a_bad_request_gets_an_error_and_the_next_one_its_move() {
    let won =
        json!([{"seat": 1, "waiting": 1, "pawns": [], "home": 0}, {"seat": 2, "waiting": 0, "pawns": [], "home": 1}]);
    for (bad, cause) in [
        ("hello".into(), "not JSON"),
        ("[]".into(), "not a JSON object"),
        ("[".repeat(100_000), "not JSON"),
        ("x".repeat(3 << 20), "longer than 1 MiB"),
        ("{}".into(), "`protocol` is missing"),
        (with("protocol", json!(2)), "`protocol` is 2"),
        (with("game", json!("chess")), "chess"),
        (with("time_ms", json!(-1)), "`time_ms`"),
        (with("time_ms", json!(1e300)), "`time_ms`"),
        (with("die", json!(7)), "`die`"),
        (with("seat", json!(3)), "seat 3"),
        (with("board", json!(["#"])), "16 rows"),
        (with("rules", json!(["polite"])), "polite"),
        (with("die", json!(3)), "there is no move for seat 1"),
        (with("players", won), "the game is over"),
    ] {
        let run = barricadewb("bot 3").write_stdin(format!("{bad}\n{}\n", request())).assert().code(1);
        let replies = run.says("line 1").says(cause).out();
        let (error, rest) = replies.split_once('\n').unwrap();
        assert!(serde_json::from_str::<Value>(error).unwrap()["error"].as_str().unwrap().contains(cause));
        assert_replies(rest, 1);
    }
}
