//! The form of the command line that plays: in a window, or from a script.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use rand::TryRng;
use serde_json::Value;

use super::lineup::Lineup;
use super::outcome::{Failure, remark};
use crate::arena::end_outside_players;
use crate::engine::{Engine, Lobby, Opened, Options, Preferences, Thinking, check_record_file};
use crate::files::{self, BadRecord, FileError, printable, read_record};
use crate::game::{Playable, Rules, record};
use crate::host::{script, window};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// A saved game, which opens where it stopped, or a file to set the game up from: Barricade's boards, Strateq's table
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,

    /// Start the game at once
    #[arg(long)]
    play: bool,

    /// Keep the game's record in this file, after every turn
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Enlarge the 320 x 256 screen this many times
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(window::LARGEST_SCALE)))]
    scale: Option<u8>,

    /// Play from a script, without a window; - is standard input
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
}

/// What a game makes its lobby from. `S` is its remembered setup.
pub struct Start<S> {
    /// `FILE`, unless it is a record.
    pub file: Option<PathBuf>,
    pub remembered: Option<S>,
    /// The user's data folder.
    pub home: Option<PathBuf>,
    /// Nothing is to be looked for or remembered.
    pub is_scripted: bool,
    /// `Play` is to be pressed, so a setup that cannot be played is an error.
    pub must_play: bool,
}

impl Arguments {
    /// `recall` reads what [`Lobby::remember`] wrote.
    pub fn run<L: Lobby, S>(
        self,
        lineup: &Lineup,
        recall: fn(Value) -> Result<S, String>,
        make_lobby: impl FnOnce(Start<S>) -> Result<L, Failure>,
    ) -> Result<(), Failure> {
        let is_scripted = self.script.is_some();
        let home = files::data_folder().filter(|_| !is_scripted);
        let loaded = home.as_deref().map(|home| Preferences::load(home, L::Rules::NAME, recall)).transpose();
        let note = loaded.as_ref().err().cloned();
        let (preferences, remembered) = loaded.ok().flatten().unwrap_or_default();

        let (saved, file) = match self.file {
            Some(path) if is_record(&path) => (Some(path), None),
            other => (None, other),
        };
        let opened = saved.map(|path| open_record(&path, lineup, is_scripted).map(|game| (path, game))).transpose()?;
        if let Some(path) = &self.record {
            check_record_file(path, opened.as_ref().and_then(|(_, game)| game.as_ref().ok()))?;
        }
        let must_play = self.play && opened.is_none();
        let lobby = make_lobby(Start { file, remembered, home: home.clone(), is_scripted, must_play })?;
        if must_play && lobby.setup().is_none() {
            return Err(Failure::Input("--play needs a board that can be played, and two players on it".into()));
        }

        let scale = self.scale.or(preferences.scale);
        let (thinking, seed) = if is_scripted { (Thinking::Inline, 1) } else { (Thinking::Aside, fresh_seed()) };
        let seed = lineup.seed.unwrap_or(seed);
        let options = Options { home, preferences, thinking, seed, record: self.record, play: must_play, opened, note };
        let result = match self.script {
            Some(path) => run_script(&path, lobby, options),
            None => run_window(scale, lobby, options),
        };
        end_outside_players();
        result
    }
}

/// Nine digits are enough, and easy to pass on.
fn fresh_seed() -> u64 {
    rand::rngs::SysRng.try_next_u64().unwrap_or(std::process::id().into()) % 1_000_000_000
}

fn is_record(path: &Path) -> bool {
    record::identify(&files::decode(&files::peek(path, 4096))).is_some()
}

/// A damaged record is for a requester to explain, unless there is nothing to offer and nobody to look.
fn open_record<R: Playable>(path: &Path, lineup: &Lineup, is_scripted: bool) -> Result<Opened<R>, Failure> {
    let mut game = match read_record::<R>(path) {
        Ok(game) => game.without_commands(),
        Err(BadRecord::Unreadable(error)) => return Err(error.into()),
        Err(BadRecord::Damaged { problem, good_part }) => {
            remark(problem.report(&path.to_string_lossy()));
            let hopeless = is_scripted && good_part.is_none();
            return if hopeless { Err(Failure::Reported) } else { Ok(Err(BadRecord::Damaged { problem, good_part })) };
        }
    };
    let (seats, players) = (game.rules().seats(), lineup.entrants::<R>()?);
    if players.len() > seats.len() {
        return Err(Failure::Usage(format!(
            "{} players were given, but the record has {} seats",
            players.len(),
            seats.len()
        )));
    }
    seats.into_iter().zip(players).for_each(|(seat, player)| game.entrants[seat] = player);
    Ok(Ok(game))
}

fn run_script<L: Lobby>(path: &Path, lobby: L, options: Options<L::Rules>) -> Result<(), Failure> {
    let (name, input): (_, Box<dyn BufRead>) = match path.to_str() {
        Some("-") => ("script".into(), Box::new(io::stdin().lock())),
        _ => (
            path.to_string_lossy(),
            Box::new(BufReader::new(File::open(path).map_err(|error| FileError::io(path, &error))?)),
        ),
    };
    // Outside players have process groups of their own, which a terminal's Ctrl+C does not reach.
    let _ = ctrlc::set_handler(|| {
        end_outside_players();
        std::process::exit(130);
    });
    let mut engine = Engine::new(lobby, options);
    let result = script::run(&mut engine, input, io::stdout());
    engine.finish()?;
    result.map_err(|error| Failure::Input(format!("{name}, {error}")))
}

fn run_window<L: Lobby>(scale: Option<u8>, lobby: L, options: Options<L::Rules>) -> Result<(), Failure> {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    if let Some(note) = &options.note {
        remark(printable(&note.replace("\n\n", " ")));
    }
    let window = window::Window::open(L::TITLE, scale).map_err(|cause| {
        Failure::Input(format!("cannot open a window: {cause}. --script and the commands in --help need no display."))
    })?;
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
    let mut engine = Engine::new(lobby, options);
    window.run(&mut engine, &INTERRUPTED);
    Ok(engine.finish()?)
}
