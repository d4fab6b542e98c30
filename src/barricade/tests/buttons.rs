//! Tests of what the left and right mouse buttons do in each state of a turn.

use super::*;

const CANNOT_MOVE: &[&str] = &["1  *", "", "2  *"];

/// Returns four games that await confirmation: a move and a skip, each by a human and by a computer.
fn things_shown() -> [Driver; 4] {
    let mut humans_move = table(LANES, 1, [HUMAN, HUMAN]);
    humans_move.run("click field f1");
    [
        humans_move,
        table(LANES, 1, [COMPUTER, HUMAN]),
        table(CANNOT_MOVE, 1, [HUMAN, HUMAN]),
        table(CANNOT_MOVE, 1, [COMPUTER, HUMAN]),
    ]
}

#[test]
fn what_is_shown_waits_for_ever() {
    for mut driver in things_shown() {
        assert_eq!(state(driver.run("wait 5000")), (0, "confirm", true));
    }
}

#[test]
fn left_confirms_what_is_shown() {
    for press in [LEFT, "key space", "key return"] {
        for mut driver in things_shown() {
            let (turn, _, confirm) = state(driver.run(press));
            assert_eq!((turn, confirm), (1, true));
        }
    }
}

#[test]
fn right_confirms_what_is_shown_and_turns_confirmation_off() {
    for press in [RIGHT, "key shift+space", "key shift+return"] {
        for mut driver in things_shown() {
            let (turn, _, confirm) = state(driver.run(press));
            assert_eq!((turn, confirm), (1, false));
        }
    }
}

#[test]
fn left_on_the_completing_field_shows_the_move() {
    assert_eq!(state(table(LANES, 1, [HUMAN, HUMAN]).run("click field f1")), (0, "confirm", true));
}

#[test]
fn right_on_the_completing_field_makes_the_move_and_turns_confirmation_off() {
    assert_eq!(state(table(LANES, 1, [HUMAN, HUMAN]).run("click field f1 right")), (1, "move", false));
    assert_eq!(state(table(STONE, 1, [HUMAN, HUMAN]).run("click field f1; click field b3 right")).0, 1);
}

#[test]
fn either_button_chooses_a_pawn_or_lands_on_a_stone() {
    for button in ["left", "right"] {
        let mut driver = table(STONE, 1, [HUMAN, HUMAN]);
        assert_eq!(driver.run(&format!("click field a1 {button}"))["says"][0], "Red rolls 5: where does it go?");
        assert_eq!(state(driver.run(&format!("click field f1 {button}"))), (0, "stone", true));
    }
}

#[cfg(unix)]
#[test]
fn while_a_computer_thinks_left_does_nothing_and_right_turns_confirmation_off() {
    let mut driver = in_the_background(game(LANES, 1, [outsider("sleep 60"), HUMAN]));
    assert_eq!(state(driver.run(LEFT)), (0, "nothing", true));
    assert_eq!(state(driver.run(RIGHT)), (0, "nothing", false));
    assert_eq!(state(driver.run(LEFT)), (0, "nothing", true));
}

#[test]
fn with_confirmation_off_computers_play_on_at_a_pace_that_the_menu_sets() {
    let mut driver = table(LANES, 1, [COMPUTER, COMPUTER]);
    assert_eq!(state(driver.run(&format!("wait 30; {RIGHT}; wait 50"))), (1, "nothing", false));
    assert_eq!(driver.run("wait 15")["turn"], 2);
    assert_eq!(driver.run("key ctrl+4; wait 12")["turn"], 3);
}

#[test]
fn with_confirmation_off_a_humans_move_is_made_at_once() {
    let mut driver = table(LANES, 1, [HUMAN, HUMAN]);
    assert_eq!(state(driver.run("click gadget Confirm; wait 500")), (0, "move", false));
    assert_eq!(state(driver.run("click field f1")), (1, "move", false));
}

#[test]
fn left_during_a_computers_turn_turns_confirmation_on_again() {
    let mut driver = table(LANES, 1, [COMPUTER, COMPUTER]);
    assert_eq!(state(driver.run(&format!("{RIGHT}; {LEFT}; wait 1000"))), (1, "confirm", true));
}

#[test]
fn a_double_click_cannot_choose_a_move() {
    let mut driver = table(LANES, 1, [COMPUTER, HUMAN]);
    assert_eq!(state(driver.run("click field f3; click field f3; wait 5; click field f3")), (1, "move", true));
    assert_eq!(state(driver.run("click field f3")), (1, "confirm", true));
}

#[test]
fn a_click_on_a_gadget_confirms_nothing() {
    let mut driver = table(LANES, 1, [COMPUTER, HUMAN]);
    assert_eq!(state(driver.run("click gadget Redo; click gadget Confirm right; click 150 15")), (0, "confirm", true));
}

#[test]
fn over_the_screen_bar_the_right_button_opens_the_menus() {
    let mut driver = table(LANES, 1, [COMPUTER, HUMAN]);
    assert_eq!(state(driver.run("click 200 4 right")), (0, "confirm", true));
    assert_eq!(driver.run("move 20 4; press right; move 20 16; release right")["screen"], "requester");
}
