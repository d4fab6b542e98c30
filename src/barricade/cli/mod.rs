//! The `barricadewb` command line.

mod boards;
mod flags;
mod lobby;

use std::path::{Path, PathBuf};

use crate::barricade::BarricadeProgram;
use crate::barricade::boards::NAMES;
use crate::barricade::rules::{Barricade, perft};
use crate::barricade::ui::{BarricadeLobby, Remembered};
use crate::cli::outcome::{Failure, print};
use crate::cli::{competition, disk, icon, window};
use crate::files::holds_record_of;
use crate::game::Rules;
use crate::play::Lobby;
use crate::workbench::{Application, Art};
use competition::examples;
use flags::SetupFlags;

pub const APPLICATION: Application = Application {
    name: BarricadeLobby::TITLE,
    art: Art::Barricade,
    editor: Some("Board editor"),
    boards: &NAMES,
    recognises: |path| holds_record_of(path, Barricade::NAME) || is_meant_as_boards(path),
    saved_games: icon::saved_games::<Barricade>,
    prepare: |surroundings| icon::prepare(surroundings, Remembered::read, lobby::as_remembered, BarricadeProgram::new),
};

/// Returns whether the file has a board and either has "board" in its name or starts with `$`. A manual that merely
/// shows an example board is thus still treated as text.
fn is_meant_as_boards(path: &Path) -> bool {
    let is_named_so = path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains("board"));
    let begins_so = || crate::barricade::boards::fetch(path).is_ok_and(|file| file.text.trim_start().starts_with('$'));
    (is_named_so || begins_so()) && crate::barricade::boards::load(path).is_ok()
}

/// Barricade, the board game Malefiz, on boards that you write yourself
#[derive(clap::Parser)]
#[command(name = "barricadewb", version, propagate_version = true, args_conflicts_with_subcommands = true, after_help = examples::<SetupFlags>(&[
    "",
    "BarricadeWB.lha",
    "--workbench --disk Games.adf",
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

    /// List the files of a disk image or an archive
    #[command(after_help = examples::<SetupFlags>(&["disk Games.adf", "disk CD.iso/game/BarricadeWB.lha --json"]))]
    Disk {
        /// An ADF, ADZ, HDF, DMS, ISO, zip or LhA file, or a path inside one
        file: PathBuf,
        /// Print the list as JSON
        #[arg(long)]
        json: bool,
    },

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
    pub fn run(self, applications: &'static [Application]) -> Result<(), Failure> {
        let Some(command) = self.command else {
            return self.window.run(
                applications,
                &self.setup.seats,
                Remembered::read,
                |start| lobby::lobby(&self.setup, start),
                BarricadeProgram::new,
            );
        };
        match command {
            Command::Boards(arguments) => boards::run(arguments),
            Command::Disk { file, json } => disk::run(&file, json),
            Command::Competition(command) => command.run(),
            Command::Perft { setup, depth } => {
                let rules = setup.game(setup.seats.entrants::<Barricade>()?.len().max(2))?;
                print(perft(&rules, &rules.start(0), depth))
            }
        }
    }
}
