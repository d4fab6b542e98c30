//! The `replay` command.

use std::path::Path;

use serde_json::json;

use crate::cli::outcome::{Failure, print, remark};
use crate::files::{BadRecord, read_record};
use crate::game::{Game, Outcome, Playable, Seat};

/// Reads a record, and reports what is wrong with it.
pub fn open<R: Playable>(path: &Path) -> Result<Game<R>, Failure> {
    read_record::<R>(path).map_err(|bad| match bad {
        BadRecord::Unreadable(error) => error.into(),
        BadRecord::Damaged { problem, good_part } => {
            remark(problem.report(&path.to_string_lossy()));
            if let Some(game) = good_part {
                remark(format_args!("Good turns before line {}: {}", problem.line, game.turns().len()));
            }
            Failure::Reported
        }
    })
}

pub fn run<R: Playable>(path: &Path, json: bool) -> Result<(), Failure> {
    let game = open::<R>(path)?;
    let turns = game.turns().len();
    let (result, winner) = match game.outcome() {
        Some(Outcome::Won(seat)) => ("won", Some(seat)),
        Some(Outcome::Drawn) => ("drawn", None),
        None => ("unfinished", None),
    };
    if json {
        return print(json!({"turns": turns, "result": result, "winner": winner.map(Seat::number)}));
    }
    let by = winner.map_or_else(String::new, |seat| format!(" by seat {seat} ({})", game.entrants[seat].name::<R>()));
    print(format_args!("Every move is legal. After turn {turns} the game is {result}{by}."))
}
