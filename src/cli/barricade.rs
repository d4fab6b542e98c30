//! The `barricadewb` command line.

use super::barricade_setup::Setup;
use super::outcome::{Failure, print};
use super::{barricade_lobby, boards, competition, window};
use crate::barricade::rules::{Barricade, perft};
use crate::barricade::ui::Remembered;
use crate::game::Rules;
use competition::examples;

/// Barricade, the board game Malefiz, on boards that you write yourself
#[derive(clap::Parser)]
#[command(name = "barricadewb", version, propagate_version = true, args_conflicts_with_subcommands = true, after_help = examples::<Setup>(&[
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
    setup: Setup,
    #[command(flatten)]
    window: window::Arguments,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List and check the boards of a Boards file
    #[command(after_help = examples::<Setup>(&["boards", "boards BarricadeWB.lha --json"]))]
    Boards(boards::Arguments),

    #[command(flatten)]
    Competition(competition::Command<Setup>),

    /// Count the ways to play the first turns, to compare these rules with another program's
    #[command(after_help = examples::<Setup>(&["perft --board @1 --pawns 2,2,0,0 --depth 3"]))]
    Perft {
        #[command(flatten)]
        setup: Setup,
        /// The number of turns
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=24))]
        depth: u32,
    },
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let Some(command) = self.command else {
            return self
                .window
                .run(&self.setup.lineup, Remembered::read, |start| barricade_lobby::lobby(&self.setup, start));
        };
        match command {
            Command::Boards(arguments) => boards::run(arguments),
            Command::Competition(command) => command.run(),
            Command::Perft { setup, depth } => {
                let rules = setup.game(setup.lineup.entrants::<Barricade>()?.len().max(2))?;
                print(perft(&rules, &rules.start(0), depth))
            }
        }
    }
}
