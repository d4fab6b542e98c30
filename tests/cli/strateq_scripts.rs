//! Strateq's windows, driven through the real loop.

use std::fs;

use serde_json::Value;

use crate::program::{Printed, strateq};

const SAMPLE: &str = include_str!("../data/records/strateq-1.txt");
const HUMANS: &str = "--player human --player human --play";

/// What each `status` printed. Commands are separated by `;`, and the first turn is ready for them.
fn statuses(arguments: &str, commands: &str) -> Vec<Value> {
    let script = format!("wait 10\n{}", commands.replace("; ", "\n"));
    let run = strateq(&format!("{arguments} --script -")).write_stdin(script).assert().success();
    run.out().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column<'a>(statuses: &'a [Value], pointer: &str) -> Vec<&'a Value> {
    statuses.iter().map(|status| status.pointer(pointer).unwrap()).collect()
}

#[test]
fn play_starts_a_game_against_a_computer_whose_move_waits_for_a_click() {
    let seen = statuses(
        "",
        "status; click gadget Play; wait 10; click field d3; click field d4; status; click field a6; status; \
         click field a6; status",
    );
    assert_eq!(column(&seen, "/screen"), ["requester", "game", "game", "game"]);
    assert_eq!(column(&seen[1..], "/waiting_for"), ["confirm", "confirm", "move"]);
    assert_eq!(column(&seen[1..], "/turn"), [0, 1, 2]);
}

#[test]
fn the_right_button_makes_a_move_at_once_and_undo_takes_it_back() {
    let seen = statuses(HUMANS, "click field d3; click field d4 right; status; key ctrl+z; status");
    assert_eq!(column(&seen, "/turn"), [1, 0]);
    assert_eq!(seen[0]["confirm"], false);
}

