//! Tests of autosaves, `--record` and preferences.

use std::fs;
use std::path::Path;

use super::*;
use crate::barricade::ui::Remembered;
use crate::engine::{Display, Input};
use crate::play::{Ledger, Unreadable};
use crate::play::{Lineup, PreferencesFile, Recalled};

fn recall(home: &Path) -> Recalled<Remembered> {
    PreferencesFile::recall(Some(home), "barricade", Remembered::read)
}

pub fn at_home(home: &Path) -> Startup<Barricade> {
    Startup { home: Some(home.into()), ..Startup::default() }
}

pub fn after_one_turn(home: &Path, rows: &[&str]) -> Driver {
    let mut driver = open(game(rows, 1, [COMPUTER, HUMAN]), at_home(home));
    driver.run(LEFT);
    driver
}

#[test]
fn the_next_start_offers_to_resume() {
    let home = tempfile::tempdir().unwrap();
    assert_eq!(start(at_home(home.path())).run("click gadget Resume")["screen"], "requester");
    after_one_turn(home.path(), LANES).engine.finish().unwrap();
    assert_eq!(state(start(at_home(home.path())).run("click gadget Resume")), (1, "move", true));
}

#[test]
fn leaving_the_table_by_mistake_loses_nothing() {
    let mut driver = table(LANES, 1, [COMPUTER, HUMAN]);
    assert_eq!(driver.run(&format!("{LEFT}; click gadget close"))["screen"], "requester");
    assert_eq!(state(driver.run("click gadget Resume")), (1, "move", true));
}

#[test]
fn two_copies_keep_a_game_each_and_neither_resumes_the_others() {
    let home = tempfile::tempdir().unwrap();
    let _running = [after_one_turn(home.path(), LANES), after_one_turn(home.path(), STONE)];
    let saved = |slot| fs::read_to_string(home.path().join(format!("autosave/barricade-0{slot}.txt"))).unwrap();
    assert!(!saved(1).contains("stone") && saved(2).contains("stone"));
    assert_eq!(start(at_home(home.path())).run("click gadget Resume")["screen"], "requester");
}

#[test]
fn a_home_that_cannot_be_written_warns_once_and_play_goes_on() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut driver = open(game(&["123333333*"], 1, [COMPUTER, COMPUTER]), at_home(not_a_folder.path()));
    driver.run(RIGHT);
    assert_asks(&driver.run("wait 1"), "cannot be kept");
    assert!(driver.run("wait 200")["turn"].as_u64() > Some(2));
    driver.run("key return; wait 1000");
    let end = driver.run("wait 1");
    assert!(end["request"].is_null() && end["turn"].as_u64() > Some(20), "{end}");
}

#[test]
fn the_record_follows_every_turn_and_undo_but_stops_if_someone_else_writes_there() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    let last_line = || fs::read_to_string(&path).unwrap().lines().last().unwrap().to_owned();
    let mut driver = open(game(LANES, 1, [HUMAN, HUMAN]), Startup { record: Some(path.clone()), ..Startup::default() });
    driver.run("click field f1 right");
    assert_eq!(last_line(), "end after 1 turns: unfinished");
    driver.run("key ctrl+z");
    assert_eq!(last_line(), "end after 0 turns: unfinished");
    fs::write(&path, "my notes").unwrap();
    driver.run("click field f1");
    assert_eq!(last_line(), "my notes");
    assert!(driver.engine.finish().is_err());
}

#[test]
fn preferences_keep_the_setup_and_no_command_comes_from_them() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = start(at_home(home.path()));
    driver.run("key b; key down; key s; key h; key return; key shift+2; key ctrl+3");
    driver.engine.feed(Input::Display(Display { scale: Some(2), ..Display::default() }));
    driver.engine.finish().unwrap();
    let Recalled { preferences, remembered: setup, .. } = recall(home.path());
    let Remembered { board, choices, .. } = setup.unwrap();
    assert_eq!((preferences.scale, choices.pawns.0, choices.house), (Some(2), [2, 2, 1, 0], HouseRules::OWN_HITS));
    assert_eq!(board, boards::built_in().entries[1].name);
    assert_eq!(choices.lineup.entrants().0[1], Entrant::level(6));

    let path = home.path().join("barricade-preferences.json");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("\"6\"", "\"exec:some-program\"")).unwrap();
    let setup = recall(home.path()).remembered.unwrap();
    assert_eq!(setup.choices.lineup.entrants().0[1], HUMAN);
}

#[test]
fn preferences_that_could_not_be_written_are_tried_again_at_the_end() {
    let home = tempfile::tempdir().unwrap();
    let obstacle = home.path().join("barricade-preferences.json");
    fs::create_dir(&obstacle).unwrap();
    let mut driver = start(at_home(home.path()));
    driver.run("key s; key h; key return; click gadget Play; wait 10");
    fs::remove_dir(&obstacle).unwrap();
    let _ = driver.engine.finish();
    assert_eq!(recall(home.path()).remembered.unwrap().choices.house, HouseRules::OWN_HITS);
}

