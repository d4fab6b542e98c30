//! Tests of `match`'s options for measuring players: sequential tests, gauntlets, openings, logs and adjudication.

use std::fs;

use serde_json::{Value, json};

#[cfg(unix)]
use crate::program::BARRICADEWB;
use crate::program::{Printed, barricadewb, strateq};

const RING: &str = "match --boards tests/data/Boards --board Ring --json";
const SKIRMISH: &str = "match --army skirmish --json";

fn without_times(mut results: Value) -> Value {
    results["players"].as_array_mut().unwrap().iter_mut().for_each(|player| player["ms_per_move"] = Value::Null);
    results
}

#[test]
fn a_sequential_test_stops_at_its_verdict_whatever_the_jobs() {
    let test = |flags| without_times(strateq(&format!("{SKIRMISH} --sprt 0,100 {flags}")).assert().success().json());
    let better = test("--player 3 --player 1 --jobs 1");
    assert_eq!([&better["sprt"], &better["interrupted"]], [&json!("better"), &json!(false)]);
    assert!(better["games"].as_u64().unwrap() < 60);
    assert_eq!(better, test("--player 3 --player 1 --jobs 5"));
    assert_eq!(test("--player 1 --player 3")["sprt"], "not better");
    assert_eq!(test("--player 3 --player 1 --games 2")["sprt"], Value::Null);
}

#[test]
fn a_sequential_test_takes_two_players_and_two_ratings_in_order() {
    barricadewb("match --player 1 --player 2 --player 3 --sprt 0,9").assert().code(2).says("two players, not 3");
    for bounds in ["5", "9,0", "0,nan", "0,1e9"] {
        barricadewb("match --player 1 --player 2 --sprt").arg(bounds).assert().code(2).says("the smaller first");
    }
    barricadewb(&format!("{RING} --player 1 --player 2 --games 2 --sprt -20,0")).assert().success();
}

#[test]
fn a_gauntlet_is_the_first_against_each_of_the_others() {
    let results = barricadewb(&format!("{RING} --gauntlet --games 12 --player 5 --player 1 --player 2 --player 3"))
        .assert()
        .success()
        .json();
    let pairs: Vec<_> =
        results["pairs"].as_array().unwrap().iter().map(|pair| json!([pair["players"], pair["games"]])).collect();
    assert_eq!(pairs, [json!([[0, 1], 4]), json!([[0, 2], 4]), json!([[0, 3], 4])]);
}

#[test]
fn draws_count_half_and_repeated_games_count_once() {
    let folder = tempfile::tempdir().unwrap();
    let table = strateq("table --army classic").assert().success().out().replace("chips 1 1 2 2 3 3 4 4", "chips");
    fs::write(folder.path().join("bare"), &table).unwrap();
    let results = strateq("match --table bare --player 4 --player 1 --games 20 --json")
        .current_dir(&folder)
        .assert()
        .success()
        .json();
    assert_eq!([&results["distinct_games"], &results["players"][0]["wins"]], [2, 20]);
    assert!(results["players"][0]["score_interval"][0].as_f64().unwrap() < 0.5);

    // Set every type's strength to 0, so that all games are drawn.
    let peace = table.lines().map(|line| {
        if line.len() > 60 && !line.starts_with('#') { format!("{}0{}", &line[..44], &line[45..]) } else { line.into() }
    });
    fs::write(folder.path().join("peace"), peace.collect::<Vec<_>>().join("\n")).unwrap();
    let text =
        strateq("match --table peace --player 1 --player 1 --games 6").current_dir(&folder).assert().success().out();
    let row: Vec<_> = text.lines().nth(3).unwrap().split_whitespace().take(7).collect();
    assert_eq!(row, ["1", "Recruit", "6", "0", "6", "0", "50.0%"], "{text}");
    assert!(text.contains("only 1 of 6"), "{text}");
}

#[test]
fn games_from_a_record_begin_with_its_last_position() {
    let folder = tempfile::tempdir().unwrap();
    let sample = include_str!("../data/records/barricade-1.txt");
    let opening = sample[..sample.find("\n8. ").unwrap()].to_owned() + "\nend after 7 turns: unfinished\n";
    fs::write(folder.path().join("opening"), opening).unwrap();
    let run = |arguments| barricadewb(arguments).current_dir(&folder).assert();
    run("match --from opening --player 1 --player 2 --games 2 --records .").success();
    let [stopped, begun] =
        ["replay opening --request 7", "replay game-002.txt --request 0"].map(|line| run(line).success().json());
    for key in ["seat", "board", "players"] {
        assert_eq!(stopped[key], begun[key]);
    }
    run("match --from game-001.txt --player 1 --player 2").code(1).says("has been played to its end");
    run("match --from opening --player 1 --player 2 --player 3").code(2).says("a game of 2 players");
}

#[test]
#[cfg(unix)]
fn a_log_has_each_request_reply_and_error_and_replay_gives_the_same_requests() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(
        r#"echo ready >&2; "{BARRICADEWB}" bot 3 | while read -r x; do echo "{{\"comment\":\"Ha\",${{x#?}}"; done"#
    );
    fs::write(folder.path().join("chatty.sh"), script).unwrap();
    let run = |arguments: &str| barricadewb(arguments).current_dir(&folder).assert();
    let mut command = barricadewb("match --games 2 --jobs 1 --logs . --records . --player 1 --player");
    command.arg("exec:sh chatty.sh").current_dir(&folder).assert().success();
    let [log, record] =
        ["log", "txt"].map(|kind| fs::read_to_string(folder.path().join(format!("game-001.{kind}"))).unwrap());
    assert!(
        log.contains("\n! chatty: ready\n")
            && log.contains("\n< chatty: {\"comment\":\"Ha\"")
            && log.contains("\n< Dodo: {")
    );
    assert!(record.contains("\nseat 2 says: Ha\n"));
    let lines: Vec<&str> = log.lines().filter(|line| line.starts_with(['>', '#'])).collect();
    for [turn, request] in lines.as_chunks().0.iter().take(6) {
        let number: usize = turn.trim_start_matches("# turn ").split(',').next().unwrap().parse().unwrap();
        run(&format!("replay game-001.txt --request {}", number - 1))
            .stdout(format!("{}\n", request.split_once(": ").unwrap().1));
    }
    run("replay game-001.txt --request 9999").code(1).says("the game has only");

    let spoken =
        record.lines().take_while(|line| !line.contains("says")).filter(|line| line.contains(". seat ")).count();
    let script = format!("key ctrl+r\n{}status", "key right\n".repeat(spoken));
    let status =
        barricadewb("game-001.txt --script -").current_dir(&folder).write_stdin(script).assert().success().json();
    assert_eq!([&status["says"][1], &status["names"][1]], ["chatty: Ha", "chatty"]);
}

#[test]
fn resignation_and_adjudication_shorten_games_and_change_no_winner() {
    let results =
        |flags| strateq(&format!("{SKIRMISH} --player 4 --player 2 --games 10 {flags}")).assert().success().json();
    let [whole, resigned, adjudicated] = ["--no-resign", "", "--no-resign --adjudicate"].map(results);
    for (short, count) in [(&resigned, "/players/1/resignations"), (&adjudicated, "/adjudicated")] {
        assert!(short["turns"].as_u64() < whole["turns"].as_u64());
        assert!(short.pointer(count).unwrap().as_u64() > whole.pointer(count).unwrap().as_u64());
        assert_eq!(short["pairs"], whole["pairs"]);
    }
    barricadewb("match --player 1 --player 2 --adjudicate").assert().code(2).says("is for Strateq");
}
