//! The `match` command, which plays games between computer players and reports the results.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{process, thread};

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::archive::Archive;
use super::report::Results;
use super::{GameSetup, forfeit, replay};
use crate::arena::{Contest, MatchGame, RefereeError, Schedule, Sprt};
use crate::cli::outcome::{Failure, print, remark};
use crate::cli::signals;
use crate::files::{FileError, printable_json};
use crate::game::{Coach, Entrant, Game, Playable, Rules, record};
use crate::protocol::{self, DEFAULT_TIMEOUT};

const GAMES: u64 = 100;
const GAMES_OF_A_TEST: u64 = 20_000;
const MOST_IN_ROUND_ROBIN: usize = 64;
const DAY_MS: u64 = 86_400_000;

/// The flag that stops the match. It is set by Ctrl+C, by a failure to write a file, and by the match itself.
static STOP: AtomicBool = AtomicBool::new(false);

// The flags of the `match` command. A doc comment here could change the `--help` text.
#[derive(clap::Args)]
pub struct MatchFlags {
    /// Play a round robin of two-player games, instead of putting all players in every game
    #[arg(long)]
    pairs: bool,

    /// Play two-player games of the first player against each of the others
    #[arg(long, conflicts_with = "pairs")]
    gauntlet: bool,

    /// Stop as soon as it is clear whether the first of two players is stronger; 0,30 tests for a lead of 30 Elo
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,

    /// The total number of games [default: 100, or with --sprt at most 20000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000_000))]
    games: Option<u64>,

    /// Start every game from this record's last position, with its board and rules
    #[arg(long, value_name = "RECORD")]
    from: Option<PathBuf>,

    /// End a game of Strateq early once one side is almost certain to win
    #[arg(long)]
    adjudicate: bool,

    /// Ignore resignations and play every game to its end
    #[arg(long)]
    no_resign: bool,

    /// The thinking time for a move [default: a fixed, repeatable amount of work]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=DAY_MS))]
    move_time: Option<u64>,

    /// How long an outside player may take, on top of --move-time
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=DAY_MS))]
    #[arg(default_value_t = DEFAULT_TIMEOUT.as_millis() as u64)]
    timeout: u64,

    /// How many games are played at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,

    /// Save every game's record in this folder
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,

    /// Save every game's requests, replies and standard error in this folder
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl MatchFlags {
    fn is_in_pairs(&self) -> bool {
        self.pairs || self.gauntlet
    }

    /// Checks that the entrants suit the kind of match, and returns the number of seats in each game.
    fn seats(&self, entrants: &[Entrant]) -> Result<usize, Failure> {
        let count = entrants.len();
        let complaint = match (count, self.is_in_pairs()) {
            _ if entrants.iter().any(Entrant::is_human) => "`human` cannot play in a match, and nor can `guest`".into(),
            (0 | 1, _) => "a match needs at least two players: give --player for each".into(),
            (3.., _) if self.sprt.is_some() => format!("--sprt compares two players, not {count}"),
            (..=MOST_IN_ROUND_ROBIN, true) => return Ok(2),
            (..=4, false) => return Ok(count),
            (_, true) => format!("a match in pairs takes at most {MOST_IN_ROUND_ROBIN} players, not {count}"),
            (_, false) => format!("{count} players do not fit at one table: add --pairs for a round robin"),
        };
        Err(Failure::Usage(complaint))
    }

    fn jobs(&self) -> usize {
        self.jobs.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
    }
}

/// Reads the record that `--from` names, and checks that a game of `seats` players can continue from it.
fn opening<S: GameSetup>(path: &Path, setup: &S, seats: usize) -> Result<Game<S::Game>, Failure> {
    let game = replay::open::<S::Game>(path)?;
    if game.rules().outcome(game.position()).is_some() {
        return Err(FileError::new(path, "this game has been played to its end, so no other can start there").into());
    }
    if game.rules().seats().len() != seats {
        let has = game.rules().seats().len();
        return Err(Failure::Usage(format!(
            "{} is a game of {has} players, and the match's are of {seats}",
            path.display()
        )));
    }
    if setup.describes_game() {
        remark("note: with --from, the record says what is played, and the other flags for that are ignored");
    }
    Ok(game)
}