#[test]
fn the_command_of_an_outside_player_is_never_stored() {
    let home = tempfile::tempdir().unwrap();
    let mut lobby = BarricadeLobby::new(Ok(boards::built_in()), false);
    let lineup = Lineup::new(PerSeat([HUMAN, outsider("./my-secret-player"), COMPUTER, HUMAN]));
    lobby.fill_in(None, Some(crate::barricade::ui::Choices { lineup, ..lobby.choices().clone() }));
    Driver::new(BarricadeProgram::new(lobby, at_home(home.path()))).engine.finish().unwrap();
    let stored: Value =
        serde_json::from_slice(&fs::read(home.path().join("barricade-preferences.json")).unwrap()).unwrap();
    assert_eq!(stored["setup"]["players"], serde_json::json!(["human", "human", "1", "human"]));
}

/// Loads a sample preferences file, and asserts that every value in it is preserved.
fn recall_whole(sample: &str) -> Remembered {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("barricade-preferences.json"), sample).unwrap();
    let Recalled { preferences, remembered: setup, .. } = recall(home.path());
    let (kept, sample) = (serde_json::to_value(preferences).unwrap(), serde_json::from_str::<Value>(sample).unwrap());
    for (key, value) in sample.as_object().unwrap().iter().filter(|(key, _)| *key != "version") {
        assert_eq!(kept[key], *value, "{key}");
    }
    setup.unwrap()
}

#[test]
fn preferences_of_format_2_open_whole() {
    let Remembered { choices, .. } = recall_whole(include_str!("../../../tests/data/preferences/barricade-2.json"));
    assert_eq!(choices.house, HouseRules::FIRST_WINS | HouseRules::SAFE_START);
    assert_eq!(choices.lineup.entrants().0[..2], [named("Żófia"), Entrant::level(14)]);
}

#[test]
fn preferences_of_format_1_open_whole() {
    let sample = include_str!("../../../tests/data/preferences/barricade-1.json");
    let Remembered { file, board, choices } = recall_whole(sample);
    assert_eq!((file, board.as_str(), choices.pawns.0), (Some("/games/Boards".into()), "Große Wiese", [3, 0, 8, 1]));
    assert_eq!(
        (choices.house, &choices.lineup.entrants().0[2]),
        (HouseRules::FIRST_WINS | HouseRules::OWN_HITS, &Entrant::level(15))
    );
}

#[test]
fn damaged_preferences_give_a_note_and_each_is_set_aside() {
    let home = tempfile::tempdir().unwrap();
    let too_large = format!("{{\"version\": 1}}{}", " ".repeat(64 << 10));
    let damaged = ["{\"version\": 1, \"speed\"", "{\"version\": 3}", "{\"version\": 1, \"setup\": 7}", &too_large];
    for text in damaged {
        fs::write(home.path().join("barricade-preferences.json"), text).unwrap();
        assert!(recall(home.path()).note.unwrap().contains("the defaults are in use"));
    }
    let aside = |nth| fs::read_to_string(home.path().join(format!("barricade-preferences{nth}.damaged"))).unwrap();
    assert_eq!(["", "-2", "-3", "-4"].map(aside), damaged);
}

#[test]
fn an_autosave_of_a_newer_release_is_called_so_and_left_alone() {
    let home = tempfile::tempdir().unwrap();
    after_one_turn(home.path(), LANES).engine.finish().unwrap();
    let newer = home.path().join("autosave/barricade-02.txt");
    fs::write(&newer, "barricade record 99\n").unwrap();
    assert_asks(&start(at_home(home.path())).status(), "barricade-02.txt, is from a newer release");
    let ledger = Ledger::read::<Barricade>(home.path());
    assert!(ledger.entries.iter().any(|entry| entry.summary == Err(Unreadable::Newer)));
    assert_eq!(fs::read_to_string(newer).unwrap(), "barricade record 99\n");
}

#[test]
fn a_game_that_ends_while_nothing_can_be_written_is_kept_later_and_each_outage_is_reported() {
    let home = tempfile::tempdir().unwrap();
    let (games, aside) = (home.path().join("games"), home.path().join("aside"));
    let mut driver = open(game(LANES, 1, [HUMAN, HUMAN]), at_home(home.path()));
    for outage in 1..=2 {
        let _ = fs::rename(&games, &aside);
        fs::write(&games, "in the way").unwrap();
        driver.run("key ctrl+w; key return; status");
        assert_asks(&driver.run("wait 1"), "cannot be kept");
        driver.run("key return; key ctrl+n");
        fs::remove_file(&games).unwrap();
        let _ = fs::rename(&aside, &games);
        driver.run("wait 100");
        assert_eq!(fs::read_dir(&games).unwrap().count(), outage);
        driver.run("click gadget Play; wait 10");
    }
}
