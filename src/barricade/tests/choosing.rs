//! Tests of entering a move, and of playing whole games.

use super::*;

/// A board on which both of Red's start fields reach f1 with a five.
const SHARED: &[&str] = &["1         1", "#####*2"];

#[test]
fn a_shared_field_asks_which_pawn() {
    let mut driver = table(SHARED, 2, [HUMAN, HUMAN]);
    assert_eq!(state(driver.run("click field f1")).1, "pawn");
    assert_eq!(driver.run("click field k1; wait 50")["says"][0], "Red rolls 5 and goes k1 to f1.");
}

#[test]
fn clicking_a_chosen_pawn_again_lets_go() {
    let mut driver = table(SHARED, 2, [HUMAN, HUMAN]);
    assert_eq!(state(driver.run("click field a1; click field a1; click field f1")).1, "pawn");
}

#[test]
fn a_wrong_click_changes_nothing_and_says_why() {
    let mut driver = table(&["1 +     *", " ", "    ", "", "2  *"], 1, [HUMAN, HUMAN]);
    for (field, why) in [
        ("p16", "p16 is a wall."),
        ("f1", "A stone bars the way to f1."),
        ("b1", "No pawn of yours reaches b1 with a 5."),
        ("a5", "No move may end on a start field."),
    ] {
        let status = driver.run(&format!("click field {field} right"));
        assert_eq!(status["says"][1], why);
        assert_eq!(state(status), (0, "move", true));
    }
}

#[test]
fn a_stone_goes_only_on_an_empty_field() {
    let mut driver = table(STONE, 1, [HUMAN, HUMAN]);
    assert_eq!(state(driver.run("click field f1; click field o1; click field f1; click field a3")).1, "stone");
    assert_eq!(driver.run("click field c3")["says"][0], "Red moves the stone on f1 to c3.");
}

#[test]
fn escape_or_the_gadget_takes_back_what_is_not_confirmed() {
    let mut driver = table(STONE, 1, [HUMAN, HUMAN]);
    assert_eq!(state(driver.run("click field f1; key esc")), (0, "move", true));
    assert_eq!(state(driver.run("click field f1; click field c3; click gadget Undo")), (0, "move", true));
}

#[test]
fn a_skip_says_who_cannot_move() {
    assert_eq!(table(&["1  *2"], 1, [HUMAN, HUMAN]).status()["says"][0], "Red rolls 5 and cannot move.");
}

#[test]
fn a_hint_names_the_winning_move_and_asked_again_the_next_best() {
    let mut driver = table(&["     1    *2"], 1, [HUMAN, HUMAN]);
    let [best, second, again] = [(); 3].map(|()| driver.run("click gadget Hint")["says"].take());
    assert_eq!(best, serde_json::json!(["Best: wins the game.", "Hint: f1 to k1."]));
    assert!(second[0].as_str().unwrap().starts_with("2nd best: ") && second[1] == "Hint: f1 to a1.", "{second}");
    assert_eq!(again, best);
}

#[test]
fn the_default_game_is_played_to_its_end_with_the_mouse_and_can_be_played_again() {
    let mut driver = start(Startup::default());
    driver.run("click gadget Play");
    let end = play_out(&mut driver);
    assert!(end["winner"].is_u64() && end["says"][0].as_str().unwrap().contains("wins"), "{end}");
    let again = driver.run("click gadget Again");
    assert_eq!((&again["turn"], &again["over"]), (&0.into(), &false.into()));
}

#[test]
fn the_keyboard_alone_sets_up_and_plays_a_whole_game() {
    let mut driver = start(Startup::default());
    driver.run("key shift+r; key shift+g; key 2; key down; key s; key f; key return; key return");
    for round in 0..20_000 {
        if driver.run(&format!("wait 10; {}key return", "key tab; ".repeat(1 + round % 3)))["winner"].is_u64() {
            return assert_eq!(driver.run("key n")["screen"], "requester");
        }
    }
    panic!("the game does not end");
}

#[test]
fn every_board_and_screen_is_drawn_in_32_colours_of_12_bits() {
    let mut driver = start(Startup::default());
    let mut colours = std::collections::BTreeSet::new();
    for _ in boards::built_in().boards() {
        for step in ["key down", "key p; wait 10", "key ctrl+n"] {
            driver.run(step);
            colours.extend(driver.engine.frame().pixels().iter().copied());
        }
    }
    assert!((12..=32).contains(&colours.len()));
    assert!(colours.iter().all(|colour| colour & 0x0F0F0F == colour >> 4 & 0x0F0F0F));
}

#[test]
fn the_about_and_help_texts_fit_as_they_are_written() {
    let mut driver = start(Startup::default());
    assert_asks(&driver.run("key ctrl+a"), "Michal Szafranski");
    driver.run("key esc");
    for step in ["key ctrl+a", "key esc; key f1", "key return", "key return"] {
        let status = driver.run(step);
        let text = status["request"].as_str().unwrap();
        assert!(text.lines().count() <= 23 && text.lines().all(|line| line.chars().count() <= 31), "{text}");
    }
}

#[test]
fn return_takes_the_hint_stone_and_all() {
    let mut driver = table(STONE, 1, [HUMAN, HUMAN]);
    assert_eq!(state(driver.run("key return")), (0, "move", true));
    assert_eq!(state(driver.run("key h; key return")), (0, "confirm", true));
}
