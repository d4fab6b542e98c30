//! Tests of the Windows programs in a real window under Wine. `tools/windows test` builds them and runs these tests.

#![cfg(target_os = "linux")]

#[path = "../window/desktop.rs"]
#[expect(dead_code, reason = "it starts no Linux window")]
mod desktop;
#[path = "../window/ear.rs"]
mod ear;
#[path = "../window/layouts.rs"]
mod layouts;

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::thread::sleep;

use desktop::{BARRICADEWB, Desktop, GUARD, ONLY_SKIPS, Process, eventually};
use ear::{Ear, heard, sounding};
use layouts::{FLAGS, LAYOUTS};
use serde_json::Value;

const COMPUTERS: &str = "--player 1 --player 1 --play --scale 2 --record game";

/// A desktop that runs Wine. Dropping it stops the Wine server first, because that keeps the display open.
struct Wine(Desktop);

impl Drop for Wine {
    fn drop(&mut self) {
        self.0.tool("wineserver --kill");
        self.0.tool("wineserver --wait");
    }
}

fn exe(program: &str) -> String {
    format!("{}/{program}.exe", std::env::var("WINDOWS_PROGRAMS").expect("tools/windows names the programs' folder"))
}

impl Wine {
    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.0.command("wine");
        command.arg(exe(program)).args(arguments.split_whitespace());
        command
    }

    fn launch(&self, program: &str, arguments: &str) -> (Process, String) {
        self.open(program, self.at_home(program, arguments))
    }

    /// Returns a command that uses the desktop's home as its data folder. A Boards file written there is named
    /// explicitly, because the release's zip has one too.
    fn at_home(&self, program: &str, arguments: &str) -> Command {
        let boards = if self.0.path("Boards").exists() { "Boards" } else { "" };
        self.command(program, &format!("{boards} --home . {arguments}"))
    }

    fn open(&self, program: &str, command: Command) -> (Process, String) {
        let (game, window) = self.0.open(&format!("{program}.exe"), command);
        // The program sets its own icon once it is ready for input. Wine's default icon is smaller.
        let icon = || self.0.tool(&format!("xprop -id {window} -notype 32c _NET_WM_ICON"));
        eventually("the icon", || icon().filter(|icon| icon.contains("= 64, 64,")));
        sleep(2 * GUARD);
        (game, window)
    }

    fn await_size(&self, window: &str, size: &str) {
        eventually(size, || self.0.xdotool(&format!("getwindowgeometry {window}")).contains(size).then_some(()));
    }

    fn read(&self, file: &str) -> String {
        eventually(file, || fs::read_to_string(self.0.path(file)).ok())
    }
}

fn await_success(mut program: Process) {
    assert!(eventually("the program to end", || program.0.try_wait().unwrap()).success());
}

