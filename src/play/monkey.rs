//! Monkey testing: feeds random clicks, drags, menu picks and keys through the real event loop.

use std::collections::BTreeSet;
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use serde_json::Value;

use super::Startup;
use crate::engine::{Engine, Input, Program, Timing};
use crate::files::read_record;
use crate::game::{Playable, Random};
use crate::graphics::Point;
use crate::intuition::{Button, Event, Key, Qualifiers, Spot};
use crate::platform::driver::Driver;

/// A lower bound on the average number of events in a gesture.
const EVENTS_A_GESTURE: usize = 2;

/// Runs one monkey for each seed, with roughly `events` events or more. Then checks that the lobby can still be
/// reached, and that every game left on disk replays.
pub fn run<R: Playable, P: Program>(program: fn(Startup<R>) -> P, seeds: RangeInclusive<u64>, events: usize) {
    let (mut screens, mut turns) = (BTreeSet::new(), 0);
    for seed in seeds {
        let home = tempfile::tempdir().unwrap();
        let record = home.path().join("record");
        let startup =
            Startup { home: Some(home.path().into()), record: Some(record.clone()), seed, ..Startup::default() };
        let mut driver = Driver { engine: Engine::new(program(startup), timing(seed)) };
        driver.await_disk();
        let mut dice = Random::new(seed);
        for _ in 0..events / EVENTS_A_GESTURE {
            screens.extend(windows(&driver.status()));
            act(&mut driver, &mut dice, home.path());
        }
        find_the_way_out(&mut driver);
        // The monkey may have saved something else over the record, which stops the recording.
        let is_recorded = driver.engine.finish().is_ok() && record.exists();
        let kept =
            ["autosave", "games"].into_iter().flat_map(|folder| fs::read_dir(home.path().join(folder))).flatten();
        let kept =
            kept.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "txt"));
        for path in kept.chain(is_recorded.then_some(record)) {
            turns += read_record::<R>(&path).unwrap_or_else(|why| panic!("seed {seed}: {why:?}")).game.turns().len();
        }
    }
    println!("The monkeys saw {screens:?}, and {turns} turns replayed.");
    assert!(screens.contains("game") && turns > 0, "the monkeys never got to play");
}

/// Returns the job timing for a seed. Even seeds run jobs in the background, as the program does in a window.
pub fn timing(seed: u64) -> Timing {
    if seed.is_multiple_of(2) { Timing::Background } else { Timing::Inline }
}

