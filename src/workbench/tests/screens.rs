//! Tests of dragging and swapping screens and of starting and closing programs, including with random input.

use super::*;
use crate::engine::{Display, Input, Request, WORKBENCH};
use crate::game::Random;
use crate::intuition::{Button, Event};
use crate::play::monkey;

#[test]
fn a_screen_slides_down_live_with_three_rows_of_ground_above_it() {
    let mut driver = start(None, &[]);
    assert_eq!(driver.engine.frame().width(), 320);
    driver.run("move 150 4; press left; move 100 104");
    assert_eq!((driver.engine.frame().width(), colour(&mut driver, 250, 100)), (640, 0));
    assert_eq!([96, 97, 99].map(|y| colour(&mut driver, 0, y)), [0xFF_FFFF, 0xAA_AAAA, 0xAA_AAAA]);
    assert_eq!(
        driver.run("move 100 255; release left; move 100 250; press left; move 100 0; release left; click gadget Play")
            ["screen"],
        "game"
    );
}

#[test]
fn both_screens_take_the_mouse_while_one_is_pulled_down() {
    let mut driver = start(None, &[]);
    drag(&mut driver, Point::new(150, 4), Point::new(0, 100));
    assert_eq!(names(&driver.run("click icon Strateq"), "selected"), ["Strateq"]);
    assert_eq!(driver.run("click gadget Player 1; key p")["names"][0], "Dodo");
}

#[test]
fn a_click_on_the_bar_still_opens_the_menus() {
    assert_eq!(
        start(None, &[]).run("move 20 4; press left; move 21 5; release left; click 20 25")["windows"][1],
        "files"
    );
}

#[test]
fn the_depth_gadget_and_the_menu_item_swap_the_screens() {
    for swap in ["click gadget screen-depth", "key ctrl+m"] {
        let mut driver = start(None, &[]);
        assert_eq!([driver.run(swap)["screen"].take(), driver.run(swap)["screen"].take()], ["workbench", "requester"]);
    }
}

#[test]
fn both_games_go_on_at_once_and_an_icon_brings_its_game_back() {
    let mut driver = start(None, &[]);
    driver.run("key 1; key p; key shift+space; key ctrl+m; open icon Strateq; key 1; key p; key shift+space; key ctrl+m; wait 500");
    for (game, first) in [("BarricadeWB", "Dodo"), ("Strateq", "Recruit")] {
        let status = driver.run(&format!("open icon {game}"));
        assert!(status["names"][0] == first && status["turn"].as_u64() > Some(3), "{status}");
        driver.run("key ctrl+m");
    }
}

#[test]
fn a_game_from_an_icon_closes_back_to_the_workbench_and_has_lost_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = at_workbench(Some(home.path()));
    let closed =
        driver.run("open icon Strateq; key 1; key p; key space; key space; click gadget close; click gadget close");
    assert_eq!(closed["screen"], "workbench");
    assert_eq!(driver.run("open icon Strateq; click gadget Resume")["turn"], 2);
}

#[test]
fn the_first_game_still_quits_by_its_close_gadget_and_quit_ends_everything() {
    let press = |driver: &mut Driver, gadget| {
        let at = driver.engine.locate(Spot::Gadget(gadget)).unwrap();
        for event in [Event::Move(at), Event::Press(Button::Left, Default::default()), Event::Release(Button::Left)] {
            driver.engine.feed(Input::Event(event));
        }
        driver.engine.output().requests
    };
    assert_eq!(press(&mut start(None, &[]), "close"), [Request::Quit]);
    let mut driver = at_workbench(None);
    assert_eq!((press(&mut driver, "close"), press(&mut driver, "Quit")), (vec![], vec![Request::Quit]));
}

#[test]
fn the_editors_icon_opens_the_editor_and_keeps_the_game_for_resume() {
    let mut driver = start(None, &[]);
    assert_eq!(driver.run("key 1; key p; key space; key ctrl+m; open icon Board editor")["screen"], "editor");
    assert_eq!(driver.run("click gadget Done")["screen"], "workbench");
    assert_eq!(driver.run("open icon BarricadeWB; click gadget Resume")["turn"], 1);
}

#[test]
fn mute_is_one_setting_for_all_screens() {
    let mut driver = at_workbench(None);
    driver.run("open icon Strateq; key ctrl+u; key ctrl+m; open icon BarricadeWB; key ctrl+u");
    assert!(!driver.engine.prefs().sound.muted);
}

