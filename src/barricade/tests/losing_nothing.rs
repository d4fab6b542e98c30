//! No game that has been moved in is lost, whatever is done around it.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;

use super::keeping::{after_one_turn, at_home};
use super::records::pick;
use super::*;
use crate::files::read_record;
use crate::game::record;

fn kept_files(home: &Path) -> Vec<PathBuf> {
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
    let options = Options { record: Some(path.clone()), ..Options::default() };
    let mut driver = open(game(LANES, 1, [HUMAN, HUMAN]), options);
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
    let mut driver = open(whole.clone(), Options { record: Some(path.clone()), ..at_home(home.path()) });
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

#[derive(Clone, Copy, Debug)]
enum Step {
    NewGame,
    Move,
    Undo,
    Leave,
    Resume,
    Save(u8),
    Open(u8),
    /// Opens one of the files that the program keeps for itself.
    OpenKept(usize),
    Restart,
}

fn any_step() -> impl Strategy<Value = Step> {
    prop_oneof![
        3 => Just(Step::NewGame),
        9 => Just(Step::Move),
        2 => Just(Step::Undo),
        1 => Just(Step::Leave),
        2 => Just(Step::Resume),
        2 => (0..2u8).prop_map(Step::Save),
        2 => (0..2u8).prop_map(Step::Open),
        2 => any::<usize>().prop_map(Step::OpenKept),
        1 => Just(Step::Restart),
    ]
}

/// Two copies of the program with one home, and the state in which each game that was moved in must be found there.
struct Household {
    home: tempfile::TempDir,
    copies: Vec<Driver>,
    /// The game that each copy has moved in since it sat down to it, as an index into `owed`.
    moving_in: [Option<usize>; 2],
    owed: Vec<Game<Barricade>>,
    starts: u64,
}

impl Household {
    fn start(&mut self) -> Driver {
        self.starts += 1;
        let rows = crate::barricade::rules::testing::layout(&["1    *", " #### ", "2     "]).rows().join("\n");
        let boards = boards::Collection::read(boards::Origin::BuiltIn, &format!("$Short\n{rows}"));
        let mut lobby = BarricadeLobby::new(Ok(boards), false);
        let (pawns, lineup) = (PerSeat([1, 1, 0, 0]), crate::play::Lineup::default());
        lobby.fill_in(None, Some(crate::barricade::ui::Choices { pawns, lineup, house: HouseRules::empty() }));
        Driver::new(BarricadeProgram::new(lobby, Options { seed: self.starts, ..at_home(self.home.path()) }))
    }

    /// What a copy has at its table, found out as a user would.
    fn game_of(&mut self, copy: usize) -> Game<Barricade> {
        let path = self.home.path().join("snapshot");
        pick(&mut self.copies[copy], 's', &path);
        let game = read_record(&path).unwrap().game;
        fs::remove_file(path).unwrap();
        game
    }

    fn take(&mut self, copy: usize, step: Step) {
        let (home, driver) = (self.home.path().to_owned(), &mut self.copies[copy]);
        let status = driver.run("wait 10");
        let before = (status["screen"] == "game").then(|| self.game_of(copy));
        let driver = &mut self.copies[copy];
        match (step, &before) {
            (Step::Move, Some(game)) if game.outcome().is_none() => {
                let to = status["moves"].as_array().unwrap().last().map(|step| step["to"].as_str().unwrap());
                driver.run(&match to {
                    Some(to) => format!("click field {to} right"),
                    None => RIGHT.into(),
                });
                self.owe(copy, game, true);
            }
            (Step::Undo, Some(game)) => {
                driver.run("key ctrl+z");
                self.owe(copy, game, false);
            }
            (Step::Save(name), Some(_)) => {
                pick(driver, 's', &home.join(format!("saved-{name}")));
                driver.run("key ctrl+v");
            }
            // The game is only adjourned, and Resume goes back to it.
            (Step::Leave, Some(game)) if game.outcome().is_none() => {
                driver.run("key ctrl+n; click gadget Resume");
            }
            (Step::NewGame, _) => {
                driver.run("key ctrl+n; click gadget Play; click gadget Confirm");
                self.moving_in[copy] = None;
            }
            (Step::Resume | Step::Restart, _) => {
                let fresh = self.start();
                std::mem::replace(&mut self.copies[copy], fresh).engine.finish().unwrap();
                self.moving_in[copy] = None;
                if let Step::Resume = step {
                    self.copies[copy].run("click gadget Resume; key ctrl+b");
                }
            }
            (Step::Open(_) | Step::OpenKept(_), _) => {
                let mut kept = kept_files(&home);
                kept.sort();
                let path = match step {
                    Step::Open(name) => home.join(format!("saved-{name}")),
                    Step::OpenKept(nth) if !kept.is_empty() => kept.swap_remove(nth % kept.len()),
                    _ => return,
                };
                if path.exists() {
                    pick(driver, 'o', &path);
                    self.moving_in[copy] = None;
                }
            }
            _ => {}
        }
    }

    /// Notes what a move or an undo has made of the game `before`.
    fn owe(&mut self, copy: usize, before: &Game<Barricade>, is_move: bool) {
        if !is_move && self.moving_in[copy].is_none() {
            return;
        }
        let now = self.game_of(copy);
        // Playing on in a game replaces the state in which it was left, unless that was its end, or another copy is
        // at it.
        let is_free = |&index: &usize| self.moving_in[1 - copy] != Some(index);
        let left = (0..self.owed.len()).filter(is_free).find(|&index| {
            let owed = &self.owed[index];
            owed.seed() == before.seed() && owed.outcome().is_none() && (are_same(owed, &now) || !self.is_kept(owed))
        });
        let own = self.moving_in[copy].filter(|&index| self.owed[index].outcome().is_none());
        match own.or(left) {
            Some(index) => (self.owed[index], self.moving_in[copy]) = (now, Some(index)),
            None => {
                self.moving_in[copy] = Some(self.owed.len());
                self.owed.push(now);
            }
        }
    }

    fn is_kept(&self, game: &Game<Barricade>) -> bool {
        kept_files(self.home.path()).iter().any(|path| are_same(&read_record(path).unwrap().game, game))
    }
}

fn are_same(one: &Game<Barricade>, other: &Game<Barricade>) -> bool {
    one.continues(other) && other.continues(one)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12, max_shrink_iters: 40, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn after_any_play_undo_open_save_second_copy_and_restart_every_game_is_still_there(
        steps in prop::collection::vec((0..2usize, any_step()), 50),
    ) {
        let home = tempfile::tempdir().unwrap();
        let mut house = Household { home, copies: Vec::new(), moving_in: [None; 2], owed: Vec::new(), starts: 0 };
        house.copies = vec![house.start(), house.start()];
        for (copy, step) in [(0, Step::NewGame), (0, Step::Move)].into_iter().chain(steps) {
            house.take(copy, step);
            for game in &house.owed {
                prop_assert!(house.is_kept(game), "{step:?} has lost\n{}", record::write(game));
            }
        }
    }
}
