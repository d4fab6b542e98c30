//! Tests of the lobby's requester, and of loading boards.

use std::fs;
use std::path::Path;

use super::*;
use crate::barricade::rules::testing::layout;

const DUEL: &[&str] = &["#1       *2"];

fn boards_text(boards: &[(&str, &[&str])]) -> String {
    boards.iter().map(|(name, rows)| format!("${name}\n{}\n", layout(rows).rows().join("\n"))).collect()
}

fn with_file(path: &Path) -> Driver {
    Driver::new(BarricadeProgram::new(BarricadeLobby::new(boards::load(path), true), Startup::default()))
}

/// Clicks `Play` and returns the start field of the game's first move, or null if `Play` is ghosted.
fn first_start(driver: &mut Driver) -> Value {
    let target = driver.run("click gadget Play")["moves"][0]["from"].clone();
    driver.run("key ctrl+n");
    target
}

#[test]
fn play_is_ghosted_with_fewer_than_two_players() {
    let mut driver = start(Startup::default());
    assert_eq!(driver.run("key shift+g; key shift+g; click gadget Play; key return")["screen"], "requester");
    assert_eq!(driver.run("key o; click gadget Play")["screen"], "game");
}

#[test]
fn a_seat_that_the_board_lacks_is_ghosted() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Boards");
    fs::write(&path, boards_text(&[("Duel", DUEL)])).unwrap();
    assert_eq!(with_file(&path).run("key shift+g; key shift+g; key b; key p")["screen"], "requester");
}

#[test]
fn a_broken_board_stays_in_the_list_but_cannot_be_played() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Boards");
    fs::write(&path, boards_text(&[("No exit", &["1 2"]), ("Duel", DUEL)])).unwrap();
    let mut driver = with_file(&path);
    assert_eq!(first_start(&mut driver), "b1");
    driver.run("key up");
    assert_eq!(first_start(&mut driver), Value::Null);
}

#[test]
fn a_file_that_changes_on_disk_is_read_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Boards");
    fs::write(&path, boards_text(&[("Duel", DUEL)])).unwrap();
    let mut driver = with_file(&path);
    fs::write(&path, "").unwrap();
    driver.run("wait 25");
    assert_eq!(first_start(&mut driver), "b1");
    fs::write(&path, boards_text(&[("New", LANES), ("Duel", &["##1       *2"])])).unwrap();
    driver.run("wait 25");
    assert_eq!(first_start(&mut driver), "c1");
}

#[test]
fn a_file_with_no_boards_says_why_and_offers_the_built_in_ones() {
    let mut driver = with_file(Path::new("LICENSE"));
    assert_asks(&driver.status(), "no board in this file");
    assert_eq!(driver.run("click gadget Built-in; click gadget Play")["screen"], "game");
}

#[test]
fn the_file_requester_loads_boards_and_a_button_leads_back() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("drawer")).unwrap();
    fs::write(folder.path().join("drawer/Mine"), boards_text(&[("Duel", DUEL)])).unwrap();
    let mut driver = start(Startup::default());
    driver.run(&format!(
        "click gadget Files; click gadget Load; click gadget Drawer; key ctrl+x; type {}; key return",
        folder.path().display()
    ));
    driver.run("click 60 52; wait 30; click 60 52; click 60 52");
    assert_eq!(first_start(&mut driver), "b1");
    assert_eq!(
        driver.run("click gadget Files; click gadget Built-in; key shift+g; key shift+g; key o; key p")["screen"],
        "game"
    );
}

#[test]
fn one_click_sets_up_the_printed_game_and_help_states_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    let (boards, record) = (folder.path().join("Boards"), folder.path().join("game"));
    fs::write(&boards, boards_text(&[("Duel", DUEL)])).unwrap();
    let lobby = BarricadeLobby::new(boards::load(&boards), true);
    let mut driver =
        Driver::new(BarricadeProgram::new(lobby, Startup { record: Some(record.clone()), ..Startup::default() }));
    assert_asks(&driver.run("key s; key h; key return; key f1"), "ALL your pawns");
    let help = driver.run("key esc; click gadget Malefiz; click gadget Play; key f1");
    for words in ["ONE pawn", "3 steps from every start", "Never land on your own"] {
        assert_asks(&help, words);
    }
    let record = fs::read_to_string(record).unwrap();
    assert!(record.contains("board Classic\n") && record.contains("rules first-wins safe-start\npawns 5,5,0,0\n"));
}

#[test]
fn a_second_click_on_malefiz_leads_back_to_the_boards_and_rules_of_before() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Boards");
    fs::write(&path, boards_text(&[("Duel", DUEL)])).unwrap();
    let mut driver = with_file(&path);
    assert_asks(&driver.run("click gadget Malefiz; click gadget Malefiz; key f1"), "ALL your pawns");
    driver.run("key esc");
    assert_eq!(first_start(&mut driver), "b1");
}
