//! Tests of the help text and of the error messages for a wrong command line.

use crate::program::{Printed, barricadewb};

const MATCH: &str = "match --boards tests/data/Boards --player 1 --player 2";

#[test]
fn help_has_examples_and_the_version_is_the_crates() {
    for command in ["", "boards", "match", "bot", "replay", "review", "perft"] {
        assert!(barricadewb(command).arg("--help").assert().success().out().contains("Examples:\n  barricadewb"));
    }
    barricadewb("--version").assert().success().stdout(concat!("barricadewb ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn players_lists_fifteen_levels() {
    let players = barricadewb("players --json").assert().success().json();
    let table = barricadewb("players").assert().success().out();
    assert_eq!((players.as_array().unwrap().len(), table.lines().count()), (15, 15));
    for (index, line) in table.lines().enumerate() {
        assert_eq!(players[index]["level"], index + 1);
        assert!(["name", "style"].iter().all(|key| line.contains(players[index][key].as_str().unwrap())));
    }
}

#[test]
fn wrong_usage_is_named_and_has_status_2() {
    for (flags, named) in [
        ("--colour", "--colour"),
        ("--player 16", "`16`"),
        ("--player human", "`human` cannot play"),
        ("--player exec:", "needs a command"),
        ("--player exec:'a", "unclosed quote"),
        ("--player 1 --player 1 --player 1", "5 players do not fit"),
        ("--pawns 9", "`9` is not a number of pawns"),
        ("--pawns 0", "at least one pawn"),
        ("--pawns 2,2", "or four"),
        ("--pawns 2,0,0,0", "two seats"),
        ("--pawns 2,2,2,0", "fills 3 seats"),
        ("--rule polite", "`polite`"),
        ("--games 0", "--games"),
        ("--jobs 0", "--jobs"),
        ("--timeout 18446744073709551615", "--timeout"),
    ] {
        barricadewb(&format!("{MATCH} {flags}")).assert().code(2).stdout("").says(named);
    }
    barricadewb("match --player 1").assert().code(2).says("at least two players");
    barricadewb("bot human").assert().code(2).says("`human` is not a built-in player");
    barricadewb("perft").assert().code(2).says("--depth");
}

#[test]
fn a_setup_that_the_boards_do_not_allow_is_named_and_has_status_1() {
    for (flags, named) in [
        ("--board Atlantis", "no board is called `Atlantis`"),
        ("--board @7", "give @1 to @6"),
        ("--board @0", "give @1 to @6"),
        ("--board Ring --player 3", "`Ring` has 2 seats"),
        ("--board Ring --pawns 2,0,2,0", "seat 3 has no usable start field"),
        ("--records Cargo.toml", "Cargo.toml: this is a file, not a folder"),
    ] {
        barricadewb(&format!("{MATCH} {flags}")).assert().code(1).stdout("").says(named);
    }
    barricadewb("perft --depth 1 --boards nowhere").assert().code(1).says("nowhere");
}

#[test]
fn a_command_after_a_flag_of_the_window_is_wrong_usage() {
    barricadewb("--home nowhere players").assert().code(2).says("players");
}
