//! The commands that every game has: `players`, `match`, `bot`, `replay`, `review` and `results`.

mod archive;
mod bot;
mod contest;
mod players;
mod replay;
mod report;
mod results;
mod review;

use std::path::PathBuf;

use super::outcome::Failure;
use super::players::PlayerFlags;
use crate::game::Playable;

/// A game's flags for setting it up, which is all that these commands need from it.
pub trait GameSetup: clap::Args {
    type Game: Playable;

    /// The program's name, for the examples in `--help`.
    const PROGRAM: &'static str;

    fn seats(&self) -> &PlayerFlags;

    /// The boards that a match goes round, by name: at least one, each set up for `seats` players.
    fn boards(&self, seats: usize) -> Result<Vec<(String, Self::Game)>, Failure>;
}

#[derive(clap::Subcommand)]
pub enum Command<S: GameSetup> {
    /// List the built-in computer players, the weakest first
    Players {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },

    /// Play games between computers, and say who is better
    #[command(after_help = examples::<S>(&[
        "match --player 1 --player 3 --games 200",
        "match --player 'exec:python3 my_player.py' --player 2 --records games",
        "match --pairs --player 1 --player 2 --player 3 --games 600 --json",
    ]))]
    Match {
        #[command(flatten)]
        setup: S,
        #[command(flatten)]
        options: contest::Options,
    },

    /// Let a built-in player answer the player protocol on standard input and output
    #[command(after_help = examples::<S>(&["bot 3 < requests.jsonl"]))]
    Bot {
        /// A level, or a name from `players`
        player: String,
    },

    /// Check a game's record move by move
    #[command(after_help = examples::<S>(&["replay games/game-001.txt"]))]
    Replay {
        /// The record's file
        record: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Go over a game's record: chances, luck, accuracy and the worst moves
    #[command(after_help = examples::<S>(&["review games/game-001.txt"]))]
    Review {
        /// The record's file
        record: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },

    /// List the people who have played here, with their ratings, and their games
    Results {
        /// The data folder, if it is not the usual one
        #[arg(long, value_name = "DIR")]
        home: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

impl<S: GameSetup> Command<S> {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Command::Players { json } => players::run::<S::Game>(json),
            Command::Match { setup, options } => contest::run(&setup, &options),
            Command::Bot { player } => bot::run::<S::Game>(&player),
            Command::Replay { record, json } => replay::run::<S::Game>(&record, json),
            Command::Review { record, json } => review::run::<S::Game>(&record, json),
            Command::Results { home, json } => results::run::<S::Game>(home, json),
        }
    }
}

/// The end of a `--help` page.
pub fn examples<S: GameSetup>(arguments: &[&str]) -> String {
    arguments.iter().fold("Examples:".into(), |text, line| format!("{text}\n  {} {line}", S::PROGRAM))
}
