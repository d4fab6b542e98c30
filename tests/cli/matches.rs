//! Tests of `match`: results, totals, ratings and records.

use std::fs;

use serde_json::{Value, json};

use crate::program::{BARRICADEWB, Printed, barricadewb};

const MATCH: &str = "match --boards tests/data/Boards --json";

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

/// Returns the value of `key` from each element of a JSON array.
fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|element| element[key].clone()).collect()
}

fn sum(list: &Value) -> u64 {
    list.as_array().unwrap().iter().map(number).sum()
}

/// Runs a match and returns its results without the timings, which vary from run to run.
fn results(flags: &str) -> Value {
    let mut results = barricadewb(&format!("{MATCH} {flags}")).assert().success().json();
    results["players"].as_array_mut().unwrap().iter_mut().for_each(|player| player["ms_per_move"] = Value::Null);
    results
}

#[test]
fn the_seed_decides_the_results_and_the_number_of_jobs_does_not() {
    let flags = "--pairs --player 1 --player 2 --player 3 --board Ring --games 61";
    let alone = results(&format!("{flags} --jobs 1 --seed 1"));
    assert_eq!(alone, results(&format!("{flags} --jobs 7")));
    assert_ne!(alone, results(&format!("{flags} --jobs 1 --seed 2")));
}

#[test]
fn a_player_against_itself_wins_exactly_half_because_rounds_share_their_dice() {
    let results = results("--player 3 --player 3 --board Ring");
    assert_eq!((number(&results["games"]), number(&results["rounds"])), (100, 50));
    assert_eq!(column(&results["players"], "wins"), json!([50, 50]));
}

#[test]
fn a_short_last_round_counts_and_every_total_adds_up() {
    let results = results("--player 3 --player 2 --player 3 --board all --pawns 1 --games 7");
    assert_eq!((number(&results["games"]), number(&results["rounds"])), (7, 3));
    assert_eq!(column(&results["players"], "player"), json!(["3", "2", "3"]));
    assert_eq!(column(&results["boards"], "board"), json!(["Pyramid", "Meadow", "Classic"]));
    assert_eq!(column(&results["boards"], "games"), json!([3, 3, 1]));
    assert_eq!(sum(&column(&results["boards"], "turns")), number(&results["turns"]));
    assert_eq!(sum(&column(&results["players"], "wins")) + number(&results["draws"]), 7);
    assert_eq!(sum(&results["seat_wins"]) + number(&results["draws"]), 7);
}

#[test]
fn players_fill_the_seats_that_have_pawns() {
    let results = results("--player 3 --player 3 --board Meadow --pawns 0,1,0,1 --games 4");
    assert_eq!(results["boards"][0]["seats"], json!([2, 4]));
    assert_eq!(number(&results["seat_wins"][1]) + number(&results["seat_wins"][3]), 4);
}

#[test]
#[cfg(unix)]
fn a_round_robin_rates_a_player_that_loses_everything() {
    let flags = "--pairs --player 3 --player exec:yes --player 3 --board Ring --games 12";
    let results = results(flags);
    assert_eq!(column(&results["players"], "forfeits"), json!([0, 8, 0]));
    assert_eq!(column(&results["pairs"], "players"), json!([[0, 1], [0, 2], [1, 2]]));
    assert_eq!(column(&results["pairs"], "wins"), json!([[4, 0], [2, 2], [0, 4]]));
    let elo = |place: usize| results["players"][place]["elo"].as_f64().unwrap();
    assert!(elo(0) > 0.0 && elo(0) == elo(2) && (elo(0) + elo(1) + elo(2)).abs() < 0.01);

    let table = barricadewb(&format!("match --boards tests/data/Boards {flags}")).assert().success().out();
    assert!(table.starts_with("12 games on Ring") && table.contains("Elo") && table.contains("75.0%"), "{table}");
}

#[test]
#[cfg(unix)]
fn a_forfeit_at_a_table_of_three_is_nobodys_win_and_no_draw() {
    let results = results("--player 1 --player 1 --player exec:yes --board Meadow --games 3");
    assert_eq!(column(&results["players"], "forfeits"), json!([0, 0, 3]));
    assert_eq!((sum(&results["seat_wins"]), number(&results["draws"])), (0, 0));
}

#[test]
fn a_built_in_player_plays_the_same_through_the_protocol() {
    let flags = "--board Doors --rule own-hits --games 6 --player 2 --player";
    let outside = barricadewb(&format!("{MATCH} {flags}")).arg(format!("exec:'{BARRICADEWB}' bot 3")).assert();
    let (outside, inside) = (outside.success().stderr("").json(), results(&format!("{flags} 3")));
    assert_eq!(outside["boards"], inside["boards"]);
    assert_eq!(outside["pairs"], inside["pairs"]);
}

#[test]
fn records_replay_to_the_same_totals_and_overwrite_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let taken = folder.path().join("game-001.txt");
    fs::write(&taken, "mine").unwrap();
    let flags = "--player 2 --player 3 --board Ring --games 2 --records";
    let results = barricadewb(&format!("{MATCH} {flags}")).arg(folder.path()).assert().success().json();
    let replay = |name| barricadewb("replay --json").arg(folder.path().join(name)).assert().success().json();
    let replays = Value::from_iter(["game-001-2.txt", "game-002.txt"].map(replay));
    assert_eq!(sum(&column(&replays, "turns")), number(&results["turns"]));
    assert_eq!(fs::read_to_string(taken).unwrap(), "mine");
}

#[test]
#[ignore = "needs Python"]
fn the_example_player_never_forfeits() {
    for rules in ["--pawns 2", "--pawns 3 --rule own-hits --rule first-wins"] {
        let mut command = barricadewb(&format!("{MATCH} {rules} --board all --games 20 --player 1 --player"));
        let results = command.arg("exec:python3 tools/barricade_player.py").assert().success().stderr("").json();
        assert_eq!(results["players"][1]["forfeits"], 0);
        assert!(number(&results["players"][1]["wins"]) > 0);
    }
}
