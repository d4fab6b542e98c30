//! Tests of which sounds are played, and when.

use super::keeping::at_home;
use super::*;
use crate::audio::Cue::{self, *};
use crate::engine::{Input, Loudness, Prefs};
use crate::files::Stored;

/// Runs for four seconds and returns the sound cues, with consecutive duplicates removed.
fn heard(driver: &mut Driver) -> Vec<Cue> {
    (0..200).for_each(|_| driver.engine.feed(Input::Tick));
    let mut cues: Vec<Cue> = driver.engine.output().sounds.iter().map(|sound| sound.cue).collect();
    cues.dedup();
    cues
}

/// Runs a script and returns the peak audio level of each frame.
fn listen(driver: &mut Driver, script: &str) -> Vec<u16> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sound.wav");
    driver.run(&format!("{script}; listen {}", path.display()));
    let levels: Vec<i16> = hound::WavReader::open(path).unwrap().samples().map(Result::unwrap).collect();
    levels.chunks(2 * 882).map(|frame| frame.iter().map(|level| level.unsigned_abs()).max().unwrap()).collect()
}

#[test]
fn a_move_is_heard_step_by_step_and_then_what_it_does() {
    for (rows, moves, expected) in [
        (LANES, "click field f1", &[Step][..]),
        (STONE, "click field f1; wait 60; move 25 56; press left", &[Stone]),
        (COLLISION, "click field f1; key space; wait 99; click field f1", &[Step, Hit]),
        (SPRINT, "click field f1 right", &[Step, Home, Win]),
    ] {
        let mut driver = table(rows, 1, [HUMAN, HUMAN]);
        driver.run(&format!("wait 60; {moves}"));
        assert_eq!(heard(&mut driver), expected, "{moves}");
    }
}

#[test]
fn a_person_is_called_once_their_die_has_come_to_rest() {
    let mut driver = table(LANES, 1, [COMPUTER, HUMAN]);
    driver.run("click gadget Confirm");
    assert_eq!(heard(&mut driver), [Step, Die, YourTurn]);
}

#[test]
fn losing_to_a_computer_has_a_tune_of_its_own() {
    let mut driver = table(SPRINT, 1, [COMPUTER, HUMAN]);
    driver.run("click gadget Confirm");
    assert_eq!(heard(&mut driver).last(), Some(&Loss));
}

#[test]
fn the_die_is_heard_in_the_frame_in_which_it_is_thrown_and_a_waiting_table_is_silent() {
    let mut driver = table(LANES, 1, [COMPUTER, HUMAN]);
    driver.run("wait 100");
    let levels = listen(&mut driver, "wait 20; key space; wait 200");
    assert_eq!(levels.iter().position(|&level| level > 0), Some(20));
    assert!(levels[20] > 1000 && levels[150..].iter().all(|&level| level == 0));
}

#[test]
fn mute_and_volume_are_remembered() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = open(game(LANES, 1, [COMPUTER, COMPUTER]), at_home(home.path()));
    assert!(
        listen(&mut driver, "key ctrl+j; key shift+v; key return; key ctrl+u; wait 50").iter().any(|&level| level > 0)
    );
    assert!(listen(&mut driver, "key space; wait 100").iter().all(|&level| level == 0));
    assert_eq!(Prefs::load(&Prefs::path(home.path())).unwrap().sound, Loudness { muted: true, volume: 6 });
}
