//! Starts a game from its Workbench icon, as if it had been run with no arguments, and lists its saved games.

use std::path::Path;

use serde_json::Value;

use super::window::{Start, fresh_seed, usual_address};
use crate::engine::{Launch, Program};
use crate::game::{Playable, Rules};
use crate::play::{Entry, Ledger};
use crate::play::{Lobby, PreferencesFile, Recalled, Startup};
use crate::workbench::{SavedGame, Surroundings};

/// Prepares a game's launch. The callbacks match those of [`super::window::Arguments::run`], except that `make_lobby`
/// cannot fail, since there are no flags to get wrong.
pub fn prepare<L: Lobby + Send, S, P: Program>(
    Surroundings { home, is_scripted }: Surroundings,
    recall: fn(Value) -> Result<S, String>,
    make_lobby: impl FnOnce(Start<S>) -> L,
    make_program: fn(L, Startup<L::Rules>) -> P,
) -> Launch {
    let Recalled { preferences, remembered, note } = PreferencesFile::recall(home.as_deref(), L::Rules::NAME, recall);
    let lobby = make_lobby(Start { file: None, remembered, home: home.clone(), is_scripted, must_play: false });
    let (seed, listen) = (fresh_seed(is_scripted), usual_address(is_scripted));
    Launch::new(move || make_program(lobby, Startup { home, preferences, seed, listen, note, ..Startup::default() }))
}

pub fn saved_games<R: Playable>(home: &Path) -> Vec<SavedGame> {
    let saved = |Entry { path, date, summary, .. }| {
        let players = summary.ok()?.players.into_iter().map(|player| player.name).collect();
        Some(SavedGame { date, players, path: path? })
    };
    Ledger::read::<R>(home).entries.into_iter().rev().filter_map(saved).collect()
}
