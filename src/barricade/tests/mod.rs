//! End-to-end tests of Barricade, which drive the real event loop with scripts. Seed 1 rolls 5 5 1 5 2 4 6 4 1 1.

mod buttons;
mod choosing;
mod evening;
mod history;
mod keeping;
mod learning;
mod losing_nothing;
mod machines;
mod model;
mod monkey;
mod network;
mod records;
mod requester;
mod seeing;
mod sound;
mod talk;

use std::sync::Arc;

use serde_json::Value;

use super::BarricadeProgram;
use super::ui::BarricadeLobby;
use crate::barricade::boards;
use crate::barricade::rules::testing::scene;
use crate::barricade::rules::{Barricade, HouseRules};
use crate::engine::{Engine, Timing};
use crate::game::{Entrant, Game, GameId, Name, PerSeat, Role};
use crate::platform::driver::Driver;
use crate::play::Startup;

const HUMAN: Entrant = Entrant::HUMAN;
const COMPUTER: Entrant = Entrant::level(1);

/// A board on which, with one pawn each, the first moves are forced: Red goes to f1, and Green to f3.
const LANES: &[&str] = &["1          *", "", "2              *"];

/// A board on which Red's first move ends on the stone.
const STONE: &[&str] = &["1    +        *", "", "2              *"];

/// A board on which Red wins with the first roll.
const SPRINT: &[&str] = &["1    *", "", "2    *"];

/// A board on which Red must go to f1, where Green must then hit it.
const COLLISION: &[&str] = &["1         2   *"];

/// A left click on the message lines, where there is neither a field nor a gadget.
const LEFT: &str = "click 150 245";
const RIGHT: &str = "click 150 245 right";

fn game(rows: &[&str], pawns: u8, [first, second]: [Entrant; 2]) -> Game<Barricade> {
    let rules = scene(rows, [pawns, pawns, 0, 0], HouseRules::empty()).0;
    let mut game = Game::new(Arc::new(rules), PerSeat([first, second, HUMAN, HUMAN]), 1);
    game.stated_id = Some(GameId::random());
    game
}

fn start(startup: Startup<Barricade>) -> Driver {
    Driver::new(program(startup))
}

fn program(startup: Startup<Barricade>) -> BarricadeProgram {
    BarricadeProgram::new(BarricadeLobby::new(Ok(boards::built_in()), false), startup)
}

fn named(name: &str) -> Entrant {
    Entrant::person(Some(Name::new(name).unwrap()))
}

fn outsider(command: &str) -> Entrant {
    Role::Outside(crate::game::Origin::Command(command.into())).into()
}

/// Opens `game` with computer players that think on background threads, as they do in a real window.
fn in_the_background(game: Game<Barricade>) -> Driver {
    let startup = Startup { opened: Some(("game".into(), Ok(game))), ..Startup::default() };
    let mut driver = Driver { engine: Engine::new(program(startup), Timing::Background) };
    driver.run("wait 10");
    driver
}

/// Opens `game`, and waits until the die has come to rest.
fn open(game: Game<Barricade>, startup: Startup<Barricade>) -> Driver {
    let mut driver = start(Startup { opened: Some(("game".into(), Ok(game))), ..startup });
    driver.run("wait 10");
    driver
}

fn table(rows: &[&str], pawns: u8, entrants: [Entrant; 2]) -> Driver {
    open(game(rows, pawns, entrants), Startup::default())
}

/// Returns the number of turns played, the input that the game is waiting for, and whether confirmation is on.
fn state(status: Value) -> (u64, &'static str, bool) {
    let waits = ["confirm", "move", "pawn", "stone"].into_iter().find(|&word| status["waiting_for"] == word);
    (status["turn"].as_u64().unwrap(), waits.unwrap_or("nothing"), status["confirm"] == true)
}

/// Plays with the mouse until the game is over, always taking the move that ends nearest the middle of the board.
fn play_out(driver: &mut Driver) -> Value {
    use crate::barricade::rules::Field;
    for round in 0..5000 {
        let status = driver.run("wait 10");
        let from_middle = |step: &&Value| {
            let to: Field = step["to"].as_str().unwrap().parse().unwrap();
            (2 * to.column() - 15).abs() + (2 * to.row() - 15).abs()
        };
        match state(status.clone()).1 {
            "nothing" => return status,
            "confirm" => driver.run(LEFT),
            "stone" => driver.run(&format!("{}key return", "key tab; ".repeat(1 + round % 20))),
            _ => {
                let step = status["moves"].as_array().unwrap().iter().min_by_key(from_middle).unwrap();
                driver.run(&format!("click field {}; click field {}", step["from"], step["to"]).replace('"', ""))
            }
        };
    }
    panic!("the game does not end");
}

#[track_caller]
fn assert_asks(status: &Value, words: &str) {
    assert!(status["request"].as_str().is_some_and(|text| text.contains(words)), "`{words}` is not in {status}");
}

/// Returns whether a guest is showing the error that its host has cheated.
fn accuses_host(status: &Value) -> bool {
    let accusation = crate::net::GuestError::Misconduct("|".into()).to_string();
    let (_, ending) = accusation.split_once('|').unwrap();
    status["request"].as_str().is_some_and(|text| text.ends_with(ending))
}