#[test]
#[ignore = "needs Wine"]
fn a_double_click_opens_a_window_that_fits_with_an_icon_and_alt_f4_closes_it() {
    let wine = Wine(Desktop::with_screen("1366x768"));
    for program in ["barricadewb", "strateq"] {
        let mut explorer = wine.0.command("wine");
        explorer.args(["start", "/wait", "/unix", &exe(program)]);
        let (game, window) = wine.open(program, explorer);
        wine.await_size(&window, "640x512");
        // Send the key straight to the window, so that the window manager does not take it. Ignore the result, because
        // xdotool fails if the window closes before the key is released.
        wine.0.tool(&format!("xdotool key --window {window} alt+F4"));
        await_success(game);
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_whole_game_is_played_by_mouse_and_saved_under_a_name_typed_with_altgr() {
    let wine = Wine(Desktop::new());
    wine.0.tool("setxkbmap de").unwrap();
    let (_game, window) = wine.launch("barricadewb", &format!("{} --scale 3", wine.0.write_short_game().join(" ")));
    wine.0.play_by_mouse(&window, (0, 0));
    // The key codes type AltGr+Q, which is `@`, and then `ö`.
    wine.0.xdotool("key ctrl+s sleep 1 key ctrl+x key a keydown 108 key 24 sleep 0.2 keyup 108 key 47 Return");
    assert_eq!(wine.read("a@ö"), wine.read("game"));
}

#[test]
#[ignore = "needs Wine"]
fn names_are_spelt_with_altgr_and_dead_keys() {
    for (layout, keys, name) in
        [("pl", "Zabovedot oacute zacute a", "Żóźa"), ("cz", "dead_caron C e n dead_caron e k", "Čeněk")]
    {
        let wine = Wine(Desktop::new());
        wine.0.tool(&format!("setxkbmap {layout}")).unwrap();
        let (_game, window) = wine.launch("barricadewb", "--scale 2");
        // Type slowly, because Wine takes AltGr's state from the latest key that it has seen.
        wine.0.xdotool(&format!("mousemove --window {window} 610 78 click 1 sleep 1 key --delay 200 {keys} Return"));
        assert!(wine.read("people.json").contains(name), "{}", wine.read("people.json"));
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_name_is_pasted_from_another_program() {
    let wine = Wine(Desktop::new());
    let (_game, window) = wine.launch("barricadewb", "--scale 2");
    fs::write(wine.0.path("name"), "Żółć").unwrap();
    let _owner = Process(wine.0.command("xclip").args(["-quiet", "-selection", "clipboard", "name"]).spawn().unwrap());
    wine.0.xdotool(&format!("mousemove --window {window} 610 78 click 1 sleep 3 key ctrl+v sleep 1 key Return"));
    assert!(wine.read("people.json").contains("Żółć"));
}

#[test]
#[ignore = "needs Wine"]
fn shortcuts_work_with_every_layout() {
    // Skip Greek: unlike Windows, Wine 8 gives the letters of a Greek keyboard no key codes.
    for layout in LAYOUTS.into_iter().filter(|layout| layout.name != "gr") {
        let wine = Wine(Desktop::new());
        layout.put_on(&wine.0);
        let mut command = wine.at_home("barricadewb", FLAGS);
        if layout.name.starts_with("ru") {
            command.env("LOCPATH", std::env::var("WINE_LOCALES").unwrap()).env("LC_ALL", "ru_RU.KOI8-R");
        }
        layout.try_shortcuts(&wine.0, wine.open("barricadewb", command).0);
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_hundred_instant_clicks_all_land() {
    let wine = Wine(Desktop::bare());
    wine.0.write_board(ONLY_SKIPS);
    let (_game, window) = wine.launch("barricadewb", COMPUTERS);
    wine.0.xdotool(&format!("mousemove --window {window} 300 490 click --repeat 100 --delay 1 1"));
    wine.0.await_turn("game", 100);
}

#[test]
#[ignore = "needs Wine"]
fn the_die_is_heard() {
    let wine = Wine(Desktop::new());
    wine.0.write_board(ONLY_SKIPS);
    let _ear = Ear::open(&wine.0);
    let (_game, _) = wine.launch("barricadewb", COMPUTERS);
    eventually("a sound", || {
        wine.0.xdotool("key space sleep 1");
        (sounding(&heard(&wine.0)).len() > 10_000).then_some(())
    });
}

#[test]
#[ignore = "needs Wine"]
fn fullscreen_comes_and_goes() {
    let wine = Wine(Desktop::new());
    let (_game, window) = wine.launch("strateq", "--scale 2");
    for size in ["1400x1100", "640x512"] {
        wine.0.xdotool("key ctrl+f");
        wine.await_size(&window, size);
        sleep(GUARD);
    }
}

#[test]
#[ignore = "needs Wine"]
fn at_125_per_cent_the_window_asks_not_to_be_stretched() {
    let wine = Wine(Desktop::new());
    // Without `DpiScalingVer`, Wine treats every program as DPI-aware.
    let set_display = |dpi, scaling| {
        for (name, value) in [("LogPixels", dpi), ("DpiScalingVer", scaling)] {
            let mut command = wine.0.command("wine");
            command.args([
                "reg",
                "add",
                r"HKCU\Control Panel\Desktop",
                "/f",
                "/t",
                "REG_DWORD",
                "/v",
                name,
                "/d",
                value,
            ]);
            assert!(command.output().unwrap().status.success());
        }
        wine.0.tool("wineserver --wait");
    };
    set_display("120", "1");
    let (game, window) = wine.launch("barricadewb", "--scale 2");
    let is_sharp = wine.0.tool("wine is-sharp BarricadeWB").is_some();
    let geometry = wine.0.xdotool(&format!("getwindowgeometry {window}"));
    wine.0.xdotool("key ctrl+q");
    await_success(game);
    set_display("96", "0");
    assert!(is_sharp && geometry.contains("640x512"), "{geometry}");
}

#[test]
#[ignore = "needs Wine"]
fn it_hosts_a_game_for_a_linux_guest() {
    let wine = Wine(Desktop::new());
    wine.0.write_board(&["1       *       ", "", "2       *       "]);
    let (_host, _) =
        wine.launch("barricadewb", "--player Anna=human --player guest --host 127.0.0.1:0 --play --record game");
    let ticket = eventually("the ticket", || fs::read_dir(wine.0.path("network")).ok()?.flatten().next());
    let ticket: Value = eventually("its text", || fs::read_to_string(ticket.path()).ok()?.parse().ok());
    let invitation = ticket["host"]["invitation"].as_str().unwrap_or_else(|| panic!("{ticket}"));
    let mut guest = wine.0.command(BARRICADEWB);
    let mut guest = Process(
        guest.args(["--join", invitation, "--name", "Ben", "--script", "-"]).stdin(Stdio::piped()).spawn().unwrap(),
    );
    eventually("four turns", || {
        guest.0.stdin.as_ref().unwrap().write_all(b"wait 20\nkey tab\nkey shift+return\n").unwrap();
        wine.0.xdotool("sleep 0.4 key Tab shift+Return");
        wine.0
            .status(BARRICADEWB, "game")
            .filter(|status| status["turn"].as_u64() >= Some(4) && status["names"][1] == "Ben")
    });
    drop(guest.0.stdin.take());
    await_success(guest);
}

#[test]
#[ignore = "needs Wine"]
fn a_match_with_an_outside_player_goes_as_it_does_on_linux() {
    let wine = Wine(Desktop::bare());
    for (program, linux, flags) in
        [("barricadewb", BARRICADEWB, "--games 10"), ("strateq", env!("CARGO_BIN_EXE_strateq"), "--games 4")]
    {
        let flags = format!("match --json {flags} --player 3 --player");
        let outside = format!("exec:\"Z:{}\" bot 4", exe(program).replace('/', "\\"));
        let played = wine.command(program, &flags).arg(outside).output().unwrap();
        let [windows, linux]: [Value; 2] =
            [String::from_utf8(played.stdout).unwrap(), wine.0.tool(&format!("{linux} {flags} 4")).unwrap()]
                .map(|json| json.parse().unwrap());
        assert_eq!([&windows["turns"], &windows["pairs"]], [&linux["turns"], &linux["pairs"]]);
    }
}

#[test]
#[ignore = "needs Wine"]
fn an_outside_player_ends_with_a_match_that_is_killed() {
    let wine = Wine(Desktop::bare());
    let mut command = wine.command("strateq", "match --jobs 1 --move-time 600000 --player");
    let running = Process(
        command
            .arg(format!("exec:\"Z:{}\" bot Marshal", exe("strateq").replace('/', "\\")))
            .args(["--player", "1"])
            .spawn()
            .unwrap(),
    );
    let players =
        || wine.0.command("pgrep").args(["-f", "^Z:.*strateq.exe.? bot Marshal"]).output().unwrap().status.success();
    eventually("the player", || players().then_some(()));
    drop(running);
    eventually("its end", || (!players()).then_some(()));
}