/// Returns the names of the open windows, and `lesson` if a lesson is running.
pub fn windows(status: &Value) -> Vec<String> {
    let names = status["windows"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    names.chain(status["lesson"].is_array().then_some("lesson")).map(String::from).collect()
}

/// Performs one random gesture, then runs a few frames.
pub fn act(driver: &mut Driver, dice: &mut Random, home: &Path) {
    handle_file_requester(driver, dice, home);
    for event in gesture(dice, &driver.status()) {
        leave_invitation(driver);
        driver.engine.feed(Input::Event(event));
        driver.await_disk();
        handle_file_requester(driver, dice, home);
    }
    (0..dice.below(16)).for_each(|_| driver.engine.feed(Input::Tick));
    driver.await_disk();
    driver.engine.frame();
}

/// Closes the Invitation dialog. Only Copy and Escape are used, as other gadgets could listen beyond this machine.
fn leave_invitation(driver: &mut Driver) {
    while windows(&driver.status()).last().is_some_and(|window| window == "invitation") {
        driver.run_patiently("release left; release right; key c; key esc");
    }
}

/// Browses in the file requester, then cancels or types a full path, so that the monkey writes only inside `home`.
fn handle_file_requester(driver: &mut Driver, dice: &mut Random, home: &Path) {
    const LOOKS: [&str; 5] = ["click gadget Parent", "click gadget Disks", "key down", "key pagedown", "wheel down"];
    const FILES: [&str; 6] = ["saved", "saved", "other", "record", "Boards", "autosave"];
    while driver.status()["windows"].to_string().ends_with("\"files\"]") {
        driver.run_patiently("release left; release right");
        // The screen may have been dragged down so far that the requester's lowest gadgets are hidden.
        if driver.engine.locate(Spot::Gadget("Parent")).is_none() {
            driver.run_patiently("key esc");
            continue;
        }
        driver.run_patiently(LOOKS[dice.below(LOOKS.len())]);
        match FILES.get(dice.below(FILES.len() + 2)) {
            Some(file) => driver.run_patiently(&format!(
                "click gadget File; key ctrl+x; type {}; key return",
                home.join(file).display()
            )),
            None => driver.run_patiently("key esc"),
        };
    }
}

fn gesture(dice: &mut Random, status: &Value) -> Vec<Event> {
    use Key::*;
    const KEYS: [Key; 14] =
        [Return, Escape, Tab, Backspace, Delete, Left, Right, Up, Down, Home, End, PageDown, Help, Menu];
    let mut anywhere = || Event::Move(Point::new(dice.below(340) as i32 - 10, dice.below(276) as i32 - 10));
    let (here, there) = (anywhere(), anywhere());
    let button = [Button::Left, Button::Left, Button::Right][dice.below(3)];
    let qualifiers =
        if dice.below(4) == 0 { Qualifiers::from_bits_truncate(dice.below(8) as u8) } else { Qualifiers::empty() };
    let (press, release) = (Event::Press(button, qualifiers), Event::Release(button));
    let letter = Char(char::from(b"abcdefghijklmnopqrstuvwxyz1234 $\xdf"[dice.below(33)]));
    match dice.below(if status["screen"] == "game" { 40 } else { 12 }) {
        0..=2 => vec![here, press, release],
        3 => vec![here, press, there, release],
        4 => vec![
            here,
            [press, release, Event::Leave, Event::FocusLost, Event::Wheel(1), Event::Wheel(-1)][dice.below(6)],
        ],
        // Left clicks pick several items in one visit to the menus.
        5 => {
            let x = dice.below(240) as i32;
            let mut events = vec![Event::Move(Point::new(x, 4)), Event::Press(Button::Right, Qualifiers::empty())];
            for nth in 0..=dice.below(3) {
                if nth > 0 {
                    events.extend([Event::Press(Button::Left, Qualifiers::empty()), Event::Release(Button::Left)]);
                }
                events.push(Event::Move(Point::new(x, 12 + dice.below(80) as i32)));
            }
            events.push(Event::Release(Button::Right));
            events
        }
        6 | 7 => vec![Event::Key(KEYS[dice.below(KEYS.len())], qualifiers)],
        8 | 9 => vec![Event::Key(letter, qualifiers)],
        10 => vec![Event::Key(letter, Qualifiers::AMIGA)],
        // Tab and Return make legal moves. With purely random input, no game would get far.
        _ => {
            [Tab].repeat(1 + dice.below(3)).into_iter().chain([Return]).map(|key| Event::Key(key, qualifiers)).collect()
        }
    }
}

/// Asserts that Escape, New and the close gadgets lead back to the lobby from the current state.
fn find_the_way_out(driver: &mut Driver) {
    driver.run_patiently("release left; release right");
    for _ in 0..20 {
        let status = driver.run_patiently("key esc; key ctrl+n");
        if status["windows"] == serde_json::json!(["requester"]) {
            return;
        }
        if status["request"].is_string() {
            driver.run_patiently("key return");
        } else if status["screen"] != "requester" && driver.engine.locate(Spot::Gadget("close")).is_some() {
            driver.run_patiently("click gadget close");
            // Saving may be impossible: the monkey can put a record where the editor's file belongs.
            let can_discard = driver.engine.locate(Spot::Gadget("Discard")).is_some();
            driver.run_patiently(if can_discard { "click gadget Discard" } else { "key return" });
        }
    }
    panic!("a dead end: {}", driver.status());
}
