//! Tests of `barricadewb boards`, which lists and checks the boards in a file.

use std::fs;

use serde_json::json;

use crate::program::{Printed, barricadewb};

#[test]
fn the_list_numbers_the_boards_that_load_and_an_error_shows_its_line() {
    let run = barricadewb("boards tests/data/as-saved/row-of-17").assert().code(1);
    let list = [
        "  #  name    seats    stones  exits  steps to an exit",
        "  -  Meadow  broken",
        "  1  Ring    1 2           4      1  10 6",
        "tests/data/as-saved/row-of-17: 1 board, 1 error, 0 warnings",
    ];
    assert_eq!(run.out().lines().collect::<Vec<_>>(), list);
    let message = [
        "tests/data/as-saved/row-of-17:5:17: error: a row of 17 fields, not 16 (board `Meadow`)",
        "    5 |       +  +      #",
        "      |                 ^",
    ];
    assert_eq!(run.err().lines().collect::<Vec<_>>(), message);
}

#[test]
fn json_has_the_boards_and_the_problems_and_a_warning_is_no_failure() {
    let printed = barricadewb("boards tests/data/as-saved/version-line --json").assert().success().json();
    let (ring, problem) = (&printed["boards"][1], &printed["problems"][0]);
    assert_eq!([&ring["name"], &ring["seats"]], [&json!("Ring"), &json!([1, 2])]);
    assert_eq!(ring["rows"][0], "  1   +  #######");
    assert_eq!([&problem["severity"], &problem["line"]], [&json!("warning"), &json!(1)]);
}

#[test]
fn an_archive_is_listed_like_the_file_inside_it() {
    let boards = |file: &str| barricadewb("boards --json").arg(file).assert().success().json()["boards"].take();
    assert_eq!(boards("tests/data/archives/level-0.lha"), json!(boards("tests/data/Boards").as_array().unwrap()[..5]));
}

#[test]
fn a_file_that_cannot_be_used_is_named_with_the_cause() {
    barricadewb("boards tests/data").assert().code(1).says("tests/data: this is a folder");
    barricadewb("boards Cargo.toml").assert().code(1).says("Cargo.toml: no board in this file");
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Boards");
    fs::write(&path, "$Wiped\x1b[2J from the screen\n################\n").unwrap();
    let run = barricadewb("boards").arg(path).assert().code(1);
    assert!(run.out().contains("Wiped") && !(run.out() + &run.err()).contains('\x1b'));
}

#[cfg(target_os = "linux")]
#[test]
fn the_current_folder_comes_before_the_data_folder_and_that_before_the_built_in_boards() {
    let (here, data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let first_name = || {
        let run = barricadewb("boards --json").current_dir(&here).env("XDG_DATA_HOME", data.path()).assert();
        run.success().json()["boards"][0]["name"].take()
    };
    assert_eq!(first_name(), "Courtyard");
    fs::create_dir(data.path().join("barricadewb")).unwrap();
    fs::copy("tests/data/Boards", data.path().join("barricadewb/Boards")).unwrap();
    assert_eq!(first_name(), "Pyramid");
    fs::copy("tests/data/as-saved/latin1", here.path().join("boards.TXT")).unwrap();
    assert_eq!(first_name(), "Große Meadow");
}

#[test]
fn a_file_that_is_refused_whole_is_a_problem_in_the_json_too() {
    let run = barricadewb("boards LICENSE --json").assert().code(1);
    let report = run.says("no board in this file").json();
    assert_eq!((&report["boards"], &report["problems"][0]["severity"]), (&json!([]), &json!("error")));
}

#[test]
fn a_trial_gives_each_board_its_length_hits_and_shares() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Boards");
    fs::write(&path, format!("$Lane\n12     +  *#####\n{}", "################\n".repeat(15))).unwrap();
    let trial = barricadewb("boards --try --json").arg(&path).assert().success().json()["boards"][0]["trial"].take();
    assert!(
        trial["games"] == 200 && trial["turns"].as_u64() > Some(4) && trial["hits"].as_f64() > Some(1.0),
        "{trial}"
    );
    let shares: f64 = trial["wins"].as_array().unwrap().iter().map(|share| share.as_f64().unwrap()).sum();
    assert!((shares - 1.0).abs() < 0.01 && trial["wins"][2] == 0.0, "{trial}");
}
