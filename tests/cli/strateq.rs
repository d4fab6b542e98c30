//! Tests of `strateq`'s subcommands, which need no window.

use std::fs;

use serde_json::json;

use crate::program::{Printed, STRATEQ, strateq};

const SAMPLE: &str = include_str!("../data/records/strateq-1.txt");

#[test]
fn a_record_of_format_1_replays() {
    let verdict = strateq("replay --json tests/data/records/strateq-1.txt").assert().success().json();
    assert_eq!(verdict, json!({"turns": 56, "result": "won", "winner": 2}));
}

#[test]
fn a_record_of_format_2_replays() {
    let verdict = strateq("replay --json tests/data/records/strateq-2.txt").assert().success().json();
    assert_eq!(verdict, json!({"turns": 50, "result": "won", "winner": 2}));
}

#[test]
fn a_record_plays_by_its_own_table_and_names_the_line_that_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    for (old, new, complaint) in [
        ("money 10", "money 8", "34: error: illegal move `build Pegasus j3`: it costs 9, and you have 8"),
        ("j3 to k5", "j3 to j5", "36: error: illegal move `j3 to j5`: the Pegasus cannot move to j5"),
        ("j3 to k5", "j3 k5", "36: error: `j3 k5` is not an action"),
        ("W 1  4", "W 1  0", "3: error: the armour is a whole number"),
        ("strateq", "barricade", "1: error: this is a record of barricade"),
    ] {
        fs::write(folder.path().join("game"), SAMPLE.replacen(old, new, 1)).unwrap();
        strateq("replay game").current_dir(&folder).assert().code(1).says(complaint);
    }
}

#[test]
fn a_bot_plays_over_the_protocol_as_it_does_within_the_program_also_on_another_table() {
    let folder = tempfile::tempdir().unwrap();
    let table = strateq("table").assert().success().out().replace("walk 1x2", "leap 2x2 0x3");
    fs::write(folder.path().join("table"), table).unwrap();
    let play = |player: &str| {
        let mut command = strateq("match --table table --games 2 --json --player 1 --player");
        let results = command.arg(player).current_dir(&folder).assert().success().stderr("").json();
        (results["turns"].clone(), results["players"][1]["wins"].clone())
    };
    assert_eq!(play(&format!("exec:'{STRATEQ}' bot Sergeant")), play("3"));
}

#[test]
fn a_bad_request_gets_an_error() {
    strateq("bot 1").write_stdin(r#"{"protocol": 1, "game": "strateq"}"#).assert().code(1).says("`PRI` is missing");
}

#[test]
fn a_table_is_checked_with_a_caret_under_the_fault() {
    let folder = tempfile::tempdir().unwrap();
    let understood = strateq("table boards/Strateq-Classic").assert().success().stderr("").out();
    fs::write(folder.path().join("table"), understood.replace("money 10", "money ten")).unwrap();
    for command in ["table table", "match --table table --player 1 --player 2"] {
        let run = strateq(command).current_dir(&folder).assert().code(1).stdout("");
        run.says("table:16:7: error: the money is a whole number").says("| money ten\n      |       ^");
    }
    strateq("table boards/Boards").assert().code(1).says("this is not a Strateq table");
    strateq("table nowhere").assert().code(1).says("nowhere");
}

#[test]
fn three_players_need_a_round_robin() {
    strateq("match --player 1 --player 2 --player 3").assert().code(2).says("--pairs");
}

#[test]
#[ignore = "needs Python"]
fn the_example_player_keeps_the_rules_and_wins_games() {
    let mut command = strateq("match --games 10 --json --player 1 --player");
    let results = command.arg("exec:python3 tools/strateq_player.py").assert().success().stderr("").json();
    assert_eq!(results["players"][1]["forfeits"], 0);
    assert_ne!(results["players"][1]["wins"], 0);
}

#[test]
fn every_step_of_the_ladder_is_listed_with_the_text_that_seats_it() {
    let list = |flags| strateq(flags).assert().success().json().as_array().unwrap().clone();
    let (levels, steps) = (list("players --json"), list("players --all --json"));
    assert!(levels.iter().map(|level| &level["level"]).eq(&[1, 2, 3, 4, 5, 6].map(|level| json!(level))));
    assert!(steps.iter().filter(|step| !step["level"].is_null()).eq(&levels) && steps.len() >= 12);
    for step in steps {
        let status = strateq("--play --script - --player human --player")
            .arg(step["player"].as_str().unwrap())
            .write_stdin("status")
            .assert();
        assert_eq!(status.success().json()["names"][1], step["name"]);
    }
}

#[test]
fn perft_counts_the_moves_of_the_first_request() {
    let request = strateq("replay tests/data/records/strateq-1.txt --request 0").assert().success().json();
    let moves = request["moves"].as_array().unwrap().len();
    strateq("perft --army classic --depth 1 --seed 16226632345467759676").assert().stdout(format!("{moves}\n"));
    strateq("perft --depth 0 --army melee").assert().stdout("1\n");
    strateq("perft --depth 1 --army navy").assert().code(2).says("original, raid, classic, skirmish, melee");
}

#[test]
fn the_classic_army_is_the_table_of_the_first_records() {
    let table = strateq("table boards/Strateq-Classic").assert().success().out();
    assert!(SAMPLE.contains(&table));
}

#[test]
fn a_record_is_reviewed() {
    let review = strateq("review --json tests/data/records/strateq-1.txt").assert().success().json();
    assert_eq!(
        (review["chances"].as_array().unwrap().len(), &review["chances"][56]),
        (57, &json!([0.0, 1.0, 0.0, 0.0]))
    );
    assert_eq!(review["mistakes"][0]["seat"], 1);
}

#[test]
fn the_original_is_the_default_army() {
    assert_eq!(strateq("table").assert().out(), strateq("table --army original").assert().out());
    strateq("perft --depth 2").assert().stdout("576\n");
}

#[test]
fn a_game_that_the_amiga_saved_is_refused_by_name_but_a_record_may_be_called_so() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("War.Stq"), b"\x00\x0c\x01").unwrap();
    fs::write(folder.path().join("ours.stq"), SAMPLE).unwrap();
    for command in ["replay War.Stq", "table War.Stq", "War.Stq --play --script -"] {
        strateq(command).current_dir(&folder).assert().code(1).says("saved by the Amiga's Strateq");
    }
    strateq("replay ours.stq").current_dir(&folder).assert().success();
}

#[cfg(unix)]
#[test]
fn a_forfeit_gives_a_command_that_shows_the_same_fault_again() {
    let folder = tempfile::tempdir().unwrap();
    for flags in ["", "--records games"] {
        let mut command = strateq(&format!("match --games 1 {flags} --player 1 --player"));
        command.arg("exec:sed -u 's/.*\"seat\":\\(.\\).*/my turn: seat \\1/'").env("TMPDIR", folder.path());
        let said = String::from_utf8(command.current_dir(&folder).output().unwrap().stderr).unwrap();
        assert!(said.contains("replied with `my turn: seat 2`"), "{said}");
        let again = said.lines().find_map(|line| line.strip_prefix("  To reproduce it: ")).unwrap();
        let output = std::process::Command::new("sh").args(["-c", again]).current_dir(&folder).output().unwrap();
        assert_eq!((&output.stdout[..], &output.stderr[..]), (&b"my turn: seat 2\n"[..], &b""[..]));
    }
}