#[test]
fn two_selected_games_both_start_while_the_disk_works_in_the_background() {
    let workbench = Workbench::new(&APPLICATIONS, Surroundings { home: None, is_scripted: true }, &[]).unwrap();
    let mut driver = Driver { engine: Engine::new(workbench, Timing::Background) };
    let start = place_of(&mut driver, "BarricadeWB") - Point::new(40, 0);
    drag(&mut driver, start, Point::new(40, 43));
    assert_eq!(names(&driver.status(), "selected"), ["BarricadeWB", "Strateq"]);
    driver.run_patiently("key return");
    for (name, has_armies) in [("BarricadeWB", false), ("Strateq", true)] {
        driver.engine.show(WORKBENCH);
        driver.engine.show(name);
        assert_eq!(driver.status()["screen"], "requester");
        assert_eq!(driver.engine.locate(Spot::Gadget("Army")).is_some(), has_armies);
    }
}

#[test]
fn losing_the_focus_closes_a_held_menu_without_a_pick_and_frees_the_mouse() {
    let mut driver = start(None, &[]);
    driver.run("move 10 4; press right; move 10 14");
    driver.engine.feed(Input::Event(Event::FocusLost));
    assert_eq!(names(&driver.status(), "windows"), ["requester"]);
    assert_eq!(driver.run("click gadget Play")["screen"], "game");
}

#[test]
fn a_dropped_file_opens_as_by_a_double_click() {
    let mut driver = start(None, &[]);
    driver.engine.open_file(sample("disks/ofs-dd.adz"));
    assert!(names(&driver.run("wait 1"), "icons").contains(&"ReadMe"));
    driver.engine.open_file(sample("records/barricade-1.txt"));
    assert_eq!(driver.run("wait 1")["screen"], "game");
}

#[test]
fn a_change_of_setup_or_of_scale_is_stored_without_a_clean_exit() {
    let home = tempfile::tempdir().unwrap();
    let stored =
        || std::fs::read_to_string(home.path().join("barricade-preferences.json")).unwrap().parse::<Value>().unwrap();
    let mut driver = start(Some(home.path()), &[]);
    driver.run("click gadget Player 1");
    assert_eq!(stored()["setup"]["players"][0], "1");
    for scale in [Some(5), None] {
        driver.engine.feed(Input::Display(Display { scale, ..Display::default() }));
        driver.run("wait 1");
        assert_eq!(stored()["scale"], 5);
    }
}

fn let_monkeys_loose(seeds: std::ops::RangeInclusive<u64>, gestures: usize) {
    const ICONS: [&str; 11] = [
        "Evening",
        "Games",
        "BarricadeWB",
        "BOARDS",
        "ReadMe",
        "Prefs",
        "Palette",
        "Look",
        "Saved games",
        "Strateq",
        "Board editor",
    ];
    let mut windows = std::collections::BTreeSet::new();
    for seed in seeds {
        let home = tempfile::tempdir().unwrap();
        let mut driver = start_with(monkey::timing(seed), Some(home.path()), &[sample("disks/ofs-dd.adz")]);
        let mut dice = Random::new(seed);
        driver.run_patiently("click gadget screen-depth");
        for _ in 0..gestures {
            let (status, icon) = (driver.status(), ICONS[dice.below(ICONS.len())]);
            windows.extend(names(&status, "windows").into_iter().map(String::from));
            match dice.below(12) {
                0..=2 if driver.engine.locate(Spot::Icon(icon)).is_some() => {
                    drop(driver.run_patiently(&format!("open icon {icon}")));
                }
                3 => drop(driver.run_patiently("key ctrl+m")),
                _ => monkey::act(&mut driver, &mut dice, home.path()),
            }
        }
        driver.engine.finish().unwrap();
    }
    println!("The monkeys saw {windows:?}.");
    assert!(
        ["drawer", "prefs", "text", "editor", "game"].iter().all(|window| windows.contains(*window)),
        "{windows:?}"
    );
}

#[test]
fn monkeys_break_nothing() {
    let_monkeys_loose(1..=6, 600);
}

#[test]
#[ignore = "takes minutes"]
fn a_great_many_monkeys_break_nothing() {
    let_monkeys_loose(101..=200, 4000);
}
