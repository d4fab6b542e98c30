//! The `barricadewb` command line.

mod boards;
mod flags;
mod lobby;

use crate::barricade::BarricadeProgram;
use crate::barricade::rules::{Barricade, perft};
use crate::barricade::ui::Remembered;
use crate::cli::outcome::{Failure, print};
use crate::cli::{competition, window};
use crate::game::Rules;
use competition::examples;
use flags::SetupFlags;

/// Barricade, the board game Malefiz, on boards that you write yourself
#[derive(clap::Parser)]
#[command(name = "barricadewb", version, propagate_version = true, args_conflicts_with_subcommands = true, after_help = examples::<SetupFlags>(&[
    "",
    "BarricadeWB.lha",
    "--player human --player 15 --pawns 3 --play",
    "boards Boards.txt",
    "players",
    "match --player 5 --player 'exec:python3 my_player.py' --board all",
    "replay games/game-001.txt",
]))]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    window: window::Arguments,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List and check the boards of a Boards file
    #[command(after_help = examples::<SetupFlags>(&["boards", "boards BarricadeWB.lha --json"]))]
    Boards(boards::Arguments),

    #[command(flatten)]
    Competition(competition::Command<SetupFlags>),

    /// Count the ways to play the first turns, to compare these rules with another program's
    #[command(after_help = examples::<SetupFlags>(&["perft --board @1 --pawns 2,2,0,0 --depth 3"]))]
    Perft {
        #[command(flatten)]
        setup: SetupFlags,
        /// The number of turns
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=24))]
        depth: u32,
    },
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let Some(command) = self.command else {
            return self.window.run(
                &self.setup.seats,
                Remembered::read,
                |start| lobby::lobby(&self.setup, start),
                BarricadeProgram::new,
            );
        };
        match command {
            Command::Boards(arguments) => boards::run(arguments),
            Command::Competition(command) => command.run(),
            Command::Perft { setup, depth } => {
                let rules = setup.game(setup.seats.entrants::<Barricade>()?.len().max(2))?;
                print(perft(&rules, &rules.start(0), depth))
            }
        }
    }
}
