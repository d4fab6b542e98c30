//! Tests of named players, rematches, and the windows that show results.

use std::fs;

use serde_json::json;

use super::keeping::at_home;
use super::*;
use crate::play::PreferencesFile;

const NAME_ZOFIA: &str = "click gadget Name 1; type Żófia; key return";

fn at_home_table(home: &tempfile::TempDir, rows: &[&str], entrants: [Entrant; 2]) -> Driver {
    let mut game = game(rows, 1, entrants);
    game.date = Some(crate::game::Date::now());
    open(game, at_home(home.path()))
}

#[test]
fn the_first_game_is_one_click_away_and_asks_for_no_name() {
    let status = start(Startup::default()).run("click gadget Play; wait 60");
    assert_eq!(
        (&status["screen"], &status["names"][0], &status["confirm"]),
        (&json!("game"), &json!("Human"), &json!(true))
    );
}

#[test]
fn a_name_is_typed_once_and_then_picked_in_two_clicks() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = start(at_home(home.path()));
    driver.run(&format!("{NAME_ZOFIA}; click gadget Name 1; click gadget No name"));
    driver.engine.finish().unwrap();
    let status = start(at_home(home.path())).run("click gadget Name 2; click 40 92; click gadget Play");
    assert_eq!(status["names"], json!(["Human", "Żófia", null, null]));
}

#[test]
fn a_name_is_in_the_messages_and_the_record() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = start(Startup { record: Some(folder.path().join("game")), ..Startup::default() });
    let status = driver.run(&format!("{NAME_ZOFIA}; click gadget Play; wait 60"));
    assert!(status["says"][0].as_str().unwrap().starts_with("Żófia rolls"), "{status}");
    assert!(fs::read_to_string(folder.path().join("game")).unwrap().contains("\nname 1 Żófia\n"));
}

#[test]
fn a_name_that_could_pass_for_a_command_is_refused() {
    let mut driver = start(Startup::default());
    assert_eq!(driver.run("click gadget Name 1; type a=exec:ls; key return; click gadget OK")["windows"][1], "player");
    assert_eq!(driver.run("click gadget Cancel; click gadget Play")["names"][0], "Human");
}

#[test]
fn somebody_who_is_forgotten_leaves_the_list_and_their_seat() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = start(at_home(home.path()));
    let status =
        driver.run(&format!("{NAME_ZOFIA}; click gadget Name 1; click gadget Forget; key escape; click gadget Play"));
    assert_eq!(status["names"][0], "Human");
    assert!(!fs::read_to_string(home.path().join("people.json")).unwrap().contains("Żófia"));
}

#[test]
fn two_copies_keep_each_others_people() {
    let home = tempfile::tempdir().unwrap();
    let [mut one, mut other] = [(); 2].map(|()| start(at_home(home.path())));
    one.run("click gadget Name 1; type Anna");
    other.run(NAME_ZOFIA);
    one.run("key return");
    let people = fs::read_to_string(home.path().join("people.json")).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&people).unwrap()["names"], json!(["Anna", "Żófia"]));
}

#[test]
fn people_of_format_1_open_whole() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("people.json"), include_str!("../../../tests/data/preferences/people-1.json")).unwrap();
    let pick = |y| start(at_home(home.path())).run(&format!("click gadget Name 1; click 40 {y}; click gadget Play"));
    assert_eq!([92, 104, 113].map(|y| pick(y)["names"][0].clone()), ["Anna", "Čeněk", "Żófia"]);
}

#[test]
fn cancel_in_seats_changes_nobody() {
    let mut driver = table(LANES, 1, [HUMAN, HUMAN]);
    let change = "key ctrl+t; click gadget Name 2; click gadget Fox";
    assert_eq!(driver.run(&format!("{change}; click gadget Cancel"))["names"][1], "Human");
    assert_eq!(driver.run(&format!("{change}; click gadget OK"))["names"][1], "Fox");
}

#[test]
fn the_end_gives_tonights_score_and_the_next_seat_begins_the_rematch() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = at_home_table(&home, SPRINT, [named("Anna"), named("Ben")]);
    let end = driver.run("click field f1 right; wait 60");
    assert!(end["says"][0].as_str().unwrap().starts_with("Anna wins") && end["says"][1] == "Tonight: Anna 1, Ben 0");
    assert_eq!(driver.run("click gadget Again")["seat"], 2);
    for _ in 0..1000 {
        if driver.run("wait 20; key tab; key return")["over"] == true {
            break;
        }
    }
    let score = driver.run("wait 60")["says"][1].take();
    assert!(score == "Tonight: Anna 2, Ben 0" || score == "Tonight: Anna 1, Ben 1", "{score}");
    assert_eq!(driver.run("click gadget Rematch")["seat"], 1);
}

