//! Keyboard layouts, and a check of the shortcuts that must work with each. Keys are sent as physical key codes.

use std::fs;
use std::thread::sleep;

use serde_json::{Value, json};

use crate::desktop::{Desktop, GUARD, Process, eventually};

/// A keyboard layout, with the positions of its letters and its Ctrl key.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The arguments that select the layout in `setxkbmap`.
    pub name: &'static str,
    /// The Latin letters on the three rows of keys.
    rows: [&'static str; 3],
    ctrl: usize,
}

const US: Layout = Layout { name: "us", rows: ["qwertyuiop", "asdfghjkl", "zxcvbnm"], ctrl: 37 };
const DE: Layout = Layout { name: "de", rows: ["qwertzuiop", "asdfghjkl", "yxcvbnm"], ..US };

pub const LAYOUTS: [Layout; 10] = [
    US,
    DE,
    Layout { name: "fr", rows: ["azertyuiop", "qsdfghjklm", "wxcvbn"], ..US },
    Layout { name: "pl", ..US },
    Layout { name: "cz", ..DE },
    Layout { name: "gr", ..US },
    Layout { name: "ru", ..US },
    Layout { name: "ru,us", ..US },
    Layout { name: "us,ru", ..US },
    Layout { name: "us -option ctrl:nocaps", ctrl: 66, ..US },
];

const SHIFT: usize = 50;

/// The flags for the program passed to [`Layout::try_shortcuts`]. Its data folder must also be the desktop's home.
pub const FLAGS: &str = "--seed 1 --record game --scale 2";

impl Layout {
    pub fn put_on(self, desktop: &Desktop) {
        desktop.tool(&format!("setxkbmap {}", self.name)).unwrap();
        desktop.write_board(&["1              *", "", "2              *"]);
    }

    fn code(self, key: char) -> usize {
        let rows = ["1234567890"].into_iter().chain(self.rows).zip([10, 24, 38, 52]);
        rows.into_iter().find_map(|(row, first)| Some(first + row.find(key)?)).unwrap()
    }

    /// Presses the space-separated `keys`. Each is an xdotool key name, or a letter or digit with an optional prefix:
    /// `^` for Ctrl or `+` for Shift.
    fn press(self, desktop: &Desktop, keys: &str) {
        let with = |held, key| format!("keydown {held} key {} keyup {held}", self.code(key));
        let commands = keys.split(' ').map(|word| match word.chars().collect::<Vec<_>>()[..] {
            [key] => format!("key {}", self.code(key)),
            ['^', key] => with(self.ctrl, key),
            ['+', key] => with(SHIFT, key),
            _ => format!("key {word}"),
        });
        desktop.xdotool(&commands.collect::<Vec<_>>().join(" "));
    }

    /// Checks digit and letter shortcuts, alone and with Shift or Ctrl, including every letter that a layout moves.
    pub fn try_shortcuts(self, desktop: &Desktop, mut game: Process) {
        let read = |file| fs::read_to_string(desktop.path(file)).unwrap_or_default();
        let check = |keys: &str, effect: &str| {
            self.press(desktop, keys);
            eventually(&format!("`{effect}` after {keys} with {}", self.name), || {
                read("game").contains(effect).then_some(())
            });
        };
        // Ctrl+A opens About and Return closes it. If About stayed open, it would swallow the later keys; if it did not
        // open, Return would press Play too soon.
        check("^a Return 1 +1 +2 r s f o ^4 ^k p", "rules first-wins\npawns 3,2,0,0");
        sleep(GUARD);
        check("Tab Return Return", "end after 1 ");
        for (keys, effect) in [("^z", "end after 0 "), ("^y", "end after 1 "), ("u", "end after 0 ")] {
            check(keys, effect);
        }
        check("m ^w r", "seat 1 resigned");
        sleep(GUARD);
        self.press(desktop, "a ^q");
        assert!(eventually(self.name, || game.0.try_wait().unwrap()).success());
        let kept: Value = read("barricade-preferences.json").parse().unwrap();
        assert_eq!(
            json!([kept["speed"], kept["coordinates"], kept["move_list"], kept["setup"]["players"][1]]),
            json!(["turbo", true, true, "6"]),
            "{}",
            self.name
        );
    }
}
