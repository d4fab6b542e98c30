//! Tests of network games between two real windows.

use std::fs;

use crate::desktop::{BARRICADEWB, Desktop, GUARD, eventually};

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl and xdotool"]
fn an_invitation_goes_by_the_clipboard_and_a_whole_game_is_played_between_two_windows() {
    let desktop = Desktop::new();
    desktop.write_board(&["1*** +", " ##### ", "2***   "]);
    let hosting = "--player human --player guest --pawns 1 --host 127.0.0.1:0 --play --record host --scale 2";
    let (_host, hosts) = desktop.launch(BARRICADEWB, &hosting.split(' ').collect::<Vec<_>>());
    desktop.xdotool("key c");
    let (_guest, guests) = desktop.launch(BARRICADEWB, &["--record", "guest", "--scale", "2"]);
    desktop.xdotool("key j ctrl+v sleep 0.5 key Tab A n n a Return");
    // Ignore the `here` lines, which differ because they name the seat played on each machine.
    let record = |name| -> String {
        let text = fs::read_to_string(desktop.path(name)).unwrap_or_default();
        text.split_inclusive('\n').filter(|line| !line.starts_with("here ")).collect()
    };
    eventually("the end", || {
        for window in [&hosts, &guests] {
            std::thread::sleep(GUARD / 2);
            desktop.xdotool(&format!("windowfocus --sync {window} key ctrl+4 Tab shift+Return"));
        }
        (record("guest").ends_with("won\n") && record("guest") == record("host")).then_some(())
    });
    assert!(record("guest").contains("player 2 guest\nname 2 Anna"));
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and xprop"]
fn a_minimised_window_calls_for_attention_when_its_turn_comes_and_stops_when_it_is_back() {
    let desktop = Desktop::new();
    // Every roll can be played on this board, so the first turn is sure to need the host's input.
    desktop.write_board(&["1      *", "########", "2      *"]);
    let hosting = "--pawns 1 --player human --player guest --host 127.0.0.1:0 --play --scale 2";
    let (_host, hosts) = desktop.launch(BARRICADEWB, &hosting.split(' ').collect::<Vec<_>>());
    desktop.xdotool("key c");
    let (_guest, _) = desktop.launch(BARRICADEWB, &["--scale", "2"]);
    desktop.xdotool("key j ctrl+v sleep 0.5 key Tab A n n a");
    desktop.xdotool(&format!("windowminimize --sync {hosts}"));
    desktop.xdotool("key Return");
    let await_call = |title: &str, is_urgent| {
        eventually(title, || {
            let hints = desktop.tool(&format!("xprop -id {hosts} WM_HINTS"))?;
            let has_title = desktop.xdotool(&format!("getwindowname {hosts}")).trim() == title;
            (has_title && hints.contains("urgency") == is_urgent).then_some(())
        });
    };
    await_call("Your turn - BarricadeWB", true);
    desktop.xdotool(&format!("windowactivate --sync {hosts}"));
    await_call("BarricadeWB", false);
}
