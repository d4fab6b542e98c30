//! Tests of Barricade's interactive mode, driven by scripts.

use std::fs;

use assert_cmd::assert::Assert;

use crate::program::{Printed, barricadewb};

const RING: &str = "--boards tests/data/Boards --board ring";
const PLAY_ON: &str = "click 150 245 right\nwait 200000\nstatus\n";

fn script(arguments: &str, lines: &str) -> Assert {
    barricadewb(&format!("{arguments} --script -")).write_stdin(lines).assert()
}

#[test]
fn flags_fill_in_the_requester_and_play_presses_play() {
    assert_eq!(script(RING, "status").success().json()["screen"], "requester");
    let status = script(&format!("{RING} --player 3 --player human --pawns 1 --play"), "status").success().json();
    assert_eq!((&status["die"], &status["waiting_for"]), (&5.into(), &"confirm".into()));
    assert_eq!(status["moves"], serde_json::json!([]), "Ring's stones bar a five");
}

#[test]
fn players_fill_the_seats_that_have_pawns() {
    let status = script("--pawns 0,0,1,8 --player human --player 1 --play", "status").success().json();
    assert_eq!((&status["seat"], &status["waiting_for"]), (&3.into(), &"move".into()));
}

#[test]
fn computers_play_the_same_game_on_every_run_and_its_record_replays() {
    let folder = tempfile::tempdir().unwrap();
    let play = |name: &str| {
        let record = folder.path().join(name);
        let flags = format!(r#"{RING} --player 2 --player 9 --seed 5 --play --record "{}""#, record.display());
        (script(&flags, PLAY_ON).success().json(), fs::read_to_string(record).unwrap())
    };
    let (end, record) = play("first");
    assert_eq!(play("second"), (end.clone(), record));
    let path = format!(r#""{}""#, folder.path().join("first").display());
    let replayed = barricadewb(&format!("replay {path} --json")).assert().success().json();
    assert!(end["winner"].is_u64() && replayed["winner"] == end["winner"] && replayed["turns"] == end["turn"]);
    assert_eq!(script(&path, "status").success().json()["turn"], end["turn"]);
}

#[test]
fn a_record_file_is_refused_unless_it_holds_this_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    let record = format!(r#"--record "{}""#, path.display());
    fs::write(&path, "my notes").unwrap();
    script(&format!("--play {record}"), "").code(1).says("will not be replaced");
    assert_eq!(fs::read_to_string(&path).unwrap(), "my notes");

    fs::remove_file(&path).unwrap();
    script(&format!("{RING} --player 1 --player 1 --play {record}"), "key space").success();
    script(&format!("--play {record}"), "").code(1).says("another game");
    script(&format!(r#""{}" {record}"#, path.display()), "key space").success();
    assert!(fs::read_to_string(&path).unwrap().ends_with("end after 2 turns: unfinished\n"));
}

#[test]
fn giving_a_saved_games_seat_to_another_is_recorded_and_giving_it_to_the_same_is_not() {
    let folder = tempfile::tempdir().unwrap();
    for (player, is_substitute) in [("human", false), ("14", true)] {
        let path = folder.path().join(player);
        let saved = include_str!("../data/records/barricade-2.txt");
        fs::write(&path, saved).unwrap();
        script(&format!(r#""{0}" --record "{0}" --player {player}"#, path.display()), "key ctrl+z").success();
        let record = fs::read_to_string(path).unwrap();
        assert_eq!((record.contains("substitutes"), record.contains("Żófia")), (is_substitute, !is_substitute));
    }
}

#[cfg(unix)]
#[test]
fn a_script_touches_nothing_in_the_users_folder() {
    let home = tempfile::tempdir().unwrap();
    let mut command = barricadewb("--player 1 --player 1 --play --script -");
    command
        .env("HOME", home.path())
        .env("XDG_DATA_HOME", home.path())
        .write_stdin("key space\nkey ctrl+3")
        .assert()
        .success();
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn a_shot_is_the_whole_framebuffer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("screen.png");
    script("", &format!("\u{feff}# as Notepad saves it\r\n\r\nshot {}\r\n", path.display())).success();
    assert_eq!(image::image_dimensions(path).unwrap(), (320, 256));
}

#[test]
fn a_wrong_script_line_is_named() {
    for (line, cause) in [
        ("jump 3", "`jump` is not a command"),
        ("click 400 3", "`400 3` is not a pixel"),
        ("click gadget Launch", "no open window has a gadget `Launch`"),
        ("click field a1", "no open window has a field a1"),
        ("key hyper+x", "`hyper` is not a qualifier"),
        ("wait -1", "not `-1`"),
        ("shot Boards", "ends in .png"),
    ] {
        script("", &format!("wait 1\n{line}\n")).code(1).says("line 2: ").says(cause);
    }
}

#[test]
fn a_wrong_setup_is_named() {
    script("--board Atlantis", "").code(1).says("Atlantis");
    script("--pawns 9", "").code(2).says("`9`");
    script("--player Nobody", "").code(2).says("Nobody");
    script("no-such-file", "").code(1).says("no-such-file");
    script(&format!("{RING} --pawns 1,1,1,0"), "").code(1).says("seat 3");
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_gives_a_clear_message() {
    let home = tempfile::tempdir().unwrap();
    let mut command = barricadewb("");
    command
        .env_remove("DISPLAY")
        .env("XDG_DATA_HOME", home.path())
        .assert()
        .code(1)
        .says("no X display")
        .says("--script");
}
