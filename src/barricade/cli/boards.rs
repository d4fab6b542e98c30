//! `barricadewb boards`: lists and checks a Boards file.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::barricade::boards::{self, Collection};
use crate::barricade::rules::{Board, Tile};
use crate::barricade::trial::Trial;
use crate::barricade::ui::art::seat_name;
use crate::cli::outcome::{Failure, print, print_json, remark};
use crate::files::{Severity, printable};
use crate::game::counted;

// The arguments of `barricadewb boards`.
#[derive(clap::Args)]
pub struct Arguments {
    /// A Boards file, or a disk image or archive that contains one [default: the boards that the game would use]
    file: Option<PathBuf>,
    /// Print the boards and the problems as JSON
    #[arg(long)]
    json: bool,
    /// Also play 200 quick games on each board, and report the game length, the hits and who wins
    #[arg(long = "try")]
    tries: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let collection = match boards::find(arguments.file.as_deref()) {
        Ok(collection) => collection,
        Err(refusal) if arguments.json => {
            let problem = json!({"severity": "error", "line": null, "column": null, "message": refusal.cause});
            print_json(&json!({"file": refusal.path.to_string_lossy(), "boards": [], "problems": [problem]}))?;
            return Err(refusal.into());
        }
        Err(refusal) => return Err(refusal.into()),
    };
    collection.choice().into_iter().for_each(remark);
    let tried: Vec<&Board> = collection.boards().filter(|_| arguments.tries).collect();
    let trials: Vec<Trial> = tried.par_iter().filter_map(|board| Trial::of(board, &AtomicBool::new(false))).collect();
    if arguments.json {
        print_json(&to_json(&collection, &trials))?;
    } else {
        for problem in &collection.problems {
            remark(problem.report(&collection.origin.to_string()));
        }
        print(list(&collection, &trials))?;
    }
    if count(&collection, Severity::Error) > 0 { Err(Failure::Reported) } else { Ok(()) }
}

fn count(collection: &Collection, severity: Severity) -> usize {
    collection.problems.iter().filter(|problem| problem.severity == severity).count()
}

/// Formats one line for each board, numbered as for `--board @N`, followed by a summary.
fn list(collection: &Collection, trials: &[Trial]) -> String {
    let width = collection.entries.iter().map(|entry| entry.name.chars().count()).max().unwrap_or(0).clamp(4, 40);
    let mut lines = vec![format!("  #  {:width$}  seats    stones  exits  steps to an exit", "name")];
    let mut loaded = 0;
    for entry in &collection.entries {
        let name = printable(&entry.name);
        lines.push(match &entry.board {
            Some(board) => {
                loaded += 1;
                let report =
                    trials.get(loaded - 1).map(|trial| format!("\n     {}", trial.in_words(seat_name).join(" ")));
                format!("{loaded:3}  {name:width$}  {}{}", describe(board), report.unwrap_or_default())
            }
            None => format!("  -  {name:width$}  broken"),
        });
    }
    let totals = [
        (loaded, "board"),
        (count(collection, Severity::Error), "error"),
        (count(collection, Severity::Warning), "warning"),
    ];
    let totals = totals.map(|(count, noun)| counted(count, noun));
    lines.push(format!("{}: {}", printable(&collection.origin.to_string()), totals.join(", ")));
    lines.join("\n")
}

fn describe(board: &Board) -> String {
    let layout = board.layout();
    let seats: Vec<String> = board.seats().iter().map(ToString::to_string).collect();
    let steps = board.seats().into_iter().filter_map(|seat| layout.distance(seat));
    let steps: Vec<String> = steps.map(|steps| steps.to_string()).collect();
    let (stones, exits) = (layout.fields(Tile::Stone).len(), board.exits().len());
    format!("{:7}  {stones:6}  {exits:5}  {}", seats.join(" "), steps.join(" "))
}

fn to_json(collection: &Collection, trials: &[Trial]) -> Value {
    let boards = collection.boards().enumerate().map(|(nth, board)| {
        let seats: Vec<u8> = board.seats().iter().map(|seat| seat.number()).collect();
        let mut entry = json!({"name": board.name(), "rows": board.layout().rows(), "seats": seats});
        if let Some(trial) = trials.get(nth) {
            let rounded = |figure: f32| (f64::from(figure) * 1000.0).round() / 1000.0;
            let (hits, wins) = (rounded(trial.mean_hits()), trial.shares().0.map(rounded));
            entry["trial"] = json!({"games": trial.games(), "turns": trial.median_turns(), "hits": hits, "wins": wins});
        }
        entry
    });
    let problems = collection.problems.iter().map(|problem| {
        json!({
            "severity": problem.severity.to_string(),
            "line": problem.line,
            "column": problem.column,
            "message": problem.message,
        })
    });
    json!({
        "file": collection.origin.path().map(|path| path.to_string_lossy()),
        "alternatives": Value::from_iter(collection.alternatives.iter().map(|path| path.to_string_lossy())),
        "boards": Value::from_iter(boards),
        "problems": Value::from_iter(problems),
    })
}
