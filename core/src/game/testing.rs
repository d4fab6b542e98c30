//! A minimal game with dice, skips and a notation, for the tests of the `game` module.

use std::sync::Arc;

use super::record::Lines;
use super::{Character, Die, Entrant, Game, Illegal, Level, Notation, Outcome, PerSeat, Player, Roster, Rules, Seat};

/// A race to [`GOAL`] among the given number of seats. A move goes at most as far as the roll, and a one is a skip.
#[derive(Clone, Debug, PartialEq)]
pub struct Dash(pub usize);

pub const GOAL: u8 = 10;
pub const ONE: Seat = Seat::ALL[0];
pub const TWO: Seat = Seat::ALL[1];

/// A position in [`Dash`].
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub places: PerSeat<u8>,
    pub to_move: Seat,
}

pub fn die(pips: u64) -> Die {
    Die::new(pips).unwrap()
}

/// Creates a game of [`Dash`] without a seed.
pub fn dash(entrants: &[Entrant]) -> Game<Dash> {
    let rules = Dash(entrants.len());
    let (start, entrants) =
        (rules.start(0), PerSeat::from_fn(|seat| entrants.get(seat.index()).cloned().unwrap_or_default()));
    Game::from_position(Arc::new(rules), entrants, start, None)
}

impl Rules for Dash {
    const NAME: &'static str = "dash";
    type Position = Standing;
    type Roll = Die;
    type Move = u8;

    fn seats(&self) -> Vec<Seat> {
        Seat::ALL[..self.0].to_vec()
    }

    fn start(&self, _: u64) -> Standing {
        Standing { places: PerSeat::default(), to_move: ONE }
    }

    fn to_move(&self, position: &Standing) -> Seat {
        position.to_move
    }

    fn outcome(&self, position: &Standing) -> Option<Outcome> {
        Seat::ALL.into_iter().find(|&seat| position.places[seat] >= GOAL).map(Outcome::Won)
    }

    fn can_move(&self, _: &Standing, roll: Die) -> bool {
        roll.pips() > 1
    }

    fn check(&self, _: &Standing, roll: Die, steps: u8) -> Result<(), Illegal> {
        if roll.pips() > 1 && steps <= roll.pips() { Ok(()) } else { Err(Illegal("that is too far".into())) }
    }

    fn after(&self, position: &Standing, steps: Option<u8>) -> Standing {
        let mut places = position.places;
        places[position.to_move] += steps.unwrap_or(0);
        Standing { places, to_move: Seat::ALL[(position.to_move.index() + 1) % self.0] }
    }
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("`{text}` is no number"))
}

impl Notation for Dash {
    fn write_setup(&self) -> Vec<String> {
        vec![format!("seats {}", self.0)]
    }

    fn read_setup(lines: &mut Lines<'_>) -> Result<Dash, String> {
        number(lines.expect("seats")?).map(Dash)
    }

    fn write_position(&self, position: &Standing) -> Vec<String> {
        vec![format!("start {}", position.places[ONE])]
    }

    fn read_position(&self, lines: &mut Lines<'_>) -> Result<Standing, String> {
        Ok(Standing { places: PerSeat([number(lines.expect("start")?)?, 0, 0, 0]), to_move: ONE })
    }

    fn write_move(steps: u8) -> String {
        steps.to_string()
    }

    fn read_move(text: &str) -> Result<u8, String> {
        number(text)
    }
}

impl Roster for Dash {
    const CHARACTERS: &'static [Character] = &[Character { level: Level::new(1), name: "Snail", style: "", rating: 0 }];

    fn built_in(_: Level) -> Box<dyn Player<Dash>> {
        unreachable!("the tests answer for their computers")
    }
}
