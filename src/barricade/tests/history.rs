//! Tests of undo, redo, the replay viewer, the review, and changing a seat's player.

use super::*;

/// Plays and confirms Red's first move and Green's reply.
fn one_round(driver: &mut Driver) -> Value {
    driver.run(&format!("click field f1; {LEFT}; {LEFT}; wait 10"))
}

/// Returns a finished game in which Red moved to f1, g1 and home, and Green skipped twice.
fn finished() -> Driver {
    let mut driver = table(&["1       *", "", "2  *"], 1, [HUMAN, COMPUTER]);
    assert_eq!(play_out(&mut driver)["winner"], 1);
    driver
}

#[test]
fn undo_goes_back_across_a_computers_move_to_the_same_roll_and_redo_returns() {
    let mut driver = table(LANES, 1, [HUMAN, COMPUTER]);
    let before = driver.status();
    let after = one_round(&mut driver);
    assert_eq!(driver.run("key ctrl+z"), before);
    assert_eq!(driver.run("key ctrl+y"), after);
}

#[test]
fn undo_works_from_the_result_and_passes_over_skips() {
    let mut driver = finished();
    assert_eq!(state(driver.run("click gadget Undo")), (4, "move", true));
    assert_eq!(state(driver.run("click gadget Undo")), (2, "move", true));
    assert_eq!(driver.run("click gadget Redo")["turn"], 4);
    assert_eq!(driver.run("click gadget Redo")["winner"], 1);
}

#[test]
fn undo_with_a_stone_in_hand_puts_it_back() {
    assert_eq!(state(table(STONE, 1, [HUMAN, HUMAN]).run("click field f1; key ctrl+z")), (0, "move", true));
}

#[test]
fn another_move_ends_what_could_be_redone() {
    let mut driver = table(STONE, 1, [HUMAN, HUMAN]);
    driver.run("click field f1; click field b1 right; wait 10; click field f3; key ctrl+z; key ctrl+z");
    assert_eq!(driver.run("click field f1; click field c1; key ctrl+y")["turn"], 1);
}

#[test]
fn an_undo_withdraws_the_question_to_a_computer_that_is_thinking() {
    let mut driver = in_the_background(game(LANES, 1, [HUMAN, Entrant::level(15)]));
    driver.run("click field f1 right; key ctrl+z");
    assert_eq!(state(driver.run("wait 200")), (0, "move", false));
    driver.run("click field f1");
    crate::net::tests::until(|| driver.run("wait 1")["turn"] == 2);
}

#[test]
fn the_viewer_steps_jumps_plays_and_plays_on() {
    let mut driver = finished();
    let opened = driver.run("click gadget Replay");
    assert_eq!((&opened["screen"], &opened["turn"]), (&"replay".into(), &0.into()));
    assert_eq!(driver.run("click gadget Step; click gadget Step; click gadget Back")["turn"], 1);
    assert_eq!(driver.run("click gadget Play; wait 1000")["turn"], 5);
    assert_eq!(driver.run("click gadget Start; click gadget End; key home; key right; key right")["turn"], 2);
    assert_eq!(state(driver.run("click gadget Play on")), (2, "move", true));
}

#[test]
fn closing_the_viewer_leaves_the_game_as_it_was() {
    let mut driver = finished();
    let before = driver.status();
    assert_eq!(driver.run("key ctrl+r; key right; key esc"), before);
}

#[test]
fn the_review_leads_to_a_missed_win_and_its_charts_to_any_turn() {
    let mut driver = table(&["     1    *     ", "###############2"], 1, [HUMAN, HUMAN]);
    driver.run(&format!("click field a1; {LEFT}"));
    play_out(&mut driver);
    assert_eq!(driver.run("click gadget Review")["screen"], "review");
    assert_eq!(driver.run("click gadget Show")["screen"], "replay");
    assert_eq!(driver.run("key esc")["screen"], "review");
    let turns = driver.status()["turn"].take();
    for (chart, turn) in [("26 50", &0.into()), ("309 120", &turns)] {
        let status = driver.run(&format!("click {chart}"));
        assert_eq!((&status["screen"], &status["turn"]), (&"replay".into(), turn));
        driver.run("key esc");
    }
}

#[test]
fn a_seat_is_handed_to_a_computer_and_back() {
    let mut driver = table(LANES, 1, [HUMAN, HUMAN]);
    assert_eq!(state(driver.run("key ctrl+t; click gadget Player 1; key return")), (0, "confirm", true));
    assert_eq!(state(driver.run("key ctrl+t; key shift+1; key return")), (0, "move", true));
}

#[test]
fn a_built_in_player_takes_over_from_an_outside_player_that_fails() {
    let mut driver = table(LANES, 1, [outsider("no-such-player-anywhere"), HUMAN]);
    assert_asks(&driver.status(), "Who takes the seat?");
    assert_asks(&driver.run("click gadget Retry"), "Who takes the seat?");
    assert_eq!(state(driver.run("key return")), (0, "confirm", true));
}

#[test]
fn the_viewer_and_an_undo_picked_together_leave_no_stale_view() {
    let mut driver = finished();
    let picks = "move 90 4; press right; move 90 68; press left; release left; move 90 16; release right";
    assert_eq!(driver.run(picks)["screen"], "replay");
    assert_eq!(driver.run("click gadget End; click gadget Play on")["turn"], 5, "the viewer has no Undo");
}
