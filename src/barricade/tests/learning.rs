//! Tests of the lesson, the end-of-game summary, and retrying a game's mistakes.

use std::fs;

use super::keeping::at_home;
use super::losing_nothing::kept_files;
use super::*;

fn lesson_text(status: &Value) -> String {
    status["lesson"].to_string()
}

#[test]
fn the_lesson_is_played_through_with_the_mouse_and_stores_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = start(at_home(home.path()));
    driver.run("click gadget Lesson");
    for (title, clicks, moral) in [
        ("Entering", "click field d6; wait 50; click field d6", "enters with any roll"),
        ("Hitting", "click field i6; wait 50; click field i6", "goes back to its start"),
        ("Stones", "click field h4; wait 50; click field k4; wait 50; click field k4", "lands exactly on a stone"),
        ("Exact rolls", "click field h2; wait 50; click field h2", "too high"),
        ("The two buttons", "click field h2 right", "Now no move waits"),
    ] {
        assert!(lesson_text(&driver.run("wait 20")).contains(title), "{title}");
        let status = driver.run(&format!("{clicks}; wait 100"));
        assert!(lesson_text(&status).contains(moral), "{status}");
        if title != "The two buttons" {
            driver.run("click gadget Next");
        }
    }
    driver.engine.finish().unwrap();
    assert!(!home.path().join("autosave").exists() && !home.path().join("games").exists());
}

#[test]
fn the_ending_tells_the_story_and_the_loser_has_a_word() {
    let end = table(SPRINT, 1, [named("Anna"), COMPUTER]).run("click field f1 right; wait 100");
    assert!(end["story"].as_str().unwrap().starts_with("Close! Dodo had only"), "{end}");
    assert_eq!(end["bar"], "Dodo: \"What a lovely walk.\"");
}

#[test]
fn try_again_refuses_the_move_of_the_game_accepts_the_better_one_and_changes_no_file() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = open(game(&["     1    *     ", "", "2         *"], 1, [HUMAN, COMPUTER]), at_home(home.path()));
    driver.run("click field a1 right; wait 150; key ctrl+w; click gadget Resign; wait 100");
    let stored = || kept_files(home.path()).into_iter().map(|path| fs::read(path).unwrap()).collect::<Vec<_>>();
    let before = stored();
    driver.run("click gadget Review; wait 5; click gadget Try again; wait 20");
    let says = |status: Value| status["says"].to_string();
    assert!(says(driver.run("click field a1 right; wait 100")).contains("That is what you played"));
    assert!(says(driver.run("click field k1 right; wait 100")).contains("Yes!"));
    assert_eq!(driver.run("click gadget Leave")["screen"], "review");
    assert_eq!((stored(), before.len()), (before.clone(), 1));
}

#[test]
fn a_hint_with_a_stone_in_hand_says_where_to_put_that_stone() {
    let mut driver = table(&["+    1    *", "", "2              *"], 1, [HUMAN, HUMAN]);
    let status = driver.run("click field a1; wait 50; click gadget Hint");
    assert_eq!(state(status.clone()).1, "stone");
    assert!(
        status["says"][1].as_str().unwrap().contains("stone") && !status["says"].to_string().contains("k1"),
        "{status}"
    );
}
