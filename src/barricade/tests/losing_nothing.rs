//! Tests that a game is never lost once a move has been made in it.

use std::fs;
use std::path::{Path, PathBuf};

use super::keeping::{after_one_turn, at_home};
use super::records::pick;
use super::*;
use crate::files::read_record;
use crate::play::{End, Ledger, Summary};

pub fn kept_files(home: &Path) -> Vec<PathBuf> {
    let entries = ["autosave", "games"].into_iter().flat_map(|folder| fs::read_dir(home.join(folder))).flatten();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "txt")).collect()
}

#[test]
fn a_game_that_is_only_looked_at_takes_no_slot_and_none_is_ever_pushed_out() {
    let home = tempfile::tempdir().unwrap();
    for _ in 0..25 {
        after_one_turn(home.path(), LANES).engine.finish().unwrap();
    }
    let mut driver = start(at_home(home.path()));
    pick(&mut driver, 'o', Path::new("tests/data/records/barricade-1.txt"));
    driver.run("key ctrl+z; key ctrl+y");
    assert_eq!(kept_files(home.path()).len(), 25);
}

#[test]
fn a_resumed_game_keeps_its_slot_and_leaves_it_when_it_is_over() {
    let home = tempfile::tempdir().unwrap();
    after_one_turn(home.path(), LANES).engine.finish().unwrap();
    let mut driver = start(at_home(home.path()));
    driver.run("click gadget Resume; wait 10; click field f3 right");
    assert_eq!(kept_files(home.path()), [home.path().join("autosave/barricade-01.txt")]);
    driver.run("click gadget Confirm");
    play_out(&mut driver);
    driver.run("key ctrl+z; key ctrl+y");
    let [finished] = &kept_files(home.path())[..] else { panic!("{:?}", kept_files(home.path())) };
    assert!(finished.starts_with(home.path().join("games")));
}

#[test]
fn a_truncated_autosave_is_told_of_once_and_its_good_part_resumed() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = after_one_turn(home.path(), LANES);
    driver.run("wait 10; click field f3 right");
    driver.engine.finish().unwrap();
    let path = home.path().join("autosave/barricade-01.txt");
    let whole = fs::read_to_string(&path).unwrap();
    let cut = &whole[..whole.find("f3").unwrap()];
    fs::write(&path, cut).unwrap();
    let mut driver = start(at_home(home.path()));
    assert_asks(&driver.status(), "first 1 turns are good");
    assert_eq!(driver.run("click gadget Resume")["turn"], 1);
    assert_eq!(fs::read_to_string(path.with_extension("damaged-1")).unwrap(), cut);
    assert!(start(at_home(home.path())).status()["request"].is_null());
}

#[test]
fn saving_over_the_file_that_is_being_recorded_does_not_stop_the_recording() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    let startup = Startup { record: Some(path.clone()), ..Startup::default() };
    let mut driver = open(game(LANES, 1, [HUMAN, HUMAN]), startup);
    driver.run("click field f1 right");
    pick(&mut driver, 's', &path);
    assert!(driver.run("key ctrl+z; wait 2")["request"].is_null());
    driver.engine.finish().unwrap();
    assert!(fs::read_to_string(&path).unwrap().ends_with("end after 0 turns: unfinished\n"));
}

#[test]
fn an_opened_game_that_undo_cuts_back_in_its_record_file_is_kept_whole_elsewhere() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("game");
    fs::copy("tests/data/records/barricade-1.txt", &path).unwrap();
    let whole = read_record::<Barricade>(&path).unwrap().game;
    let mut driver = open(whole.clone(), Startup { record: Some(path.clone()), ..at_home(home.path()) });
    driver.run("key ctrl+z");
    assert!(read_record::<Barricade>(&path).unwrap().game.outcome().is_none());
    let [kept] = &kept_files(home.path())[..] else { panic!("{:?}", kept_files(home.path())) };
    assert!(are_same(&read_record(kept).unwrap().game, &whole));
}

