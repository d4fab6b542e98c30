//! Reports a forfeit in a match: its cause, and a shell command that repeats the request that the player failed on.

use std::io::Write;
use std::path::PathBuf;

use crate::arena::{MatchGame, Tally};
use crate::files::printable;
use crate::game::{Game, Origin, Playable, Role, record};

/// The number of forfeits that are reported for each player. Further ones are only counted.
const FORFEITS_TOLD: u64 = 10;

/// Returns the message for a forfeited game, or `None` if there is nothing to report. `record` is the game's record
/// file, if the match saves records.
pub fn message<R: Playable>(
    played: &MatchGame<R>,
    record: Option<PathBuf>,
    tally: &Tally,
    players: &[String],
) -> Option<String> {
    let (loser, cause) = played.forfeit()?;
    let (_, place) = played.seating().find(|&(seat, _)| seat == loser)?;
    let (number, turns) = (played.number, played.game.turns().len());
    let more = match tally.players[place].forfeits {
        ..FORFEITS_TOLD => "",
        FORFEITS_TOLD => ". Its further forfeits are only counted",
        _ => return None,
    };
    let mut message =
        printable(&format!("game {number}, turn {}: {} forfeits: it {cause}{more}", turns + 1, players[place]));
    if let Role::Outside(Origin::Command(command)) = &played.game.entrants[loser].role
        && let Some(record) = record.or_else(|| keep_for_now(&played.game))
        && let Some(program) = std::env::args_os().next()
        && let Ok(replay) = shlex::try_join([&*program.to_string_lossy(), "replay", &*record.to_string_lossy()])
    {
        message += "\n  To reproduce it: ";
        message += &printable(&format!("{replay} --request {turns} | {command}"));
    }
    Some(message)
}

/// Writes a record to a new file in the temporary folder, and returns its path. The file is not deleted.
fn keep_for_now<R: Playable>(game: &Game<R>) -> Option<PathBuf> {
    let mut file = tempfile::Builder::new().prefix(&format!("{}-forfeit-", R::NAME)).suffix(".txt").tempfile().ok()?;
    file.write_all(record::write(game).as_bytes()).ok()?;
    file.into_temp_path().keep().ok()
}
