//! Tests of the programs in a real X11 window, under Xvfb and driven by xdotool.

#![cfg(target_os = "linux")]

mod desktop;
mod ear;
mod habits;
mod keyboards;
mod layouts;
mod network;
mod sound;

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use desktop::{BARRICADEWB, Desktop, GUARD, ONLY_SKIPS, eventually};

const COMPUTERS: [&str; 7] = ["--player", "1", "--player", "1", "--play", "--scale", "2"];

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl and xdotool"]
fn a_whole_game_is_played_with_plain_clicks_in_a_resized_window() {
    let desktop = Desktop::new();
    let (_game, window) = desktop.launch(BARRICADEWB, &desktop.write_short_game());
    desktop.xdotool(&format!("windowsize --sync {window} 1101 803"));
    sleep(GUARD);
    desktop.play_by_mouse(&window, (70, 17));
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl and xdotool"]
fn no_click_or_key_is_lost() {
    // Use no window manager: at this rate openbox itself drops clicks, whatever the window.
    let desktop = Desktop::bare();
    desktop.write_board(ONLY_SKIPS);
    let (_game, window) = desktop.launch(BARRICADEWB, &[&COMPUTERS[..], &["--record", "game"]].concat());
    desktop.xdotool(&format!("mousemove --window {window} 300 490 click --repeat 100 --delay 1 1"));
    desktop.await_turn("game", 100);
    desktop.xdotool("key --repeat 50 --delay 1 space Return");
    desktop.await_turn("game", 200);
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl and xdotool"]
fn killing_the_program_loses_at_most_the_move_in_hand() {
    const AUTOSAVE: &str = "barricadewb/autosave/barricade-01.txt";
    let desktop = Desktop::new();
    desktop.write_board(ONLY_SKIPS);
    let (mut game, _) = desktop.launch(BARRICADEWB, &COMPUTERS);
    let mut saved = 0;
    for round in 0..6 {
        desktop.xdotool("key --repeat 3 --delay 1 space");
        desktop.await_turn(AUTOSAVE, saved + 3);
        desktop.xdotool("key space");
        sleep(Duration::from_millis(round));
        drop(game);
        let turns = desktop.status(BARRICADEWB, AUTOSAVE).expect("the autosave is whole")["turn"].as_u64().unwrap();
        assert!((saved + 3..=saved + 4).contains(&turns));
        saved = turns;
        eventually("the window to go", || desktop.tool("wmctrl -l").filter(String::is_empty));
        game = desktop.launch(BARRICADEWB, &[]).0;
        desktop.xdotool("key u");
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl and xdotool"]
fn closing_the_window_ends_the_program_and_a_player_that_hangs() {
    let desktop = Desktop::new();
    let player = "exec:sh -c 'echo $$ > pid; exec sleep 600'";
    let (mut game, window) =
        desktop.launch(BARRICADEWB, &["--player", player, "--player", "15", "--seed", "1", "--play"]);
    let pid =
        eventually("the player", || fs::read_to_string(desktop.path("pid")).ok().filter(|pid| pid.ends_with('\n')));
    desktop.tool(&format!("wmctrl -i -c {window}")).unwrap();
    assert!(eventually("the program to end", || game.0.try_wait().unwrap()).success());
    let is_running =
        || fs::read_to_string(format!("/proc/{}/stat", pid.trim())).is_ok_and(|stat| !stat.contains(") Z"));
    eventually("the player to end", || (!is_running()).then_some(()));
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl and xdotool"]
fn fullscreen_comes_and_goes_and_the_scale_is_remembered() {
    let desktop = Desktop::new();
    let has_size =
        |window: &str, size| desktop.xdotool(&format!("getwindowgeometry {window}")).contains(size).then_some(());
    let (mut game, window) = desktop.launch(BARRICADEWB, &["--scale", "2"]);
    for size in ["1400x1100", "640x512"] {
        desktop.xdotool("key ctrl+f");
        eventually(size, || has_size(&window, size));
    }
    sleep(GUARD);
    desktop.xdotool("key ctrl+q");
    assert!(eventually("the program to end", || game.0.try_wait().unwrap()).success());
    let (_again, window) = desktop.launch(BARRICADEWB, &[]);
    assert_eq!(has_size(&window, "640x512"), Some(()));
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl and xdotool"]
fn strateq_takes_a_move_by_mouse() {
    const STRATEQ: &str = env!("CARGO_BIN_EXE_strateq");
    let desktop = Desktop::new();
    let (_game, window) = desktop.launch(STRATEQ, &["--play", "--scale", "2", "--record", "game"]);
    // Move the Soldier from d10 to d9. The right button confirms at once, so that the opponent replies.
    desktop
        .xdotool(&format!("mousemove --window {window} 134 374 click 1 mousemove --window {window} 134 340 click 3"));
    eventually("the answer", || desktop.status(STRATEQ, "game").filter(|status| status["turn"] == 2));
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl and xdotool"]
fn holding_return_in_save_does_not_replace_another_game() {
    let desktop = Desktop::new();
    let other = include_str!("../data/records/barricade-1.txt");
    fs::write(desktop.path("other"), other).unwrap();
    let (_game, _) = desktop.launch(BARRICADEWB, &COMPUTERS);
    desktop.xdotool("key ctrl+s type other");
    desktop.xdotool("keydown Return sleep 1.5 keyup Return");
    assert_eq!(fs::read_to_string(desktop.path("other")).unwrap(), other);
    desktop.xdotool("key Return");
    eventually("the answer", || fs::read_to_string(desktop.path("other")).ok().filter(|text| text != other));
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl and xdotool"]
fn on_a_pal_monitor_the_screen_is_pulled_down_and_the_other_game_is_started_from_its_icon() {
    let desktop = Desktop::new();
    fs::write(desktop.path("prefs.json"), r#"{"version": 1, "monitor": "pal"}"#).unwrap();
    let (mut game, window) = desktop.launch(BARRICADEWB, &["--home", "."]);
    desktop.xdotool(&format!("windowsize --sync {window} 1300 1000 sleep 0.5"));
    let at = |x: i32, y: i32| format!("mousemove --window {window} {} {}", x * 1300 / 320, y * 1000 / 256);
    desktop.xdotool(&format!("{} mousedown 1 {} mouseup 1", at(150, 5), at(150, 200)));
    desktop.xdotool(&format!("{} click --repeat 2 --delay 80 1 sleep 1 key 1 p", at(284, 82)));
    eventually("a move", || {
        desktop.xdotool("key space");
        desktop.path("autosave/strateq-01.txt").exists().then_some(())
    });
    desktop.xdotool("key ctrl+q");
    assert!(eventually("the program to end", || game.0.try_wait().unwrap()).success());
}
