//! The commands that every game has: `players`, `match`, `bot`, `replay`, `review` and `results`.

mod archive;
mod bot;
mod contest;
mod forfeit;
mod players;
mod replay;
mod report;
mod results;
mod review;

use std::path::PathBuf;

pub use bot::serve;

use super::outcome::Failure;
use super::players::PlayerFlags;
use crate::game::Playable;

/// A game's setup flags, which are the only game-specific input to these commands.
pub trait GameSetup: clap::Args {
    type Game: Playable;

    /// The program's name, for the examples in `--help`.
    const PROGRAM: &'static str;

    fn seats(&self) -> &PlayerFlags;

    /// Returns whether any flag was given that chooses the board or the rules, rather than the players.
    fn describes_game(&self) -> bool;

    /// Returns the named boards that a match cycles through: at least one, each set up for `seats` players.
    fn boards(&self, seats: usize) -> Result<Vec<(String, Self::Game)>, Failure>;
}

// The subcommands that both games have. A doc comment here would change the `--help` text.
#[derive(clap::Subcommand)]
pub enum Command<S: GameSetup> {
    /// List the built-in computer players, the weakest first
    Players {
        /// Also list the intermediate levels, such as 2+, if the game has any
        #[arg(long)]
        all: bool,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },

    /// Play games between computer players and compare their results
    #[command(after_help = examples::<S>(&[
        "match --player 1 --player 3 --games 200",
        "match --player 'exec:python3 my_player.py' --player 2 --records games",
        "match --pairs --player 1 --player 2 --player 3 --games 600 --json",
        "match --player new=exec:./new --player old=exec:./old --sprt 0,30",
        "match --gauntlet --player exec:./new --player 1 --player 2 --logs games",
    ]))]
    Match {
        #[command(flatten)]
        setup: S,
        #[command(flatten)]
        options: contest::MatchFlags,
    },

    /// Run a built-in player that speaks the player protocol on standard input and output
    #[command(after_help = examples::<S>(&["bot 3 < requests.jsonl"]))]
    Bot {
        /// A level, a name from `players`, or in Strateq amos:FILE
        player: String,
    },

    /// Check a game's record move by move
    #[command(after_help = examples::<S>(&["replay games/game-001.txt", "replay games/game-001.txt --request 41 | python3 my_player.py"]))]
    Replay {
        /// The record's file
        record: PathBuf,
        /// Instead, print the player protocol's request for the position after N turns
        #[arg(long, value_name = "N")]
        request: Option<usize>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Analyse a game's record: winning chances, accuracy and the worst moves
    #[command(after_help = examples::<S>(&["review games/game-001.txt"]))]
    Review {
        /// The record's file
        record: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },

    /// List the people who have played on this computer, with their ratings and games
    Results {
        /// The data folder to use instead of the default one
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
            Command::Players { all, json } => players::run::<S::Game>(all, json),
            Command::Match { setup, options } => contest::run(&setup, &options),
            Command::Bot { player } => bot::run::<S::Game>(&player),
            Command::Replay { record, request: Some(turns), .. } => replay::request::<S::Game>(&record, turns),
            Command::Replay { record, request: None, json } => replay::run::<S::Game>(&record, json),
            Command::Review { record, json } => review::run::<S::Game>(&record, json),
            Command::Results { home, json } => results::run::<S::Game>(home, json),
        }
    }
}

/// Formats the examples at the end of a `--help` page.
pub fn examples<S: GameSetup>(arguments: &[&str]) -> String {
    arguments.iter().fold("Examples:".into(), |text, line| format!("{text}\n  {} {line}", S::PROGRAM))
}