#[test]
fn a_whole_game_is_played_with_the_mouse() {
    let (mut commands, mut ships) = (String::new(), Vec::new());
    let turns = || SAMPLE.lines().filter(|line| line.contains(". seat "));
    for turn in turns() {
        commands += &match turn.split(' ').skip(3).collect::<Vec<_>>()[..] {
            ["build", kind, at] => {
                ships.extend(["Battleship", "Dreadnought", "Leviathan"].contains(&kind).then_some(at));
                format!("click gadget Build; click gadget {kind}; click field {at} right; ")
            }
            [from, "to", to] if ships.contains(&from) => {
                ships.retain(|&at| at != from);
                ships.push(to);
                // A ship that sails to the right is led by its right square.
                let column = char::from(to.as_bytes()[0] + u8::from(to[..1] > from[..1]));
                format!("click field {from}; click field {column}{} right; ", &to[1..])
            }
            [from, _, to] => format!("click field {from}; click field {to} right; "),
            _ => panic!("{turn}"),
        };
        commands += "wait 10; ";
    }
    let folder = tempfile::tempdir().unwrap();
    let (record, seed) = (folder.path().join("game"), SAMPLE.lines().find(|line| line.starts_with("seed")).unwrap());
    let seen = statuses(&format!(r#"{HUMANS} --{seed} --record "{}""#, record.display()), &(commands + "status"));
    assert_eq!(seen[0]["winner"], 2);
    assert!(fs::read_to_string(record).unwrap().lines().filter(|line| line.contains(". seat ")).eq(turns()));
}

#[test]
fn the_keyboard_alone_builds_and_moves() {
    let seen = statuses(
        HUMANS,
        "key b; status; key l; status; key escape; status; key b; key q; status; key tab; key return; status; \
         key return; wait 10; key tab; key return; key tab; key return; status",
    );
    assert_eq!(column(&seen, "/waiting_for"), ["type", "type", "move", "site", "confirm", "confirm"]);
    assert_eq!(column(&seen[4..], "/says/0"), ["Red builds an Equestrian on i1.", "Blue Soldier moves to c9."]);
}

#[test]
fn a_building_opens_the_build_requester_and_an_enemy_shows_its_reach_but_does_not_obey() {
    let seen = statuses(
        HUMANS,
        "click field k2; status; click gadget Cancel; click field d10; status; click field d9; status",
    );
    assert_eq!(column(&seen, "/waiting_for"), ["type", "move", "move"]);
    assert_eq!(column(&seen[1..], "/says/0"), ["The enemy Soldier's reach.", "Red: choose a piece, or build."]);
}

#[test]
fn a_hint_names_an_action_and_says_why() {
    let seen = statuses(HUMANS, "click gadget Hint; status");
    assert!(seen[0]["says"][0].as_str().unwrap().starts_with("Best: "));
    assert!(seen[0]["says"][1].as_str().unwrap().starts_with("Hint: "));
}

#[test]
fn a_person_resigns_only_after_saying_so_twice_and_can_review_or_undo_it() {
    let seen = statuses(
        HUMANS,
        "click field d3; click field d4 right; key ctrl+w; key esc; status; key ctrl+w; click gadget Resign; status; \
         click gadget Review; status; key esc; key ctrl+z; status",
    );
    assert_eq!(column(&seen, "/over"), [false, true, true, false]);
    assert_eq!(column(&seen[1..2], "/says/0"), ["Blue (Human) resigns."]);
    assert_eq!((&seen[1]["winner"], &seen[2]["screen"]), (&1.into(), &"review".into()));
}

#[test]
fn with_your_side_below_squares_keep_their_names_and_the_arrows_their_ways() {
    let commands = "key ctrl+b; key tab; key up; key up; key right; key right; key return; key up; key return; status; \
                    key esc; click 63 187; click field d4; status";
    assert_eq!(column(&statuses("--play", commands), "/says/0"), ["Red Soldier moves to d4."; 2]);
    // Between two people the board stays as it is.
    assert_eq!(
        column(&statuses(HUMANS, "key ctrl+b; click 63 187; status"), "/says/0"),
        ["The enemy Soldier's reach."]
    );
}

#[test]
fn the_army_is_chosen_in_the_requester_and_remembered() {
    let home = tempfile::tempdir().unwrap();
    let flags = format!(r#"--home "{}""#, home.path().display());
    let chosen = statuses(&flags, "click gadget Army; click gadget Play; status");
    assert_eq!(chosen, statuses(&flags, "click gadget Play; status"));
    assert_eq!(chosen[0]["moves"], statuses("--army skirmish --play", "status")[0]["moves"]);
}

#[test]
fn the_lesson_marks_each_exercise_and_leaves_a_game_to_be_resumed() {
    let seen = statuses(
        HUMANS,
        "click field d3; click field d4 right; key ctrl+n; click gadget Lesson; wait 10; status; \
         click field f2; click field f3; click field a1; status; wait 10; click field f2; click field f4 right; status; \
         key n; status; click gadget Leave; click gadget Resume; status",
    );
    assert_eq!(column(&seen[..4], "/lesson/0"), ["1/12 Moving", "1/12 Not that. Again!", "1/12 Right!", "2/12 Chips"]);
    assert!(seen[1]["lesson"][1].as_str().unwrap().starts_with("The Warrior must stop on the chip"));
    assert_eq!(seen[1]["says"][1], "Hint: Warrior f2 to f4.");
    assert_eq!((&seen[4]["lesson"], &seen[4]["turn"]), (&Value::Null, &1.into()));
}

#[test]
fn the_end_of_the_lesson_sets_up_the_game_that_it_recommends() {
    let to_the_last = "key n; ".repeat(11);
    let script = format!(
        "click gadget Lesson; {to_the_last}wait 10; click field g5; click field e6 right; click gadget Leave; key p; status"
    );
    let recommended = statuses("--army skirmish --player human --player 1 --seed 1 --play", "status").remove(0);
    let set_up = statuses("", &script).remove(0);
    assert_eq!(
        [&set_up["names"], &set_up["moves"][0]["from"]],
        [&recommended["names"], &recommended["moves"][0]["from"]]
    );
}

#[test]
fn a_broken_table_cannot_be_played_but_the_built_in_one_is_a_click_away() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("table");
    fs::write(&table, "money 10").unwrap();
    let flag = format!(r#"--table "{}""#, table.display());
    let seen = statuses(&flag, "key return; status; click gadget Built-in; key return; status");
    assert_eq!(column(&seen, "/screen"), ["requester", "game"]);
    strateq(&format!("{flag} --play --script -")).assert().code(1).says("there is no line for Soldier");
}

#[test]
fn a_move_is_heard_and_listen_wants_a_wav_file() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        "wait 50\nlisten a.wav\nwait 50\nlisten b.wav\nclick field d3\nclick field d4\nwait 46\nlisten c.wav\nlisten d";
    let run = strateq(&format!("{HUMANS} --script -")).current_dir(&folder).write_stdin(script).assert();
    run.code(1).says("line 9: `listen` takes a file name that ends in .wav");
    let [waiting, moving] = ["b.wav", "c.wav"].map(|name| fs::read(folder.path().join(name)).unwrap().split_off(44));
    assert_eq!([waiting.len(), moving.len()], [44_100 * 4; 2]);
    assert!(waiting.iter().all(|&byte| byte == 0) && moving.iter().any(|&byte| byte != 0));
}
