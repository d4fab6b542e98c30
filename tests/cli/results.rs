//! Tests of `--home`, players' names and `results`.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::program::{Printed, barricadewb, strateq};

/// Plays a game that Anna wins in one move. The script line `before_it` runs before that move.
fn win(home: &Path, before_it: &str) {
    let rows: Vec<String> =
        (0..16).map(|row| format!("{:#<16}", ["1    *", "", "2    *"].get(row).unwrap_or(&""))).collect();
    fs::write(home.join("Boards"), format!("$Sprint\n{}\n", rows.join("\n"))).unwrap();
    let mut game = barricadewb("Boards --home data --player Anna=human --player badger --pawns 1 --play --script -");
    game.current_dir(home)
        .write_stdin(format!("wait 20\n{before_it}\nclick field f1 right\nwait 50"))
        .assert()
        .success();
}

#[test]
fn a_scripts_games_are_kept_in_its_home_and_those_with_hints_are_not_rated() {
    let home = tempfile::tempdir().unwrap();
    let results = |arguments| barricadewb(arguments).current_dir(home.path()).assert().success();
    assert_eq!(results("results --home data --json").json()["people"], json!([]));
    win(home.path(), "click gadget Hint");
    assert_eq!(results("results --home data --json").json()["people"][0]["rating"], 1000);
    win(home.path(), "");
    let json = results("results --home data --json").json();
    let (anna, game) = (&json["people"][0], &json["games"][1]);
    assert_eq!((&anna["name"], &anna["games"], &anna["wins"]), (&json!("Anna"), &json!(2), &json!(2)));
    assert_eq!((&game["players"], &game["winner"]), (&json!(["Anna", "Badger"]), &json!("Anna")));
    assert!(anna["rating"].as_i64() > Some(1000) && home.path().join(game["file"].as_str().unwrap()).is_file());
    assert!(results("results --home data").out().contains("Anna, Badger: Anna won (not rated: hints)"));
    assert!(strateq("results --home data").current_dir(home.path()).assert().success().out().contains("No game"));
}

#[test]
fn a_damaged_record_is_named_and_left_out() {
    let home = tempfile::tempdir().unwrap();
    win(home.path(), "");
    fs::write(home.path().join("data/games/barricade-torn.txt"), "barricade record 2\nboard").unwrap();
    let results = barricadewb("results --home data --json").current_dir(home.path()).assert().success();
    assert_eq!(results.says("barricade-torn.txt is left out").json()["people"][0]["games"], 1);
}

#[test]
fn a_file_is_no_data_folder() {
    barricadewb("results --home LICENSE").assert().code(1).says("not a data folder");
}
