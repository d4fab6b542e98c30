//! Keyboards other than the American one.

use std::fs;

use crate::desktop::{BARRICADEWB, Desktop, eventually};

const NAME_BUTTON: &str = "610 62";

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and setxkbmap"]
fn dead_keys_and_altgr_spell_a_name() {
    for (layout, keys, name) in [
        ("cz", "dead_caron C e n dead_caron e k", "Čeněk"),
        ("pl", "Zabovedot oacute f i a", "Żófia"),
        ("fr", "J e r dead_circumflex o m e", "Jerôme"),
        ("de", "J odiaeresis at 2 quotedbl", "Jö@2\\\""),
    ] {
        let desktop = Desktop::new();
        desktop.tool(&format!("setxkbmap {layout}")).unwrap();
        let (_game, window) = desktop.launch(BARRICADEWB, &["--scale", "2"]);
        desktop.xdotool(&format!("mousemove --window {window} {NAME_BUTTON} click 1 sleep 0.5 key {keys} Return"));
        let people = eventually("the name", || fs::read_to_string(desktop.path("barricadewb/people.json")).ok());
        assert!(people.contains(&format!("\"{name}\"")), "{people}");
    }
}

/// The keys are given by their codes, as fingers would press them.
#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and setxkbmap"]
fn shortcuts_work_with_every_layout() {
    const CTRL: u8 = 37;
    const CAPS_LOCK: u8 = 66;
    for (layout, ctrl, q) in [
        ("us", CTRL, 24),
        ("de", CTRL, 24),
        ("fr", CTRL, 38),
        ("pl", CTRL, 24),
        ("cz", CTRL, 24),
        ("ru", CTRL, 24),
        ("ru,us", CTRL, 24),
        ("us -option ctrl:nocaps", CAPS_LOCK, 24),
    ] {
        let desktop = Desktop::new();
        desktop.tool(&format!("setxkbmap {layout}")).unwrap();
        let (mut game, _) = desktop.launch(BARRICADEWB, &["--home", "."]);
        let with = |held: u8, key: u8| desktop.xdotool(&format!("keydown {held} key {key} keyup {held}"));
        // Shift+2, R, 1, Ctrl+4 and Ctrl+Q.
        with(50, 11);
        desktop.xdotool("key 27 10");
        with(ctrl, 13);
        with(ctrl, q);
        assert!(eventually(layout, || game.0.try_wait().unwrap()).success());
        let kept: serde_json::Value =
            fs::read_to_string(desktop.path("barricade-preferences.json")).unwrap().parse().unwrap();
        let (speed, setup) = (&kept["speed"], &kept["setup"]);
        assert!(
            speed == "turbo" && setup["pawns"][0] == 3 && setup["players"][0] == "1" && setup["players"][1] == "6",
            "{layout}: {kept}"
        );
    }
}
