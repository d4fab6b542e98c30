//! Tests of saving and opening records through the file requester.

use std::fs;
use std::path::Path;

use super::*;
use crate::barricade::rules::testing::die;
use crate::game::record;

pub fn pick(driver: &mut Driver, shortcut: char, path: &Path) -> Value {
    driver.run(&format!("key ctrl+{shortcut}; key ctrl+x; type {}; key return", path.display()))
}

fn four_turns(second: Entrant) -> String {
    let mut game = game(LANES, 1, [HUMAN, second]);
    for roll in [5, 5, 1, 5].map(die) {
        let action = game.rules().steps(game.position(), roll).last();
        game.play(roll, action).unwrap();
    }
    game.stated_id = None;
    record::write(&game)
}

#[test]
fn a_saved_game_opens_where_it_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("evening");
    let mut driver = table(LANES, 1, [HUMAN, COMPUTER]);
    let saved = driver.run(&format!("click field f1; {LEFT}; {LEFT}; wait 10"));
    let mut after_saving = pick(&mut driver, 's', &path);
    assert_eq!((after_saving["bar"].take(), after_saving), ("Saved evening".into(), saved.clone()));
    let mut later = start(Startup::default());
    pick(&mut later, 'o', &path);
    assert_eq!(later.run("wait 10"), saved);
}

#[test]
fn saving_over_another_game_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    fs::write(&path, four_turns(HUMAN)).unwrap();
    let mut driver = table(STONE, 1, [HUMAN, HUMAN]);
    assert_asks(&pick(&mut driver, 's', &path), "holds a game of 4 turns");
    driver.run("key esc");
    assert_eq!(fs::read_to_string(&path).unwrap(), four_turns(HUMAN));
    pick(&mut driver, 's', &path);
    driver.run("click gadget Replace");
    assert!(fs::read_to_string(&path).unwrap().ends_with("end after 0 turns: unfinished\n"));
}

#[test]
fn a_damaged_record_offers_its_good_part_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (path, damaged) = (folder.path().join("game"), four_turns(HUMAN).replace("f3 k3", "f3 l3"));
    fs::write(&path, &damaged).unwrap();
    let mut driver = start(Startup::default());
    assert_asks(&pick(&mut driver, 'o', &path), "line 27:\nillegal move `f3 l3`");
    assert_eq!(driver.run("click gadget Open those")["turn"], 3);
    assert_asks(&pick(&mut driver, 's', &path), "will not be replaced");
    assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
}

#[test]
fn an_outside_player_in_a_record_comes_back_as_a_human() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    fs::write(&path, four_turns(outsider("some-program"))).unwrap();
    let mut driver = start(Startup::default());
    pick(&mut driver, 'o', &path);
    let to = driver.run("wait 10")["moves"][0]["to"].clone();
    assert_eq!(state(driver.run(&format!("click field {} right", to.as_str().unwrap()))), (5, "move", false));
}

#[test]
fn a_screenshot_shows_the_screen_without_its_requester() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = table(LANES, 1, [HUMAN, HUMAN]);
    let expected = driver.engine.frame().to_png();
    pick(&mut driver, 'p', &folder.path().join("shot"));
    assert!(fs::read(folder.path().join("shot.png")).unwrap() == expected);
}

#[test]
fn a_file_opens_as_what_it_is_whichever_way_it_is_picked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    fs::write(&path, four_turns(HUMAN)).unwrap();
    let mut driver = start(Startup::default());
    assert_eq!(pick(&mut driver, 'l', &path)["turn"], 4);
    assert_eq!(
        pick(&mut driver, 'o', &std::path::absolute("tests/data/as-saved/latin1").unwrap())["windows"],
        serde_json::json!(["requester"])
    );
    assert_eq!(driver.run("click gadget Resume")["turn"], 4);
    assert_asks(&pick(&mut driver, 'o', &std::path::absolute("LICENSE").unwrap()), "not a game record");
}

#[test]
fn a_mail_that_holds_a_record_is_opened_but_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mail) = (folder.path().join("mail"), format!("Your move!\n\n{}\n-- \nAnna\n", four_turns(HUMAN)));
    fs::write(&path, &mail).unwrap();
    let mut driver = start(Startup::default());
    assert_eq!(pick(&mut driver, 'o', &path)["turn"], 4);
    assert_asks(&pick(&mut driver, 's', &path), "other text around the game");
    assert_eq!(fs::read_to_string(&path).unwrap(), mail);
}

#[test]
fn a_game_from_a_set_position_without_a_seed_is_played_on_and_its_rolls_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let (path, (rules, start)) =
        (folder.path().join("game"), scene(&["1 A       *", "", "2  +  B       *"], [2, 1, 0, 0], HouseRules::empty()));
    let mut game = Game::from_position(Arc::new(rules), PerSeat::default(), start, None);
    game.play(die(3), game.rules().steps(game.position(), die(3)).last()).unwrap();
    fs::write(&path, record::write(&game)).unwrap();
    assert_eq!(crate::files::read_record(&path).unwrap().game, game);
    let mut driver = super::start(Startup::default());
    let next = pick(&mut driver, 'o', &path)["die"].take();
    assert_eq!(driver.run("key ctrl+z")["die"], 3);
    assert_eq!(driver.run("key ctrl+y")["die"], next);
}
