//! Random clicks, drags, menus and keys through the real loop, for tests.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde_json::Value;

use super::driver::Driver;
use crate::engine::{Lobby, Options};
use crate::files::read_record;
use crate::game::{Dice, Game};
use crate::graphics::Point;
use crate::intuition::{Button, Event, Key, Qualifiers};

/// Lets a monkey loose for each seed, with this many events. Afterwards every game that it left on disk must replay,
/// and the requester must still be within reach.
pub fn run<L: Lobby>(lobby: fn(Option<PathBuf>) -> L, seeds: RangeInclusive<u64>, events: usize) {
    let (mut screens, mut turns) = (BTreeSet::new(), 0);
    for seed in seeds {
        let home = tempfile::tempdir().unwrap();
        let record = home.path().join("record");
        let options =
            Options { home: Some(home.path().into()), record: Some(record.clone()), seed, ..Options::default() };
        let mut driver = Driver::new(lobby(options.home.clone()), options);
        let (mut dice, mut sent) = (Dice::new(seed), 0);
        while sent < events {
            let status = driver.engine.status();
            screens.insert(status["screen"].to_string());
            for event in gesture(&mut dice, &status) {
                // A file requester is left at once, so that the monkey writes nowhere but in its own home.
                let escape =
                    is_picking_file(&driver.engine.status()).then_some(Event::Key(Key::Escape, Qualifiers::empty()));
                escape.into_iter().chain([event]).for_each(|event| driver.engine.event(event));
                sent += 1;
            }
            (0..dice.below(16)).for_each(|_| driver.engine.tick());
            driver.engine.frame();
        }
        find_the_way_out(&mut driver);
        let autosaves =
            std::fs::read_dir(home.path().join("autosave")).into_iter().flatten().flatten().map(|entry| entry.path());
        driver.engine.finish().unwrap();
        for path in autosaves
            .filter(|path| path.extension().is_some_and(|end| end == "txt"))
            .chain(record.exists().then_some(record))
        {
            let game: Game<L::Rules> = read_record(&path).unwrap_or_else(|why| panic!("seed {seed}: {why:?}"));
            turns += game.turns().len();
        }
    }
    println!("The monkeys saw {screens:?}, and {turns} turns replayed.");
    assert!(screens.len() > 1 && turns > 0, "the monkeys never got to play");
}

fn is_picking_file(status: &Value) -> bool {
    status["windows"].as_array().is_some_and(|windows| windows.contains(&"files".into()))
}

fn gesture(dice: &mut Dice, status: &Value) -> Vec<Event> {
    use Key::*;
    const KEYS: [Key; 14] =
        [Return, Escape, Tab, Backspace, Delete, Left, Right, Up, Down, Home, End, PageDown, Help, Menu];
    let mut anywhere = || Event::Move(Point::new(dice.below(340) as i32 - 10, dice.below(276) as i32 - 10));
    let (here, there) = (anywhere(), anywhere());
    let button = [Button::Left, Button::Left, Button::Right][dice.below(3)];
    let qualifiers =
        if dice.below(4) == 0 { Qualifiers::from_bits_truncate(dice.below(4) as u8) } else { Qualifiers::empty() };
    let (press, release) = (Event::Press(button, qualifiers), Event::Release(button));
    let letter = Char(char::from(b"abcdefghijklmnopqrstuvwxyz1234 $\xdf"[dice.below(33)]));
    match dice.below(if status["screen"] == "game" { 40 } else { 12 }) {
        0..=2 => vec![here, press, release],
        3 => vec![here, press, there, release],
        4 => vec![here, [press, release, Event::Leave, Event::Wheel(1), Event::Wheel(-1)][dice.below(5)]],
        5 => {
            let x = dice.below(240) as i32;
            let [title, item] = [4, 12 + dice.below(80) as i32].map(|y| Event::Move(Point::new(x, y)));
            vec![title, Event::Press(Button::Right, Qualifiers::empty()), item, Event::Release(Button::Right)]
        }
        6 | 7 => vec![Event::Key(KEYS[dice.below(KEYS.len())], qualifiers)],
        8 | 9 => vec![Event::Key(letter, qualifiers)],
        10 => vec![Event::Key(letter, Qualifiers::AMIGA)],
        // Left to pure chance, no game would get far.
        _ => {
            [Tab].repeat(1 + dice.below(3)).into_iter().chain([Return]).map(|key| Event::Key(key, qualifiers)).collect()
        }
    }
}

/// Escape, New and close gadgets must lead back to the requester from anywhere.
fn find_the_way_out<L: Lobby>(driver: &mut Driver<L>) {
    driver.run("release left; release right");
    for _ in 0..20 {
        let status = driver.run("key esc; key ctrl+n");
        if status["windows"] == serde_json::json!(["requester"]) {
            return;
        }
        if status["request"].is_string() {
            driver.run("key return");
        } else if status["screen"] != "requester" && driver.engine.locate_gadget("close").is_some() {
            driver.run("click gadget close; key return");
        }
    }
    panic!("a dead end: {}", driver.status());
}
