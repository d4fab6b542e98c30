//! The `match` command.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{process, thread};

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::GameSetup;
use super::archive::Archive;
use super::report::Results;
use crate::arena::{Contest, MatchGame, Schedule};
use crate::cli::outcome::{Failure, print, remark};
use crate::files::printable;
use crate::game::{Entrant, Playable};
use crate::protocol::{self, DEFAULT_TIMEOUT};

const MOST_IN_ROUND_ROBIN: usize = 64;
const DAY_MS: u64 = 86_400_000;

/// Raised by Ctrl+C, and by a record that cannot be written.
static STOP: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub struct Options {
    /// Play a round robin of two-player games, instead of seating everyone at one table
    #[arg(long)]
    pairs: bool,

    /// The number of games in all
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=1_000_000_000_000))]
    games: u64,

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

    /// Keep every game's record in this folder
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Options {
    /// How many of these entrants sit at a table.
    fn seats(&self, entrants: &[Entrant]) -> Result<usize, Failure> {
        let count = entrants.len();
        let complaint = match (count, self.pairs) {
            _ if entrants.iter().any(Entrant::is_human) => "`human` cannot play in a match, and nor can `guest`".into(),
            (0 | 1, _) => "a match needs at least two players: give --player for each".into(),
            (..=MOST_IN_ROUND_ROBIN, true) => return Ok(2),
            (..=4, false) => return Ok(count),
            (_, true) => format!("--pairs takes at most {MOST_IN_ROUND_ROBIN} players, not {count}"),
            (_, false) => format!("{count} players do not fit at one table: add --pairs for a round robin"),
        };
        Err(Failure::Usage(complaint))
    }

    fn jobs(&self) -> usize {
        self.jobs.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
    }
}

pub fn run<S: GameSetup>(setup: &S, options: &Options) -> Result<(), Failure> {
    let flags = setup.seats();
    let entrants = flags.entrants::<S::Game>()?;
    let boards = setup.boards(options.seats(&entrants)?)?;
    let (board_names, boards): (Vec<_>, Vec<_>) = boards.into_iter().map(|(name, game)| (name, Arc::new(game))).unzip();
    let seed = flags.seed.unwrap_or(1);
    let plan = if options.pairs { Schedule::round_robin } else { Schedule::one_table };
    let contest = Contest {
        schedule: plan(entrants.len(), boards.len(), seed),
        entrants,
        boards,
        games: options.games,
        move_time: options.move_time.map(Duration::from_millis),
        timeout: Duration::from_millis(options.timeout),
    };
    let archive = options.records.as_deref().map(|folder| Archive::open(folder, options.games)).transpose()?;
    let (games, cycle) = (options.games, contest.schedule.cycle());
    if !games.is_multiple_of(cycle) {
        remark(format_args!("note: --games {games} is not a multiple of {cycle}, so seats and opponents are uneven"));
    }

    stop_on_signals()?;
    let progress = progress_bar(games);
    let lost_record = OnceLock::new();
    let tally = contest.play(options.jobs(), &STOP, |played| {
        if let Some(message) = forfeit_message(played, &flags.players) {
            progress.suspend(|| remark(message));
        }
        if let Some(Err(error)) = archive.as_ref().map(|archive| archive.keep(played)) {
            lost_record.get_or_init(|| error);
            STOP.store(true, Ordering::Relaxed);
        }
        progress.inc(1);
    });
    progress.finish_and_clear();

    let tally = tally.map_err(Failure::Input)?;
    let results = Results::new(&contest, &tally, &flags.players, &board_names, options.pairs);
    print(if options.json { results.json().to_string() } else { results.text() })?;
    match lost_record.into_inner() {
        Some(error) => Err(Failure::Input(format!("stopped, because a record cannot be kept: {error}"))),
        None if tally.totals.games < games => {
            Err(Failure::Input(format!("interrupted after {} of {games} games", tally.totals.games)))
        }
        None => Ok(()),
    }
}

/// The first signal ends the match with its results so far; a later one does not wait for them. Signals that come
/// together count as one, since `timeout` and some shells send theirs twice.
fn stop_on_signals() -> Result<(), Failure> {
    let mut first = None;
    let handler = move || {
        STOP.store(true, Ordering::Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > Duration::from_secs(1) {
            protocol::end_outside_players();
            process::exit(1);
        }
    };
    ctrlc::set_handler(handler).map_err(|error| Failure::Input(format!("cannot watch for Ctrl+C: {error}")))
}

/// It shows only if standard error is a terminal.
fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left").expect("a valid template");
    let bar = ProgressBar::new(games).with_style(style);
    bar.tick();
    bar
}

fn forfeit_message<R: Playable>(played: &MatchGame<R>, players: &[String]) -> Option<String> {
    let (_, cause) = played.forfeit()?;
    let (_, place) = played.seating().find(|&(seat, _)| seat == played.game.to_move())?;
    let (game, turn) = (played.number, played.game.turns().len() + 1);
    Some(printable(&format!("game {game}, turn {turn}: {} forfeits: it {cause}", players[place])))
}
