//! Keyboards other than the American one.

use std::fs;

use crate::desktop::{BARRICADEWB, Desktop, eventually};

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and setxkbmap"]
fn dead_keys_and_altgr_spell_a_name() {
    for (layout, keys, name) in [
        ("cz", "dead_caron C e n dead_caron e k", "Čeněk"),
        ("pl", "Zabovedot oacute f i a", "Żófia"),
        ("fr", "J e r dead_circumflex o m e", "Jerôme"),
    ] {
        let desktop = Desktop::new();
        desktop.tool(&format!("setxkbmap {layout}")).unwrap();
        let (_game, window) = desktop.launch(BARRICADEWB, &["--scale", "2"]);
        desktop.xdotool(&format!("mousemove --window {window} 610 62 click 1 sleep 0.5 key {keys} Return"));
        let people = eventually("the name", || fs::read_to_string(desktop.path("barricadewb/people.json")).ok());
        assert!(people.contains(&format!("\"{name}\"")), "{people}");
    }
}
