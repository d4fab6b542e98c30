//! The default command, which plays a game in a window or from a script.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use rand::TryRng;
use serde_json::Value;

use super::outcome::{Failure, remark};
use super::players::PlayerFlags;
use crate::engine::{Engine, Prefs, Program, Timing, WORKBENCH};
use crate::files::{self, BadRecord, FileError, Stored, holds_record, printable, read_record};
use crate::game::{Aids, Name, Playable, Rules};
use crate::net::Address;
use crate::platform::window::{Identity, Scale};
use crate::platform::{script, window};
use crate::play::{Lobby, Opened, PreferencesFile, Recalled, Startup, check_record_file};
use crate::protocol::end_outside_players;
use crate::workbench::{Application, Surroundings, Workbench};

/// The subcommands of both programs. After a flag, clap would parse one of these words as `FILE`.
const COMMANDS: [&str; 10] =
    ["players", "match", "bot", "replay", "review", "results", "perft", "boards", "disk", "table"];

// The arguments of the default command. A doc comment here would change the `--help` text.
#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// A saved game to continue, or a file to set up a game from: a Boards file or a disk that holds one for Barricade,
    /// or a table file for Strateq
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,

    /// Start the game at once
    #[arg(long)]
    play: bool,

    /// Save the game's record to this file after every turn
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// The data folder for preferences, autosaves and results; a script saves these only if this is given
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,

    /// Start on the Workbench screen, with the game's screen behind it
    #[arg(long)]
    workbench: bool,

    /// Put a disk image or an archive on the Workbench; repeat it for several
    #[arg(long, value_name = "FILE")]
    disk: Vec<PathBuf>,

    /// The address to listen on for `guest` players; port 0 picks any free port
    #[arg(long, value_name = "ADDRESS:PORT")]
    host: Option<Address>,

    /// Join somebody else's network game as a guest
    #[arg(long, value_name = "INVITATION", conflicts_with_all = ["host", "play", "file", "players"])]
    join: Option<String>,

    /// Your name in the game that you join
    #[arg(long, value_name = "NAME", requires = "join", value_parser = Name::new)]
    name: Option<Name>,

    /// Enlarge the 320 x 256 screen this many times
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(window::LARGEST_SCALE)))]
    scale: Option<u8>,

    /// Play from a script, without a window; - is standard input
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
}

/// The inputs from which a game builds its lobby. `S` is the type of the game's remembered setup.
pub struct Start<S> {
    /// The `FILE` argument, unless it is a record.
    pub file: Option<PathBuf>,
    pub remembered: Option<S>,
    /// The user's data folder.
    pub home: Option<PathBuf>,
    /// Whether a script drives the program. A scripted run searches for files only in `home`.
    pub is_scripted: bool,
    /// Whether the game must start at once (`--play`), which makes an unplayable setup an error.
    pub must_play: bool,
}

impl Arguments {
    /// Runs the game in a window or from a script. `recall` parses the setup that [`Lobby::remember`] saved.
    pub fn run<L: Lobby, S, P: Program>(
        self,
        applications: &'static [Application],
        flags: &PlayerFlags,
        recall: fn(Value) -> Result<S, String>,
        make_lobby: impl FnOnce(Start<S>) -> Result<L, Failure>,
        make_program: fn(L, Startup<L::Rules>) -> P,
    ) -> Result<(), Failure> {
        if let Some(word) = self.file.as_deref().filter(|file| !file.exists()).and_then(Path::to_str)
            && COMMANDS.contains(&word)
        {
            return Err(Failure::Usage(format!("`{word}` is a command, and must come before any flag")));
        }
        let is_scripted = self.script.is_some();
        let invitation = self.join.as_deref().map(str::parse).transpose().map_err(Failure::Input)?;
        let join = invitation.map(|invitation| (invitation, self.name));
        let listen = self.host.unwrap_or_else(|| usual_address(is_scripted));
        let home = if is_scripted { self.home } else { self.home.or_else(files::data_folder) };
        let Recalled { preferences, remembered, note } =
            PreferencesFile::recall(home.as_deref(), L::Rules::NAME, recall);
        let prefs = home.as_deref().map_or(Ok(Prefs::default()), |home| Prefs::load(&Prefs::path(home)));
        let notes = note.into_iter().chain(prefs.as_ref().err().cloned());
        let note = notes.reduce(|first, second| format!("{first}\n\n{second}"));
        let prefs = prefs.unwrap_or_default();

        let (saved, file) = match self.file {
            Some(path) if holds_record(&path) => (Some(path), None),
            other => (None, other),
        };
        let opened = saved.map(|path| open_record(&path, flags, is_scripted).map(|game| (path, game))).transpose()?;
        if let Some(path) = &self.record {
            check_record_file(path, opened.as_ref().and_then(|(_, game)| game.as_ref().ok()))?;
        }
        let must_play = self.play && opened.is_none();
        let lobby = make_lobby(Start { file, remembered, home: home.clone(), is_scripted, must_play })?;
        if must_play && lobby.setup().is_none() {
            return Err(Failure::Input("--play needs a board that can be played, and two players on it".into()));
        }

        let scale = self.scale.map_or(Scale::Fitting(preferences.scale), Scale::Exactly);
        let is_seed_known = flags.seed.is_some() && !is_scripted;
        let seed = flags.seed.unwrap_or_else(|| fresh_seed(is_scripted));
        if let (Some(note), false) = (&note, is_scripted) {
            remark(printable(&note.replace("\n\n", " ")));
        }
        let workbench = Workbench::new(applications, Surroundings { home: home.clone(), is_scripted }, &self.disk)?;
        let program = make_program(
            lobby,
            Startup {
                home,
                preferences,
                seed,
                is_seed_known,
                record: self.record,
                play: must_play,
                opened,
                listen,
                join,
                note,
            },
        );
        let start = |timing| {
            let mut engine = Engine::with_prefs(workbench, timing, prefs);
            engine.open(program);
            if self.workbench {
                engine.show(WORKBENCH);
            }
            engine
        };
        let result = match self.script {
            Some(path) => run_script(&path, start),
            None => run_window(Identity { title: L::TITLE, icon: L::ICON }, scale, start),
        };
        end_outside_players();
        crate::net::await_closed_ports();
        result
    }
}

