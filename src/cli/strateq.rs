//! The `strateq` command line.

use std::path::{Path, PathBuf};

use super::competition::{self, GameSetup, examples};
use super::lineup::Lineup;
use super::outcome::{Failure, print, remark};
use super::window::{self, Start};
use crate::engine;
use crate::game::{Entrant, PerSeat};
use crate::strateq::rules::Strateq;
use crate::strateq::table;
use crate::strateq::ui::{DEFAULT_OPPONENT, Remembered, StrateqLobby};

/// Strateq, a war game of the chess family, reconstructed from JIPsoft's notes of 1993
#[derive(clap::Parser)]
#[command(name = "strateq", version, propagate_version = true, args_conflicts_with_subcommands = true, after_help = examples::<Setup>(&[
    "",
    "--player human --player Captain --play",
    "players",
    "table > my-table.txt",
    "match --player 3 --player 'exec:python3 my_player.py'",
    "replay games/game-001.txt",
]))]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    window: window::Arguments,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Check a table file and print it as it was understood, or print the built-in table
    #[command(after_help = examples::<Setup>(&["table > my-table.txt", "table my-table.txt"]))]
    Table {
        /// A file of types and a starting position
        file: Option<PathBuf>,
    },

    #[command(flatten)]
    Competition(competition::Command<Setup>),
}

#[derive(clap::Args)]
struct Setup {
    /// A file of types and a starting position, in place of the built-in table
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,

    #[command(flatten)]
    lineup: Lineup,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let Some(command) = self.command else {
            return self.window.run(&self.setup.lineup, Remembered::read, |start| self.setup.lobby(start));
        };
        match command {
            Command::Table { file: None } => print(table::BUILT_IN.trim_end()),
            Command::Table { file: Some(path) } => print(table::write(&load(&path)?).join("\n")),
            Command::Competition(command) => command.run(),
        }
    }
}

impl Setup {
    /// Fills in the requester. Flags describe a game of their own, which nothing remembered may alter.
    fn lobby(&self, start: Start<Remembered>) -> Result<StrateqLobby, Failure> {
        if start.file.is_some() && self.table.is_some() {
            return Err(Failure::Usage("give the table either as FILE or with --table, not both".into()));
        }
        let (named, players) = (self.table.clone().or(start.file), self.lineup.entrants::<Strateq>()?);
        if players.len() > 2 {
            return Err(Failure::Usage(format!("Strateq is for two players, not {}", players.len())));
        }
        // A table with errors is for the requester to explain, unless the game is to start at once.
        if let Some(path) = &named
            && let Err(failure) = load(path)
            && (start.must_play || !path.exists())
        {
            return Err(failure);
        }
        if let Some(Remembered { table, lineup }) = start.remembered.filter(|_| players.is_empty()) {
            return Ok(StrateqLobby::new(named.or(table.filter(|path| path.exists())), lineup));
        }
        let default = |index| if index == 0 { Entrant::Human } else { DEFAULT_OPPONENT };
        let entrants = PerSeat::from_fn(|seat| players.get(seat.index()).cloned().unwrap_or(default(seat.index())));
        Ok(StrateqLobby::new(named, engine::Lineup::new(entrants)))
    }
}

impl GameSetup for Setup {
    type Game = Strateq;

    const PROGRAM: &'static str = "strateq";

    fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    fn boards(&self, seats: usize) -> Result<Vec<(String, Strateq)>, Failure> {
        if seats != 2 {
            return Err(Failure::Usage(format!(
                "Strateq is for two players, not {seats}: add --pairs for a round robin"
            )));
        }
        Ok(vec![match &self.table {
            Some(path) => (path.display().to_string(), load(path)?),
            None => ("the built-in table".into(), Strateq::clone(table::built_in())),
        }])
    }
}

/// Reads a table file and reports its problems.
fn load(path: &Path) -> Result<Strateq, Failure> {
    let reading = table::load(path)?;
    for problem in &reading.problems {
        remark(problem.report(&path.to_string_lossy()));
    }
    reading.rules.ok_or(Failure::Reported)
}
