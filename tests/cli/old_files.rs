//! Tests that the data folders of releases 1.0 and 1.1 still work. Each sample folder in `tests/data` has a README.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::program::{Printed, barricadewb, strateq};

const SAMPLES: &str = "tests/data/release-1.0";

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

struct Home(TempDir);

impl Home {
    fn new() -> Home {
        Home::of(SAMPLES)
    }

    fn of(samples: &str) -> Home {
        let home = TempDir::new().unwrap();
        copy(&Path::new(samples).join("home"), home.path());
        Home(home)
    }

    /// Runs a script whose lines are separated by `; `, and returns the final status.
    fn run(&self, program: fn(&str) -> Command, file: &str, script: &str) -> Value {
        let mut command = program(&format!("{file} --home . --script -"));
        command.current_dir(&self.0).write_stdin(script.replace("; ", "\n") + "\nstatus").assert().success().json()
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }
}

fn sample(name: &str) -> String {
    fs::read_to_string(Path::new(SAMPLES).join(name)).unwrap()
}

/// Asserts, recursively, that every key of `old` is in `new` with the same value.
#[track_caller]
fn assert_holds(new: &Value, old: &Value) {
    match (new, old) {
        (_, Value::Object(keys)) => keys.iter().for_each(|(key, value)| assert_holds(&new[key], value)),
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            new.iter().zip(old).for_each(|(new, old)| assert_holds(new, old));
        }
        _ => assert_eq!(new, old),
    }
}

#[test]
fn each_record_opens_in_the_position_that_the_release_saw_and_is_saved_with_every_line() {
    let home = Home::new();
    for name in ["barricade-01", "barricade-02", "strateq-01", "strateq-02"] {
        let (program, file) =
            (if name.starts_with("strateq") { strateq } else { barricadewb }, format!("autosave/{name}.txt"));
        let status = home.run(program, &file, &format!("key ctrl+s; key ctrl+x; type ../{name}; key return"));
        assert_holds(&status, &sample(&format!("{name}.json")).parse().unwrap());
        let (old, new) = (sample(&format!("home/{file}")), home.read(name));
        let is_old_kind = |line: &&str| !line.starts_with("id ") && !line.starts_with("here ");
        assert!(old.lines().skip(1).eq(new.lines().skip(1).filter(is_old_kind)), "{new}");
        assert_eq!(home.read(&file), old);
    }
}

#[test]
fn the_unfinished_games_are_resumed_and_the_finished_ones_are_results() {
    let home = Home::new();
    assert_eq!(home.run(barricadewb, "", "wait 1; key esc; click gadget Resume")["turn"], 33);
    assert_eq!(home.run(strateq, "", "click gadget Resume")["turn"], 120);
    for (program, turns) in [(barricadewb as fn(&str) -> Command, 18), (strateq, 97)] {
        let results = program("results --home . --json").current_dir(&home.0).assert().success().json();
        assert_eq!([&results["games"][0]["turns"], &results["damaged"]], [&json!(turns), &json!([])]);
    }
}

#[test]
fn every_preference_is_kept_when_the_file_is_written_anew() {
    let home = Home::new();
    for (program, game) in [(barricadewb as fn(&str) -> Command, "barricade"), (strateq, "strateq")] {
        let file = format!("{game}-preferences.json");
        home.run(program, "", "wait 1; key esc; key ctrl+k");
        let (mut old, new): (Value, Value) =
            (sample(&format!("home/{file}")).parse().unwrap(), home.read(&file).parse().unwrap());
        old["version"] = 2.into();
        assert_holds(&new, &old);
    }
}

#[test]
fn the_draft_is_offered_and_saved_whole() {
    let home = Home::new();
    home.run(barricadewb, "", "wait 1; click gadget Recover; click gadget Save");
    let draft: Value = sample("home/drafts/boards-IFSBJA.json").parse().unwrap();
    let latin1: String = fs::read(home.0.path().join("Boards")).unwrap().into_iter().map(char::from).collect();
    assert_eq!(draft["text"], latin1);
}

#[test]
fn two_damaged_files_of_settings_are_both_reported() {
    let home = tempfile::tempdir().unwrap();
    for name in ["prefs.json", "barricade-preferences.json"] {
        fs::write(home.path().join(name), "{").unwrap();
    }
    let mut program = assert_cmd::Command::new(env!("CARGO_BIN_EXE_barricadewb"));
    let run = program.args(["--script", "-", "--home"]).arg(home.path()).write_stdin("status").assert().success();
    assert_eq!(String::from_utf8_lossy(&run.get_output().stdout).matches("cannot be read").count(), 2);
}

#[test]
fn a_folder_of_release_1_1_has_the_results_that_it_had_without_what_was_counted_twice() {
    let home = Home::of("tests/data/release-1.1");
    let results = || barricadewb("results --home . --json").current_dir(&home.0).assert().success().json();
    let expected: Value = include_str!("../data/release-1.1/results.json").parse().unwrap();
    assert_holds(&results(), &expected);
    assert_eq!(home.run(barricadewb, "", "click gadget Resume; wait 20; key ctrl+w; key return")["names"][0], "Cleo");
    assert_eq!(results()["unfinished"], json!([]));
    assert_eq!(home.run(barricadewb, "", "click gadget Resume")["screen"], "requester");
}

#[test]
fn a_record_without_an_id_gets_the_same_one_in_every_release() {
    let home = Home::new();
    let results = barricadewb("results --home . --json").current_dir(&home.0).assert().success().json();
    assert_eq!(results["games"][0]["id"], "6fe6174a353ebe5ef702f77ebf6978bb");
}

#[test]
fn records_of_format_3_open_whole() {
    for (program, game) in [(barricadewb as fn(&str) -> Command, "barricade"), (strateq, "strateq")] {
        let (home, record) = (Home::new(), fs::read_to_string(format!("tests/data/records/{game}-3.txt")).unwrap());
        fs::write(home.0.path().join("old"), &record).unwrap();
        home.run(program, "old", "key ctrl+s; key ctrl+x; type new; key return");
        assert_eq!(home.read("new"), record);
    }
}
