//! The computer players.
//!
//! All of them ask one [`judge`], a small network taught by self-play, what a position is worth. The lower levels
//! bend its opinion by their temperament, and the top levels search with it.

pub mod judge;
mod ladder;
mod review;
mod search;
mod temperament;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

pub use review::review;
pub use temperament::Conduct;

use super::rules::{Barricade, Move};
use crate::game::{Character, Fault, Player, Question, Roster, Rules};
use judge::network::Network;
use judge::{Judge, Surveyor};
use ladder::{LADDER, Mind};
use search::{Limits, Search};

/// The most effort for a move when no thinking time is given.
const EFFORT: usize = 60_000;

/// What is left unused of a thinking time, beyond a tenth of it, for the answer to reach whoever holds the clock.
const MARGIN: Duration = Duration::from_micros(300);

struct Computer {
    mind: Mind,
    memory: Option<Surveyor>,
}

impl Player<Barricade> for Computer {
    fn choose(&mut self, question: &Question<'_, Barricade>) -> Result<Move, Fault> {
        let Question { rules, position, roll, time, withdrawn } = *question;
        let deadline = time.and_then(|time| Instant::now().checked_add((time - time / 10).saturating_sub(MARGIN)));
        if let Some(win) = rules.steps(position, roll).find(|&step| rules.after(position, Some(step)).winner.is_some())
        {
            return Ok(win);
        }
        let judge = Judge::new(rules, Network::built_in(), &mut self.memory);
        let limits = Limits { depth: 1, effort: if time.is_some() { usize::MAX } else { EFFORT }, deadline, withdrawn };
        let choice = match self.mind {
            Mind::Taste(temperament) => temperament.favourite(&mut Search::new(judge, limits), position, roll),
            Mind::Foresight(depth) => Search::new(judge, Limits { depth, ..limits }).best_move(position, roll),
        };
        choice.ok_or_else(|| Fault("has no move".into()))
    }
}

impl Roster for Barricade {
    const CHARACTERS: &'static [Character] = &{
        let mut characters = [LADDER[0].0; LADDER.len()];
        let mut rung = 0;
        while rung < LADDER.len() {
            characters[rung] = LADDER[rung].0;
            rung += 1;
        }
        characters
    };

    fn built_in(level: u8) -> Box<dyn Player<Barricade>> {
        Box::new(Computer { mind: LADDER[usize::from(level) - 1].1, memory: None })
    }
}
