//! Tests of typing and shortcuts with various keyboard layouts.

use std::fs;

use crate::desktop::{BARRICADEWB, Desktop, eventually};
use crate::layouts::{FLAGS, LAYOUTS};

const NAME_BUTTON: &str = "610 78";

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and setxkbmap"]
fn dead_keys_and_altgr_spell_a_name() {
    for (layout, keys, name) in [
        ("cz", "dead_caron C e n dead_caron e k", "Čeněk"),
        ("pl", "Zabovedot oacute f i a", "Żófia"),
        ("fr", "J e r dead_circumflex o m e", "Jerôme"),
        ("fr", "Caps_Lock 11 Caps_Lock 55 26", "Éve"),
        ("us -option compose:ralt", "J Multi_key quotedbl u r g", "Jürg"),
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

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and setxkbmap"]
fn shortcuts_work_with_every_layout() {
    for layout in LAYOUTS {
        let desktop = Desktop::new();
        layout.put_on(&desktop);
        let flags: Vec<&str> = FLAGS.split(' ').chain(["--home", "."]).collect();
        layout.try_shortcuts(&desktop, desktop.launch(BARRICADEWB, &flags).0);
    }
}