#[test]
fn again_and_resume_keep_confirmation_off_but_a_new_game_turns_it_on() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = at_home_table(&home, SPRINT, [HUMAN, HUMAN]);
    assert_eq!(driver.run("click field f1 right; wait 60; click gadget Again")["confirm"], false);
    let mut driver = at_home_table(&home, LANES, [HUMAN, HUMAN]);
    driver.run("click field f1 right");
    driver.engine.finish().unwrap();
    let preferences = PreferencesFile::recall(Some(home.path()), "barricade", Ok).preferences;
    let mut driver = start(Startup { preferences, ..at_home(home.path()) });
    assert_eq!(state(driver.run("click gadget Resume; wait 30")), (1, "move", false));
    assert_eq!(driver.run("key ctrl+n; click gadget Play")["confirm"], true);
}

#[test]
fn the_games_window_opens_a_finished_game_or_an_unfinished_one() {
    let home = tempfile::tempdir().unwrap();
    at_home_table(&home, SPRINT, [named("Anna"), COMPUTER]).run("click field f1 right; wait 60");
    at_home_table(&home, LANES, [named("Ben"), HUMAN]).run("click field f1 right");
    let open = |keys| start(at_home(home.path())).run(&format!("click gadget Games; wait 1; {keys}click gadget Open"));
    let [latest, earlier] = ["", "key down; "].map(open);
    assert_eq!((&latest["names"][0], &latest["over"]), (&json!("Ben"), &json!(false)));
    assert_eq!((&earlier["names"][0], &earlier["winner"]), (&json!("Anna"), &json!(1)));
    assert_eq!(fs::read_dir(home.path().join("games")).unwrap().count(), 1, "looking at a game does not play it again");
}

#[test]
fn the_ladder_proposes_an_opponent_and_locks_none() {
    let climb = |clicks| start(Startup::default()).run(&format!("{NAME_ZOFIA}; key ctrl+d; {clicks}click gadget Play"));
    assert_eq!(climb("")["names"], json!(["Żófia", "Badger", null, null]));
    assert_eq!(climb("click gadget Sphinx; ")["names"][1], "Sphinx");
}

#[test]
fn a_character_remarks_on_its_hit_unless_talk_is_off() {
    let bar = |options| {
        table(COLLISION, 1, [HUMAN, COMPUTER]).run(&format!("{options}click field f1 right; wait 150"))["bar"].take()
    };
    assert!(bar("").as_str().unwrap().starts_with("Dodo: \""));
    assert!(!bar("key ctrl+j; click gadget Talk; key return; ").to_string().contains("Dodo"));
}

#[test]
fn the_games_window_leads_back_to_its_own_game_but_not_into_that_of_another_copy() {
    let home = tempfile::tempdir().unwrap();
    let mut playing = at_home_table(&home, LANES, [HUMAN, HUMAN]);
    playing.run("click field f1 right");
    assert_asks(&start(at_home(home.path())).run("key ctrl+g; key return"), "Another copy");
    for way in ["", "key ctrl+n; "] {
        assert_eq!(state(playing.run(&format!("{way}key ctrl+g; key return; wait 50"))), (1, "move", false));
    }
}

#[test]
fn whoever_is_seated_for_the_rematch_has_no_part_in_the_game_before() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = at_home_table(&home, SPRINT, [named("Anna"), COMPUTER]);
    let status = driver.run("click field f1 right; wait 60; key ctrl+t; click gadget Player 2; click gadget OK");
    assert_eq!(status["names"][1], "Puppy");
    assert_eq!(fs::read_dir(home.path().join("games")).unwrap().count(), 1);
}

#[test]
fn a_list_of_people_that_cannot_be_read_is_not_replaced_by_a_shorter_one() {
    let home = tempfile::tempdir().unwrap();
    let (path, newer) = (home.path().join("people.json"), r#"{"version": 9, "names": ["Anna"]}"#);
    let mut driver = start(at_home(home.path()));
    driver.run("click gadget Name 1");
    fs::write(&path, newer).unwrap();
    assert_asks(&driver.run("type Ben; key return; wait 1"), "people.json");
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn a_game_that_ends_twice_counts_once_without_a_data_folder_too() {
    let end = "click field f1 right; wait 60";
    let status = table(SPRINT, 1, [named("Anna"), named("Ben")]).run(&format!("{end}; key ctrl+z; {end}"));
    assert_eq!(status["says"][1], "Tonight: Anna 1, Ben 0");
}
