//! Helpers for the tests of network games, which run whole programs over loopback.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use super::keeping::at_home;
use super::*;
use crate::barricade::boards::{Collection, Origin};
use crate::barricade::rules::testing::layout;
use crate::barricade::ui::Choices;
use crate::engine::Input;
use crate::game::Random;
use crate::net::Invitation;
use crate::net::tests::until;
use crate::play::{Ledger, Lineup};

/// A board on which every roll gives a move and no game ends before the third turn. Tests need that because they cannot
/// choose the rolls of a network game.
pub const LANES: &[&str] =
    &["1       *       ", "", "2       *       ", "", "3       *       ", "", "4       *       "];

/// A program with a data folder of its own.
pub struct Machine {
    pub driver: Driver,
    pub home: TempDir,
}

impl Machine {
    pub fn host(board: &[&str], players: &str) -> Machine {
        let players: Vec<Entrant> = players.split(' ').map(|text| Entrant::parse::<Barricade>(text).unwrap()).collect();
        let boards = Collection::read(Origin::BuiltIn, &format!("$Table\n{}\n", layout(board).rows().join("\n")));
        let (mut lobby, home) = (BarricadeLobby::new(Ok(boards), false), TempDir::new().unwrap());
        let lineup = Lineup::new(PerSeat::from_fn(|seat| players.get(seat.index()).cloned().unwrap_or_default()));
        let pawns = PerSeat::from_fn(|seat| u8::from(seat.index() < players.len()));
        lobby.fill_in(None, Some(Choices { pawns, lineup, house: HouseRules::empty() }));
        let mut driver = Driver::new(BarricadeProgram::new(lobby, at_home(home.path())));
        driver.run("click gadget Play");
        Machine { driver, home }
    }

    pub fn guest(invitation: &Invitation, name: &str) -> Machine {
        let home = TempDir::new().unwrap();
        Machine {
            driver: start(Startup { join: Some((invitation.clone(), Name::new(name).ok())), ..at_home(home.path()) }),
            home,
        }
    }

    pub fn invitation(&mut self) -> Invitation {
        self.driver.status()["invitation"].as_str().unwrap().parse().unwrap()
    }

    pub fn frames(&mut self, count: usize) -> Value {
        (0..count).for_each(|_| self.driver.engine.feed(Input::Tick));
        self.driver.status()
    }

    /// Returns each person's name and number of wins.
    pub fn standings(&mut self) -> Vec<(String, usize)> {
        self.driver.status();
        let mut people: Vec<_> =
            Ledger::read::<Barricade>(self.home.path()).people.into_iter().map(|one| (one.name, one.wins)).collect();
        people.sort();
        people
    }

    /// Kills the program without notifying its peers, and restarts it in the lobby.
    pub fn restart(&mut self) {
        self.driver.status();
        self.driver = start(Startup::default());
        self.driver = start(at_home(self.home.path()));
    }

    /// Runs a few frames, then responds to whatever the program asks of its user, choosing at random.
    pub fn act(&mut self, dice: &mut Random) -> Value {
        let status = self.frames(12);
        assert!(!accuses_host(&status), "an honest program is accused: {status:#}");
        self.driver.run(&match (
            status["windows"].as_array().unwrap().last().unwrap().as_str().unwrap(),
            state(status.clone()).1,
        ) {
            ("request", _) => "key return".into(),
            ("requester", _) => "key u".into(),
            ("join" | "talk", _) => "key return".into(),
            ("vote", _) => ["key a", "key f"][dice.below(2)].into(),
            ("game", "confirm") => "key shift+return".into(),
            ("game", "move" | "pawn" | "stone") => "key tab; ".repeat(1 + dice.below(4)) + "key shift+return",
            _ => String::new(),
        })
    }

    /// Returns the records of the finished games, without the `here` line, which differs between machines.
    pub fn finished_records(&self) -> Vec<String> {
        let files = fs::read_dir(self.home.path().join("games")).into_iter().flatten();
        let shared = |text: String| text.split_inclusive('\n').filter(|line| !line.starts_with("here")).collect();
        let texts =
            files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "txt"));
        let mut records: Vec<String> = texts.map(|path| shared(fs::read_to_string(path).unwrap())).collect();
        // A guest that missed an undo keeps the undone turns as an unfinished record.
        records.retain(|record| !record.ends_with("unfinished\n"));
        records.sort();
        records
    }
}

/// Runs frames on all machines until `is_right` accepts the status of each.
#[track_caller]
pub fn settle(machines: &mut [Machine], is_right: impl Fn(usize, &Value) -> bool) {
    until(|| {
        machines.iter_mut().enumerate().fold(true, |all, (nth, machine)| is_right(nth, &machine.frames(12)) && all)
    });
}

pub fn seated(players: &str, guests: &[&str]) -> Vec<Machine> {
    let mut machines = vec![Machine::host(LANES, players)];
    let invitation = machines[0].invitation();
    for name in guests {
        machines.push(Machine::guest(&invitation, name));
        settle(&mut machines, |_, status| status["screen"] == "game");
    }
    settle(&mut machines, |_, status| status["windows"] == json!(["game"]));
    machines
}

pub fn play_out(machines: &mut [Machine], games: usize) {
    let mut dice = Random::new(1);
    until(|| {
        let statuses: Vec<Value> = machines.iter_mut().map(|machine| machine.act(&mut dice)).collect();
        statuses.iter().all(|status| status["over"] == true)
            && machines.iter().all(|machine| machine.finished_records().len() == games)
    });
    assert!(machines.iter().all(|machine| machine.finished_records() == machines[0].finished_records()));
}

/// Starts a two-player game, and has the host make the first move.
pub fn after_first_move() -> Vec<Machine> {
    let (mut machines, mut dice) = (seated("Ole=human guest", &["Anna"]), Random::new(1));
    until(|| machines[0].act(&mut dice)["turn"] == 1);
    settle(&mut machines, |nth, status| nth == 0 || status["waiting_for"] == "confirm");
    machines
}
