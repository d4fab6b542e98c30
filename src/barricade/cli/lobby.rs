//! Initialises Barricade's lobby from the command-line flags and the remembered setup.

use std::path::{Path, PathBuf};

use super::flags::{SetupFlags, find_board};
use crate::barricade::boards::{self, Collection};
use crate::barricade::rules::{Barricade, Board};
use crate::barricade::ui::{BarricadeLobby, Choices, DEFAULT_OPPONENT, Remembered};
use crate::cli::outcome::{Failure, remark};
use crate::cli::window::Start;
use crate::files::{FileError, printable, volume};
use crate::game::{Entrant, PerSeat, Rules};
use crate::play::Lineup;

pub fn lobby(setup: &SetupFlags, start: Start<Remembered>) -> Result<BarricadeLobby, Failure> {
    if start.file.is_some() && setup.boards.is_some() {
        return Err(Failure::Usage("give the Boards file either as FILE or with --boards, not both".into()));
    }
    let named = setup.boards.clone().or(start.file.clone());
    // `--board` ignores the remembered file, so that it names the same board as it does in `boards` and `match`.
    let chosen = if named.is_some() || setup.board.is_some() { named.clone() } else { last_file(&start) };
    let found = find(chosen.as_deref(), &start);
    match &found {
        Err(error) if start.must_play || setup.board.is_some() || named.is_some_and(|file| !volume::exists(&file)) => {
            return Err(error.clone().into());
        }
        Err(error) => remark(printable(&error.to_string())),
        Ok(collection) => {
            if start.must_play {
                collection.choice().into_iter().for_each(remark);
            }
            collection
                .problems
                .iter()
                .take(3)
                .for_each(|problem| remark(problem.report(&collection.origin.to_string())));
        }
    }

    // If any flag sets up the game, the remembered setup is ignored entirely.
    let has_flags =
        setup.pawns.is_some() || !setup.rules.is_empty() || !setup.seats.players.is_empty() || setup.board.is_some();
    let last = if has_flags { None } else { start.remembered };
    let (index, choices) = match &found {
        Ok(collection) if last.is_none() && (has_flags || start.must_play) => from_flags(setup, collection)?,
        _ => from_memory(last, &found),
    };
    let mut lobby = BarricadeLobby::new(found, chosen.is_some());
    lobby.fill_in(index, choices);
    Ok(lobby)
}

pub fn as_remembered(start: Start<Remembered>) -> BarricadeLobby {
    let chosen = last_file(&start);
    let found = find(chosen.as_deref(), &start);
    let (index, choices) = from_memory(start.remembered, &found);
    let mut lobby = BarricadeLobby::new(found, chosen.is_some());
    lobby.fill_in(index, choices);
    lobby
}

fn last_file(start: &Start<Remembered>) -> Option<PathBuf> {
    start.remembered.as_ref()?.file.clone().filter(|file| volume::exists(file))
}

fn find(chosen: Option<&Path>, start: &Start<Remembered>) -> Result<Collection, FileError> {
    match (chosen, start.is_scripted) {
        (None, true) => boards::find_in(start.home.as_deref()),
        (None, false) => boards::find_with_home(start.home.as_deref()),
        (Some(file), _) => boards::load(file),
    }
}

fn from_memory(last: Option<Remembered>, found: &Result<Collection, FileError>) -> (Option<usize>, Option<Choices>) {
    let Some(Remembered { board, choices, .. }) = last else { return (None, None) };
    (found.iter().find_map(|collection| collection.entries.iter().position(|entry| entry.name == board)), Some(choices))
}

/// Returns the index in the collection's entries of the board that the flags name, and the other lobby choices.
fn from_flags(setup: &SetupFlags, collection: &Collection) -> Result<(Option<usize>, Option<Choices>), Failure> {
    let board = find_board(collection, setup.board.as_deref().unwrap_or("@1"))?;
    let index =
        collection.entries.iter().position(|entry| entry.board.as_ref().is_some_and(|b| std::ptr::eq(b, board)));
    Ok((index, Some(seat_players(setup, board)?)))
}

/// Assigns the players to the seats that have pawns. If no player is given, the first seat is a human's. The default
/// opponent takes the remaining seats.
fn seat_players(setup: &SetupFlags, board: &Board) -> Result<Choices, Failure> {
    let mut players = setup.seats.entrants::<Barricade>()?;
    let rules = setup.game_on(board, players.len().max(2)).map_err(Failure::Input)?;
    let seats = rules.seats();
    if players.len() > seats.len() {
        return Err(Failure::Usage(format!(
            "--pawns fills {} seats, but there are {} players",
            seats.len(),
            players.len()
        )));
    }
    players.resize(players.len().max(1), Entrant::HUMAN);
    let mut entrants = PerSeat::from_fn(|_| DEFAULT_OPPONENT);
    seats.into_iter().zip(players).for_each(|(seat, player)| entrants[seat] = player);
    Ok(Choices { pawns: rules.pawns(), lineup: Lineup::new(entrants), house: rules.house() })
}