/// Returns the default address to listen on. A script gets loopback, so that other machines cannot reach it.
pub(super) fn usual_address(is_scripted: bool) -> Address {
    if is_scripted { Address::loopback() } else { Address::default() }
}

pub(super) fn fresh_seed(is_scripted: bool) -> u64 {
    if is_scripted {
        return 1;
    }
    rand::rngs::SysRng.try_next_u64().unwrap_or_else(|_| RandomState::new().hash_one(SystemTime::now()))
}

/// Reads a saved game and seats the `--player` entrants in it. A damaged record is passed on for a requester to
/// explain, except that a scripted run fails if no part of the game could be read.
fn open_record<R: Playable>(path: &Path, flags: &PlayerFlags, is_scripted: bool) -> Result<Opened<R>, Failure> {
    let mut game = match read_record::<R>(path) {
        Ok(reading) => reading.game,
        Err(BadRecord::Unreadable(error)) => return Err(error.into()),
        Err(ref bad @ (BadRecord::Damaged { ref problem, .. } | BadRecord::Newer(ref problem))) => {
            remark(problem.report(&path.to_string_lossy()));
            let has_good_part = matches!(bad, BadRecord::Damaged { good_part: Some(_), .. });
            return if has_good_part || !is_scripted { Ok(Err(bad.clone())) } else { Err(Failure::Reported) };
        }
    };
    let (seats, players) = (game.rules().seats(), flags.entrants::<R>()?);
    if players.len() > seats.len() {
        return Err(Failure::Usage(format!(
            "{} players were given, but the record has {} seats",
            players.len(),
            seats.len()
        )));
    }
    for (seat, mut player) in seats.into_iter().zip(players) {
        if game.is_substitute(seat, &player) {
            game.aids |= Aids::SUBSTITUTES;
        } else if player.role.is_like(&game.entrants[seat].role) {
            player.name = player.name.or(game.entrants[seat].name.take());
        }
        game.entrants[seat] = player;
    }
    Ok(Ok(game))
}

fn run_script(path: &Path, start: impl FnOnce(Timing) -> Engine) -> Result<(), Failure> {
    let (name, input): (_, Box<dyn BufRead>) = match path.to_str() {
        Some("-") => ("script".into(), Box::new(script::LineReader::new(io::stdin()))),
        _ => (
            path.to_string_lossy(),
            Box::new(script::LineReader::new(File::open(path).map_err(|error| FileError::io(path, &error))?)),
        ),
    };
    // Outside players run in their own process groups, which the terminal's Ctrl+C does not reach.
    let _ = super::signals::on_stop(|| {
        end_outside_players();
        std::process::exit(130);
    });
    let mut engine = start(Timing::Inline);
    let result = script::run(&mut engine, input, io::stdout());
    engine.finish()?;
    result.map_err(|error| Failure::Input(format!("{name}, {error}")))
}

fn run_window(identity: Identity, scale: Scale, start: impl FnOnce(Timing) -> Engine) -> Result<(), Failure> {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    let window = window::Window::open(identity, scale).map_err(|cause| {
        Failure::Input(format!("cannot open a window: {cause}. --script and the commands in --help need no display."))
    })?;
    let _ = super::signals::on_stop(|| INTERRUPTED.store(true, Ordering::Relaxed));
    let mut engine = start(Timing::Background);
    window.run(&mut engine, &INTERRUPTED);
    Ok(engine.finish()?)
}
