//! Tests that chat in a network game is recorded, or else that its sender is told that it was not.

use super::machines::{after_first_move, play_out, settle};

#[test]
fn talk_is_shown_and_recorded() {
    let mut machines = after_first_move();
    machines[1].driver.run("click gadget Talk; type Grüß dich; key return");
    settle(&mut machines, |_, status| status["bar"] == "Anna: Grüß dich");
    play_out(&mut machines, 1);
    assert!(machines[0].finished_records()[0].contains("\nseat 2 says: Grüß dich\n2. seat 2"));
}

#[test]
fn talk_outlasts_an_undo() {
    let mut machines = after_first_move();
    machines[1].driver.run("click gadget Talk; type Oops; key return");
    settle(&mut machines, |_, status| status["bar"] == "Anna: Oops");
    machines[0].driver.run("key ctrl+z");
    settle(&mut machines, |nth, status| nth == 0 || status["windows"][1] == "vote");
    machines[1].driver.run("click gadget Allow");
    play_out(&mut machines, 1);
    assert!(machines[0].finished_records()[0].contains("\nseat 2 says: Oops\n1. seat 1"));
}

#[test]
fn the_sender_is_told_of_talk_after_the_end_and_of_an_eleventh_line() {
    let mut machines = after_first_move();
    machines[0].driver.run("key ctrl+w; key return");
    machines[1].driver.run("key return");
    settle(&mut machines, |_, status| status["over"] == true);
    machines[1].driver.run("key ctrl+l; type Thanks; key return");
    settle(&mut machines, |nth, status| status["bar"] == ["Anna: Thanks", "Sent, but not kept in the record"][nth]);
    machines[1].driver.run(&["key ctrl+l; type More; key return"; 11].join("; "));
    settle(&mut machines, |nth, status| nth == 0 || status["bar"] == "Not sent: wait a few seconds");
}
