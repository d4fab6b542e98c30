//! The `strateq` command line.

use std::path::{Path, PathBuf};

use crate::cli::competition::{self, GameSetup, examples};
use crate::cli::icon;
use crate::cli::outcome::{Failure, print, remark};
use crate::cli::players::PlayerFlags;
use crate::cli::window::{self, Start};
use crate::files::{holds_record_of, printable, volume};
use crate::game::{Entrant, PerSeat, Rules};
use crate::play::{Lineup, Lobby, Play};
use crate::strateq::routine::{self, Routine};
use crate::strateq::rules::Strateq;
use crate::strateq::ruleset::{self, Army};
use crate::strateq::ui::{DEFAULT_OPPONENT, Origin, Remembered, StrateqLobby};
use crate::workbench::{Application, Art};

pub const APPLICATION: Application = Application {
    name: StrateqLobby::TITLE,
    art: Art::Strateq,
    editor: None,
    boards: &[],
    recognises: |path| {
        holds_record_of(path, Strateq::NAME) || ruleset::load(path).is_ok_and(|table| table.rules.is_some())
    },
    saved_games: icon::saved_games::<Strateq>,
    prepare: |surroundings| {
        icon::prepare(surroundings, Remembered::read, |start| filled_in(None, &[], start.remembered), Play::new)
    },
};

/// Strateq, a war game of the chess family, after JIPsoft's game of 1995 for the Amiga
#[derive(clap::Parser)]
#[command(name = "strateq", version, propagate_version = true, args_conflicts_with_subcommands = true, after_help = examples::<SetupFlags>(&[
    "",
    "--player human --player Captain --army raid --play",
    "players --all",
    "table > my-table.txt",
    "match --player 3 --player 'exec:python3 my_player.py'",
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
    /// Check a table file and print it in standard form, or print a built-in army
    #[command(after_help = examples::<SetupFlags>(&["table > my-table.txt", "table my-table.txt"]))]
    Table {
        /// A table file, which defines the piece types and the starting position
        file: Option<PathBuf>,
        /// The built-in army to print: original, raid, classic, skirmish or melee
        #[arg(long, value_name = "NAME", default_value = "original", conflicts_with = "file")]
        army: Army,
    },

    /// Check a computer player written in AMOS BASIC, without playing a game
    #[command(after_help = examples::<SetupFlags>(&["routine mine.asc", "routine Mine.AMOS --list", "match --player amos:mine.asc --player 1"]))]
    Routine {
        /// An AMOS program, as a text listing or a .AMOS file
        file: PathBuf,
        /// Print the program as text instead of checking it
        #[arg(long)]
        list: bool,
    },

    #[command(flatten)]
    Competition(competition::Command<SetupFlags>),

    /// Count the ways to play the first turns, to compare these rules with another program's
    #[command(after_help = examples::<SetupFlags>(&["perft --depth 3", "perft --army melee --seed 7 --depth 4"]))]
    Perft {
        #[command(flatten)]
        setup: SetupFlags,
        /// The number of turns
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=24))]
        depth: u32,
    },
}

#[derive(clap::Args)]
struct SetupFlags {
    /// The built-in army: original, raid, classic, skirmish or melee [default: original]
    #[arg(long, value_name = "NAME", conflicts_with = "table")]
    army: Option<Army>,

    /// A table file (piece types and starting position) to use instead of a built-in army
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,

    #[command(flatten)]
    seats: PlayerFlags,
}

impl Arguments {
    pub fn run(self, applications: &'static [Application]) -> Result<(), Failure> {
        let Some(command) = self.command else {
            return self.window.run(
                applications,
                &self.setup.seats,
                Remembered::read,
                |start| self.setup.lobby(start),
                Play::new,
            );
        };
        match command {
            Command::Table { file: None, army } => print(army.text().trim_end()),
            Command::Table { file: Some(path), .. } => print(ruleset::write(&load(&path)?).join("\n")),
            Command::Routine { file, list: true } => {
                let text = routine::listing(&file)?.text.replace('\t', "   ");
                text.lines().try_for_each(|line| print(printable(line)))
            }
            Command::Routine { file, list: false } => {
                Routine::load(&file, Box::new(|_| ()))?;
                print(printable(&format!("{}: this routine can run", file.display())))
            }
            Command::Competition(command) => command.run(),
            Command::Perft { setup, depth } => {
                let (_, rules) = setup.game()?;
                print(rules.perft(&rules.start(setup.seats.seed.unwrap_or(1)), depth))
            }
        }
    }
}

impl SetupFlags {
    /// Returns a display name for the table that these flags select, and its rules.
    fn game(&self) -> Result<(String, Strateq), Failure> {
        Ok(match (&self.table, self.army) {
            (Some(path), _) => (path.display().to_string(), load(path)?),
            (None, Some(army)) => (army.name().into(), Strateq::clone(army.rules())),
            (None, None) => (Army::default().name().into(), Strateq::clone(ruleset::built_in())),
        })
    }

    /// Builds the setup requester's state from the flags. A table or players given as flags take precedence over the
    /// remembered setup.
    fn lobby(&self, start: Start<Remembered>) -> Result<StrateqLobby, Failure> {
        if start.file.is_some() && self.describes_game() {
            return Err(Failure::Usage("give only one of FILE, --table and --army".into()));
        }
        let (named, players) = (self.table.clone().or(start.file), self.seats.entrants::<Strateq>()?);
        if players.len() > 2 {
            return Err(Failure::Usage(format!("Strateq is for two players, not {}", players.len())));
        }
        // The requester shows a table's errors, so fail here only if the file is missing or the game must start at
        // once.
        if let Some(path) = &named
            && let Err(failure) = load(path)
            && (start.must_play || !volume::exists(path))
        {
            return Err(failure);
        }
        Ok(filled_in(named.map(Origin::File).or(self.army.map(Origin::BuiltIn)), &players, start.remembered))
    }
}

fn filled_in(table: Option<Origin>, players: &[Entrant], remembered: Option<Remembered>) -> StrateqLobby {
    let original = Origin::BuiltIn(Army::default());
    if players.is_empty()
        && let Some(last) = remembered
    {
        let is_gone = matches!(&last.table, Origin::File(path) if !volume::exists(path));
        return StrateqLobby::new(table.unwrap_or(if is_gone { original } else { last.table }), last.lineup);
    }
    let default = |index| if index == 0 { Entrant::HUMAN } else { DEFAULT_OPPONENT };
    let entrants = PerSeat::from_fn(|seat| players.get(seat.index()).cloned().unwrap_or(default(seat.index())));
    StrateqLobby::new(table.unwrap_or(original), Lineup::new(entrants))
}

impl GameSetup for SetupFlags {
    type Game = Strateq;

    const PROGRAM: &'static str = "strateq";

    fn seats(&self) -> &PlayerFlags {
        &self.seats
    }

    fn describes_game(&self) -> bool {
        self.table.is_some() || self.army.is_some()
    }

    fn boards(&self, seats: usize) -> Result<Vec<(String, Strateq)>, Failure> {
        if seats != 2 {
            return Err(Failure::Usage(format!(
                "Strateq is for two players, not {seats}: add --pairs for a round robin"
            )));
        }
        Ok(vec![self.game()?])
    }
}

/// Reads a table file and reports its problems.
fn load(path: &Path) -> Result<Strateq, Failure> {
    let reading = ruleset::load(path)?;
    for problem in &reading.problems {
        remark(problem.report(&path.to_string_lossy()));
    }
    reading.rules.ok_or(Failure::Reported)
}
