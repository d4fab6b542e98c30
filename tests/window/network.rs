//! Two windows at one table.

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
    let record = |name| fs::read_to_string(desktop.path(name)).unwrap_or_default();
    eventually("the end", || {
        for window in [&hosts, &guests] {
            std::thread::sleep(GUARD / 2);
            desktop.xdotool(&format!("windowfocus --sync {window} key ctrl+4 Tab shift+Return"));
        }
        (record("guest").ends_with("won\n") && record("guest") == record("host")).then_some(())
    });
    assert!(record("guest").contains("player 2 guest\nname 2 Anna"));
}
