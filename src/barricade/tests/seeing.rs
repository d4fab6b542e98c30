//! Tests of following a game: reports of hits and blocks, the move list, dragging, and throwing the die by hand.

use super::*;

#[test]
fn a_turn_begins_with_the_news_of_a_hit() {
    let mut driver = table(COLLISION, 1, [named("Anna"), named("Ben")]);
    let status = driver.run("click field f1 right; wait 60; click field f1; wait 60");
    assert_eq!(status["says"][0], "Ben hit you on f1.");
    assert!(status["says"][1].as_str().unwrap().starts_with("Anna rolls 1"));
}

#[test]
fn a_stone_is_news_only_to_those_whom_it_blocks() {
    let news = |field| {
        let script = format!("click field f1; click field {field} right; wait 60");
        table(STONE, 1, [HUMAN, HUMAN]).run(&script)["says"][0].take()
    };
    assert_eq!([news("k3"), news("k1")], ["Red blocked you on k3.", "Green rolls 5: click a ringed field."]);
}

#[test]
fn a_pawn_is_dragged_to_its_field_and_stays_in_hand_if_it_is_dropped_elsewhere() {
    let drag = |x| table(LANES, 1, [HUMAN, HUMAN]).run(&format!("move 12 30; press left; move {x} 30; release left"));
    assert_eq!(state(drag(77)), (0, "confirm", true));
    assert_eq!(drag(64)["says"][0], "Red rolls 5: where does it go?");
}

#[test]
fn people_can_throw_the_die_themselves_and_it_shows_what_it_would_have() {
    let mut driver = table(LANES, 1, [HUMAN, HUMAN]);
    let waiting = driver.run("key ctrl+j; click gadget Throw; key return; click field f1 right; wait 500");
    assert_eq!(
        (&waiting["waiting_for"], &waiting["says"][0]),
        (&"throw".into(), &"Green: click to throw the die.".into())
    );
    assert_eq!(state(driver.run("click field f3; wait 60")), (1, "move", false));
    assert_eq!(driver.run("click field f3")["turn"], 2);
}

#[test]
fn a_click_in_the_move_list_shows_that_turn_in_the_viewer() {
    let mut driver = table(LANES, 1, [COMPUTER, COMPUTER]);
    driver.run(&format!("{}key m", "key space; ".repeat(3)));
    let viewed = driver.run("click 250 88");
    assert_eq!((&viewed["screen"], &viewed["turn"]), (&"replay".into(), &1.into()));
    assert_eq!(driver.run("key escape")["turn"], 3);
}