/// Builds the match that the flags describe, and returns it with the names of its boards.
fn arrange<S: GameSetup>(setup: &S, options: &MatchFlags) -> Result<(Contest<S::Game>, Vec<String>), Failure> {
    let entrants = setup.seats().entrants::<S::Game>()?;
    let seats = options.seats(&entrants)?;
    if options.adjudicate && S::Game::ADJUDICATOR.is_none() {
        return Err(Failure::Usage("--adjudicate is for Strateq: the dice keep a game of Barricade open".into()));
    }
    let (boards, start) = match &options.from {
        Some(path) => {
            let game = opening(path, setup, seats)?;
            (vec![(path.display().to_string(), S::Game::clone(game.rules()))], Some(game.position().clone()))
        }
        None => (setup.boards(seats)?, None),
    };
    let (names, boards): (Vec<_>, Vec<_>) = boards.into_iter().map(|(name, game)| (name, Arc::new(game))).unzip();
    let plan = match options {
        MatchFlags { pairs: true, .. } => Schedule::round_robin,
        MatchFlags { gauntlet: true, .. } => Schedule::gauntlet,
        _ => Schedule::one_table,
    };
    let contest = Contest {
        schedule: plan(entrants.len(), boards.len(), setup.seats().seed.unwrap_or(1)),
        entrants,
        boards,
        start,
        games: options.games.unwrap_or(if options.sprt.is_some() { GAMES_OF_A_TEST } else { GAMES }),
        move_time: options.move_time.map(Duration::from_millis),
        timeout: Duration::from_millis(options.timeout),
        sprt: options.sprt,
        adjudicator: if options.adjudicate { S::Game::ADJUDICATOR } else { None },
        accepts_resignations: !options.no_resign,
        keeps_logs: options.logs.is_some(),
    };
    Ok((contest, names))
}

pub fn run<S: GameSetup>(setup: &S, options: &MatchFlags) -> Result<(), Failure> {
    let (players, (contest, board_names)) = (&setup.seats().players, arrange(setup, options)?);
    let (games, cycle) = (contest.games, contest.schedule.cycle());
    let [records, logs] =
        [&options.records, &options.logs].map(|folder| folder.as_deref().map(|folder| Archive::open(folder, games)));
    let (records, logs) = (records.transpose()?, logs.transpose()?);
    if !games.is_multiple_of(cycle) {
        remark(format_args!("note: --games {games} is not a multiple of {cycle}, so seats and opponents are uneven"));
    }

    stop_on_signals()?;
    let (progress, lost_file) = (progress_bar(games, options.sprt.is_some()), OnceLock::new());
    let (tally, trouble) = contest.play(options.jobs(), &STOP, |played, tally| {
        let record = keep(played, records.as_ref(), logs.as_ref()).unwrap_or_else(|error| {
            lost_file.get_or_init(|| error);
            STOP.store(true, Ordering::Relaxed);
            None
        });
        if let Some(message) = forfeit::message(played, record, tally, players) {
            progress.suspend(|| remark(message));
        }
        if let Some(sprt) = options.sprt {
            progress.set_message(format!("{:+.2} of ±{:.2}", sprt.ratio(tally.duel()), Sprt::bound()));
        }
        progress.inc(1);
    });
    progress.finish_and_clear();

    let results =
        Results::new(&contest, &tally, players, &board_names, options.is_in_pairs() || options.sprt.is_some());
    if trouble.is_none() || tally.totals.games > 0 {
        print(if options.json { printable_json(&results.json()) } else { results.text() })?;
    }
    Err(Failure::Input(match (trouble, lost_file.into_inner()) {
        (Some(RefereeError::Player(place, cause)), _) => format!("`{}` does not run: it {cause}", players[place]),
        (Some(RefereeError::OutOfResources(cause)), _) => {
            format!("{cause}. That is no player's fault: try fewer --jobs")
        }
        (None, Some(error)) => format!("stopped, because a record or a log cannot be kept: {error}"),
        (None, None) if results.is_interrupted() => {
            format!("interrupted after {} of {games} games", tally.totals.games)
        }
        (None, None) => return Ok(()),
    }))
}

/// Saves a game's record and log if the match keeps them, and returns the path of the record.
fn keep<R: Playable>(
    played: &MatchGame<R>,
    records: Option<&Archive<'_>>,
    logs: Option<&Archive<'_>>,
) -> Result<Option<PathBuf>, FileError> {
    let kept = records.map(|records| records.keep(played.number, "txt", &record::write(&played.game))).transpose()?;
    if let (Some(logs), Some(log)) = (logs, &played.log) {
        logs.keep(played.number, "log", &format!("{log}# {}", record::tail(&played.game)))?;
    }
    Ok(kept)
}

/// Installs the stop handler. The first signal ends the match and prints the results so far; a later one exits at once.
/// Signals within a second of the first count as one, because `timeout` and some shells send theirs twice.
fn stop_on_signals() -> Result<(), Failure> {
    let mut first = None;
    let handler = move || {
        STOP.store(true, Ordering::Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > Duration::from_secs(1) {
            protocol::end_outside_players();
            process::exit(1);
        }
    };
    signals::on_stop(handler).map_err(|error| Failure::Input(format!("cannot watch for Ctrl+C: {error}")))
}

/// Creates the progress bar, which is visible only if standard error is a terminal.
fn progress_bar(games: u64, is_test: bool) -> ProgressBar {
    let template =
        if is_test { "{pos} games, log-likelihood ratio {msg}" } else { "{wide_bar} {pos}/{len} games, {eta} left" };
    let bar = ProgressBar::new(games).with_style(ProgressStyle::with_template(template).expect("a valid template"));
    bar.tick();
    bar
}
