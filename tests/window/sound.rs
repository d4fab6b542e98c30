//! Tests of sound output through a real PulseAudio server.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use crate::desktop::{BARRICADEWB, Desktop, eventually};
use crate::ear::{Ear, heard, levels, sounding};
use crate::{COMPUTERS, ONLY_SKIPS};

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and PulseAudio"]
fn the_speaker_plays_what_listen_saves_and_nothing_when_muted() {
    let desktop = Desktop::new();
    desktop.write_board(ONLY_SKIPS);
    fs::write(desktop.path("script"), "wait 100\nlisten before.wav\nkey space\nwait 100\nlisten die.wav").unwrap();
    desktop.tool(&format!("{BARRICADEWB} Boards {} --script script", COMPUTERS.join(" "))).unwrap();
    let die = sounding(&levels(&fs::read(desktop.path("die.wav")).unwrap()[44..]));
    assert!(die.len() > 10_000);

    let _ear = Ear::open(&desktop);
    let (_game, _) = desktop.launch(BARRICADEWB, &[&COMPUTERS[..], &["--record", "game"]].concat());
    sleep(Duration::from_secs(1));
    let before = heard(&desktop).len();
    desktop.xdotool("key space");
    eventually("the die", || (sounding(&heard(&desktop)[before..]) == die).then_some(()));

    desktop.xdotool("key ctrl+u space");
    desktop.await_turn("game", 2);
    sleep(Duration::from_secs(1));
    assert_eq!(sounding(&heard(&desktop)[before..]).len(), die.len());
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and PulseAudio"]
fn the_game_goes_on_without_a_server_and_is_heard_whenever_there_is_one() {
    let desktop = Desktop::new();
    desktop.write_board(ONLY_SKIPS);
    let (_game, _) = desktop.launch(BARRICADEWB, &[&COMPUTERS[..], &["--record", "game"]].concat());
    desktop.xdotool("key space");
    desktop.await_turn("game", 1);
    for _ in 0..2 {
        let _ear = Ear::open(&desktop);
        eventually("a sound", || {
            desktop.xdotool("key space sleep 0.3");
            heard(&desktop).into_iter().find(|&level| level != 0)
        });
    }
}
