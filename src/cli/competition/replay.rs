//! The `replay` command, which checks a record or prints the protocol request for one of its turns.

use std::path::Path;

use serde_json::json;

use crate::cli::outcome::{Failure, print, print_json, remark};
use crate::files::{BadRecord, FileError, printable, read_record};
use crate::game::{Dice, Ending, Game, Outcome, Playable, Question, Roll, Seat, SeededDice};
use crate::protocol;

/// Reads a record. If it is damaged or too new, explains the problem on standard error and fails.
pub fn open<R: Playable>(path: &Path) -> Result<Game<R>, Failure> {
    read_record::<R>(path).map(|reading| reading.game).map_err(|bad| match bad {
        BadRecord::Newer(problem) => {
            remark(problem.report(&path.to_string_lossy()));
            Failure::Reported
        }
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

/// Prints the protocol request for the position after `turns` turns. If the next turn was never played, as after a
/// forfeit, its roll is derived from the seed.
pub fn request<R: Playable>(path: &Path, turns: usize) -> Result<(), Failure> {
    let (game, refuse) = (open::<R>(path)?, |cause: String| Failure::from(FileError::new(path, cause)));
    if turns > game.turns().len() {
        return Err(refuse(format!("the game has only {} turns", game.turns().len())));
    }
    let position = game.position_after(turns);
    if game.rules().outcome(&position).is_some() {
        return Err(refuse(format!("the game is over after {turns} turns, so nobody is asked")));
    }
    let roll = match (game.turns().get(turns), game.seed()) {
        (Some(turn), _) => turn.roll,
        (None, Some(seed)) => SeededDice::new(seed).roll(turns),
        (None, None) => {
            R::Roll::from_die(None).ok_or_else(|| refuse("without a seed, the next roll is not known".into()))?
        }
    };
    print(protocol::request(&Question::new(&**game.rules(), &position, roll)))
}

pub fn run<R: Playable>(path: &Path, json: bool) -> Result<(), Failure> {
    let game = open::<R>(path)?;
    let turns = game.turns().len();
    let (result, winner) = match game.outcome() {
        Some(Outcome::Won(seat)) => ("won", Some(seat)),
        Some(Outcome::Drawn) => ("drawn", None),
        Some(Outcome::Abandoned) => ("abandoned", None),
        None => ("unfinished", None),
    };
    let player = |seat: Seat| format!("seat {seat} ({})", game.entrants[seat].name::<R>());
    let mut verdict = json!({"turns": turns, "result": result, "winner": winner.map(Seat::number)});
    let mut how = String::new();
    match game.ending() {
        Some(&Ending::Resigned(seat)) => {
            verdict["resigned"] = seat.number().into();
            how = format!(": {} resigned", player(seat));
        }
        Some(Ending::Forfeited(seat, cause)) => {
            verdict["forfeit"] = json!({"seat": seat.number(), "cause": cause});
            how = format!(": {} forfeited, because it {cause}", player(*seat));
        }
        Some(Ending::Adjudicated(_)) => {
            verdict["adjudicated"] = true.into();
            how = ", by adjudication".into();
        }
        None => {}
    }
    if json {
        return print_json(&verdict);
    }
    let by = winner.map_or_else(String::new, |seat| format!(" by {}", player(seat)));
    print(printable(&format!("Every move is legal. After turn {turns} the game is {result}{by}{how}.")))
}
