//! Tests of Strateq players written as AMOS routines, from the command line and in the window.

use std::fs;

use tempfile::TempDir;

use crate::program::{Printed, strateq};

/// Creates a temporary folder that holds `source` as the routine `mine.asc`.
fn folder_with(source: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.asc"), source).unwrap();
    folder
}

#[test]
fn the_kits_routines_play_every_army_without_a_forfeit() {
    for army in ["original", "raid", "classic", "skirmish", "melee"] {
        let players = "--player amos:tools/kit/greedy.asc --player amos:tools/kit/lookahead.asc";
        let run = strateq(&format!("match {players} --army {army} --games 2 --json")).assert().success();
        let players = &run.json()["players"];
        assert_eq!([&players[0]["name"], &players[1]["name"]], ["greedy", "lookahead"]);
        assert_eq!([&players[0]["forfeits"], &players[1]["forfeits"]], [0, 0], "{}", run.err());
    }
}

#[test]
fn a_routine_that_cannot_run_is_refused_before_any_game() {
    let folder = folder_with("A=1\r\nCls 0\r\n");
    for command in ["routine mine.asc", "match --player amos:mine.asc --player 1", "bot amos:mine.asc"] {
        let run = strateq(command).current_dir(&folder).assert().code(1);
        run.says("mine.asc: line 2: `Cls` is not supported, in `Cls 0`");
    }
    assert_eq!(strateq("routine mine.asc --list").current_dir(&folder).assert().success().out(), "A=1\nCls 0\n");
}

#[test]
fn a_fault_forfeits_with_its_line_and_what_was_printed_is_in_the_log() {
    let folder = folder_with("Print \"turn\";TURN;Chr$(27)\nA=1/0\n");
    let run =
        strateq("match --player Me=amos:mine.asc --player 1 --games 1 --logs games").current_dir(&folder).assert();
    run.says("forfeits: it stopped at line 2: division by zero, in `A=1/0`");
    let log = fs::read_to_string(folder.path().join("games/game-001.log")).unwrap();
    assert!(log.contains("! Me: turn 0\u{fffd}\n"), "{log}");
}

#[test]
fn barricade_has_no_routines() {
    let run = crate::program::barricadewb("match --player amos:tools/kit/greedy.asc --player 1").assert().code(2);
    run.says("only Strateq");
}

#[test]
fn a_routine_is_chosen_in_the_window_and_a_record_does_not_start_it_again() {
    let folder = folder_with("Print \"thinking\" : PX=4 : PY=9 : QX=4 : QY=7 : Gosub MOVE");
    let script = "click gadget Name 1\nclick gadget AMOS\nwait 2\ntype mine.asc\nkey Return\nwait 5\n\
                  click gadget Play\nwait 60\nclick field a6\nwait 60\nstatus\n";
    let mut window = strateq("--player human --player human --record game.txt --script -");
    let run = window.current_dir(&folder).write_stdin(script).assert().success();
    assert_eq!(run.says("thinking").json()["turn"], 1);
    assert!(fs::read_to_string(folder.path().join("game.txt")).unwrap().contains("player 1 amos:"));

    let script = "wait 10\nclick gadget OK\nwait 10\nclick field a3\nclick field a4 right\nwait 60\nstatus\n";
    let run = strateq("game.txt --script -").current_dir(&folder).write_stdin(script).assert().success();
    assert_eq!((&run.json()["turn"], run.err().contains("thinking")), (&2.into(), false));
}