#[test]
fn save_refuses_the_autosave_of_a_running_game() {
    let home = tempfile::tempdir().unwrap();
    let (_first, mut second) = (after_one_turn(home.path(), LANES), after_one_turn(home.path(), LANES));
    assert_asks(&pick(&mut second, 's', &home.path().join("autosave/barricade-01.txt")), "a running game");
}

fn results(home: &Path) -> Vec<Summary> {
    Ledger::read::<Barricade>(home).entries.into_iter().map(|entry| entry.summary.unwrap()).collect()
}

fn opened(home: &Path, file: &Path) -> Driver {
    let mut driver = start(at_home(home));
    pick(&mut driver, 'o', file);
    driver.run("wait 10");
    driver
}

/// Plays one move for each of two humans, and saves after the first. Returns the path of the saved file.
fn saved_after_one_of_two_turns(home: &Path) -> PathBuf {
    let (mut driver, file) = (open(game(LANES, 1, [HUMAN, HUMAN]), at_home(home)), home.join("saved"));
    driver.run("click field f1 right; wait 50");
    pick(&mut driver, 's', &file);
    driver.run("click field f3 right");
    file
}

#[test]
fn a_saved_game_that_is_finished_several_times_keeps_its_first_result_and_leaves_nothing_to_resume() {
    let home = tempfile::tempdir().unwrap();
    let file = saved_after_one_of_two_turns(home.path());
    assert_eq!(opened(home.path(), &file).run("key ctrl+w; key return")["winner"], 1);
    assert_eq!(opened(home.path(), &file).run("click field f3 right; wait 50; key ctrl+w; key return")["winner"], 2);
    assert_eq!(results(home.path()).iter().map(|game| game.end).collect::<Vec<_>>(), [End::Won(0)]);
    assert_eq!(start(at_home(home.path())).run("click gadget Resume")["screen"], "requester");
}

#[test]
fn an_earlier_save_opens_where_it_was_saved_and_redo_leads_to_the_latest_turn() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = opened(home.path(), &saved_after_one_of_two_turns(home.path()));
    let status = driver.status();
    assert_eq!((&status["turn"], &status["bar"]), (&1.into(), &"Older save: Redo goes to turn 3".into()));
    assert_eq!(driver.run("key ctrl+y")["turn"], 2);
}

#[test]
fn playing_on_from_an_earlier_save_is_an_undo_and_the_later_turns_are_archived() {
    let home = tempfile::tempdir().unwrap();
    opened(home.path(), &saved_after_one_of_two_turns(home.path())).run("key ctrl+w; key return");
    let mut turns: Vec<_> =
        kept_files(home.path()).iter().map(|path| read_record::<Barricade>(path).unwrap().game.turns().len()).collect();
    turns.sort();
    assert_eq!(turns, [1, 2]);
    assert!(matches!(&results(home.path())[..], [game] if !game.is_rated()));
}

#[test]
fn the_second_of_two_copies_that_press_resume_is_told_that_the_game_is_in_use() {
    let home = tempfile::tempdir().unwrap();
    after_one_turn(home.path(), LANES).engine.finish().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| start(at_home(home.path())));
    assert_eq!(first.run("click gadget Resume")["screen"], "game");
    assert_asks(&second.run("click gadget Resume"), "in use");
    first.engine.finish().unwrap();
    assert_eq!(second.run("key return; click gadget Resume")["turn"], 1);
}

#[test]
fn a_game_whose_seed_the_user_chose_in_a_window_is_not_rated() {
    for is_seed_known in [false, true] {
        let home = tempfile::tempdir().unwrap();
        start(Startup { is_seed_known, ..at_home(home.path()) })
            .run("click gadget Play; wait 20; key ctrl+w; key return");
        assert_eq!(results(home.path())[0].is_rated(), !is_seed_known);
    }
}

fn are_same(one: &Game<Barricade>, other: &Game<Barricade>) -> bool {
    one.continues(other) && other.continues(one)
}
